"""How a build says that something is wrong."""

import sys

from lsq_helpers.course.errors import CourseError

BuildError = CourseError  # Its name for those who call `build`.


def warn(message: str) -> None:
    """Report a fault that the build can work around."""
    print(f"Warning: {message}", file=sys.stderr, flush=True)
