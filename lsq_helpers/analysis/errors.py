"""The error for bad input to an analysis."""


class AnalysisError(ValueError):
    """A problem with the table or the settings, which a notebook shows as one line."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]
