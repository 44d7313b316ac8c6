"""The one door through which messages pass, so that a gettext catalogue can translate them.

Write each as a whole sentence with named placeholders: `_("Row {row} is empty.").format(row=3)`.
"""

import gettext
from pathlib import Path

_catalogue = gettext.translation("lsq_course", Path(__file__).with_name("locale"), fallback=True)
_ = _catalogue.gettext
ngettext = _catalogue.ngettext


def N_(message: str) -> str:  # gettext's customary name
    """Mark a constant for the catalogue, and leave it to `_` to translate when it is shown."""
    return message
