"""An IPython extension that adds a plain sentence to a beginner's commonest errors."""

import difflib
import json
import os
import re
from pathlib import Path
from typing import Any

from lsq_helpers.exercises.judging.errors import explain_syntax, joined_names
from lsq_helpers.exercises.judging.verdict import say
from lsq_helpers.exercises.showing.views import show_error


def load_ipython_extension(shell: Any) -> None:
    def explain(result: Any) -> None:
        error = result and (result.error_before_exec or result.error_in_exec)
        if isinstance(error, SyntaxError):
            show_error(explain_syntax(error))
        elif isinstance(error, NameError):
            known = [name for name in shell.user_ns if name not in shell.user_ns_hidden]
            show_error(_explain_name(error, result.info.raw_cell, known))

    shell.events.register("post_run_cell", explain)


def _explain_name(error: NameError, cell: str, known: list[str]) -> str:
    name = error.name or ""
    if not name:
        return say("A name is used before the line that gives it a value.")
    if re.search(r"\b(check|practice|review)\(", cell) and name.lower() in tuple("abcde"):
        if re.search(rf"= *{name} *(\)|#|$)", cell, re.MULTILINE):
            return say('If `{name}` is your choice, it needs quotes: `"{name}"`.', name=name)
    if any(_defines(other, name) for other in _cells_above(cell)):
        return say(
            "`{name}` comes from a cell above that has not run since Python last started, so "
            "choose Run > Run All Above Selected Cell and then run this cell again.",
            name=name,
        )
    if joined := joined_names(error, known):
        return joined
    if nearest := difflib.get_close_matches(name, known, n=1, cutoff=0.8):
        return say("Python knows no `{name}`; did you mean `{other}`?", name=name, other=nearest[0])
    return say(
        "Python knows no `{name}` yet: check its spelling, and if a cell above makes it, choose "
        "Run > Run All Above Selected Cell.",
        name=name,
    )


def _cells_above(cell: str) -> list[str]:
    """Return the saved code above this cell; all of it, if the cell has changed since."""
    try:
        notebook = json.loads(Path(Path(os.environ["JPY_SESSION_NAME"]).name).read_bytes())
        code = ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    nearest = difflib.get_close_matches(cell, code, n=1, cutoff=0.5)
    return code[: code.index(nearest[0])] if nearest else code


def _defines(cell: str, name: str) -> bool:
    makes = rf"(def|class) {name}\b|(from \S+ )?import .*\b{name}\b|[\w, ]*\b{name}\b[\w, ]*=(?!=)"
    return bool(re.search(rf"^(?! )({makes})", cell, re.MULTILINE))
