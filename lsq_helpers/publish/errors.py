"""How a build says that something is wrong."""

import sys

from lsq_helpers.course.errors import CourseError
from lsq_helpers.language import _

BuildError = CourseError  # Its name for those who call `build`.


def warn(message: str) -> None:
    """Report a fault that the build can work around."""
    print(_("Warning: {message}").format(message=message), file=sys.stderr, flush=True)
