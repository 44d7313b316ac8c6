"""A caution: what was noticed, and what to type next."""


class Caution(str):
    """The whole caution as one string. `words` and `code` are its two parts."""

    words: str
    code: str

    def __new__(cls, words: str, code: str) -> "Caution":
        if "pd.DataFrame(" in code and not code.startswith("import pandas"):
            code = f"import pandas as pd\n{code}"
        one_line = code.replace("\n", "; ")
        caution = super().__new__(cls, f"{words} `{one_line}`")
        caution.words, caution.code = words, code
        return caution

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Caution, (self.words, self.code)
