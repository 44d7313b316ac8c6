"""How a command says that it cannot go on."""


class CourseError(Exception):
    """A command stopped, for a reason that the message gives in full."""
