"""The course's notebooks are compared just as `lsq-course verify` compares a lecturer's."""

pytest_plugins = ["lsq_helpers.course.nbval_plugin"]
