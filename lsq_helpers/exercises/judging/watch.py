"""Watching a learner's code run, to notice its loops and to stop one that never ends.

A trace function needs no signals, threads or processes, so it works on Windows and in a web page.
"""

import dis
import functools
import itertools
import linecache
import sys
import time
from types import CodeType, FrameType
from typing import Any

MOST_LINES = 1_500_000  # Also bounds the memory that a loop can fill by appending.
MOST_SECONDS = 2.5
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "pandas", "scipy", "IPython", "ipykernel"}


class Endless(BaseException):
    """The code was stopped in the loop that starts at the line in `args[0]`."""


@functools.lru_cache(maxsize=64)
def _spins(code: CodeType) -> bool:
    """`while True: pass` can be one jump to itself, which starts no new line for us to see."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


class Watch:
    """Inside `with`, counts the lines that run and raises Endless once they are too many."""

    def __init__(self, patience: float = 1) -> None:
        self.looped = False
        self._patience = patience
        self._lines = 0
        self._calls = itertools.count()
        self._outermost: tuple[int, int, str] | None = None

    def __enter__(self) -> "Watch":
        self._began = time.monotonic()
        self._earlier = sys.gettrace()
        sys.settrace(self._enter_frame)
        return self

    def __exit__(self, *_error: object) -> None:
        sys.settrace(self._earlier)

    def _enter_frame(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] in _LIBRARIES or module.startswith(__package__):
            return None
        call, position = next(self._calls), frame.f_lasti
        self.looped |= frame.f_code.co_name == "<genexpr>"  # Its jump back is not always seen.
        frame.f_trace_opcodes = _spins(frame.f_code)

        def follow(frame: FrameType, event: str, _argument: Any) -> Any:
            nonlocal position
            if event in ("line", "opcode"):
                self.looped |= frame.f_lasti <= position
                position = frame.f_lasti
                self._count((call, frame.f_lineno, frame.f_code.co_filename))
            return follow

        return follow

    def _count(self, place: tuple[int, int, str]) -> None:
        self._lines += 1
        seconds = time.monotonic() - self._began
        spent = max(self._lines / MOST_LINES, seconds / MOST_SECONDS) / self._patience
        if spent < 0.75:
            return
        # Of the lines that still run this late, the outermost is the head of the endless loop.
        # Stopping there also keeps clear of any `try` in the loop's body.
        head = self._outermost = min(place, self._outermost or place)
        if spent > 1.5 or (spent > 1 and place == head):
            raise Endless(linecache.getline(head[2], head[1]).strip())
