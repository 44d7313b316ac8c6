"""The order of the course, and the routes through it. Lessons go by their files' stems."""

DEEPER = ("08_conditioning", "09_solving_directly", "15_large_data")  # Off the main route.
AFTERWARDS = ("16_logarithms", "17_groups", "18_curves")  # Each needs only the main route.
PROJECTS = {"project_1": "07_matrix_least_squares", "project_2": "14_your_own_data"}


def place(lesson: str) -> tuple[str, str]:
    """Return a key that sorts lessons by name, with each project after the lesson it follows."""
    return (PROJECTS[lesson], lesson) if lesson in PROJECTS else (lesson, "")
