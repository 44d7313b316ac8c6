"""A caution: what was noticed, what to type next, and where to learn more."""

from lsq_helpers.language import _

DIAGNOSTICS, FEATURES = "11_diagnostics", "12_features"
LOGARITHMS, GROUPS, ERROR_BARS = "16_logarithms", "17_groups", "18_curves"


class Caution(str):
    """The whole caution as one string, made of its `words`, its `code` and any `reading`."""

    words: str
    code: str
    lesson: str
    reading: str

    def __new__(cls, words: str, code: str, lesson: str = "") -> "Caution":
        if "pd.DataFrame(" in code and not code.startswith("import pandas"):
            code = f"import pandas as pd\n{code}"
        one_line = code.replace("\n", "; ")
        reading = lesson and _("Lesson {lesson} explains this.").format(lesson=lesson)
        caution = super().__new__(cls, f"{words} `{one_line}` {reading}".strip())
        caution.words, caution.code, caution.lesson, caution.reading = words, code, lesson, reading
        return caution

    def __reduce__(self) -> tuple[type, tuple[str, str, str]]:
        return Caution, (self.words, self.code, self.lesson)
