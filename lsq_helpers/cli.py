"""The lsq-course command. Each subcommand imports its own code, so that --help is instant."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from lsq_helpers.course.errors import CourseError

WORKING_FOLDER = "my-course"


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        arguments.run(arguments)
    except (CourseError, OSError) as error:
        _fail(error)
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lsq-course", description="A course on least squares.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('lsq-course')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser("start", help="open your own copy of the lessons in JupyterLab")
    _add_folder(start, "your copy of the lessons", _working_folder())
    start.add_argument("--no-browser", action="store_true", help="only print the address")
    start.add_argument("--port", type=_port, metavar="N", help="the first port to try")
    start.set_defaults(run=_start, update=False)

    copy = commands.add_parser("copy", help="only copy the lessons, for another editor")
    _add_folder(copy, "your copy of the lessons", _working_folder())
    copy.add_argument("--update", action="store_true", help="write changed lessons beside the old")
    copy.set_defaults(run=_copy)

    build = commands.add_parser("build", help="build the site and the slides")
    _add_folder(build, "the site", "site")
    build.add_argument(
        "--from", dest="source", type=_path, metavar="FOLDER", help="build your own edited lessons"
    )
    build.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    build.set_defaults(run=_build)

    store = commands.add_parser("store", help="run the lessons and store their outputs")
    store.add_argument(
        "notebooks", nargs="*", type=_path, metavar="NOTEBOOK", help="default: every lesson"
    )
    store.set_defaults(run=_store)
    return parser


def _add_folder(command: argparse.ArgumentParser, contents: str, default: str) -> None:
    description = f"the folder for {contents} (default: {default})"
    command.add_argument(
        "folder", nargs="?", type=_path, default=default, metavar="DIR", help=description
    )


def _working_folder() -> str:
    """From inside the working folder, a second one within it would seem to have lost the work."""
    return "." if Path.cwd().name == WORKING_FOLDER else WORKING_FOLDER


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # Windows' shells leave ~ to the program.


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 0 to 65535")
    return int(text)


def _fail(reason: object) -> NoReturn:
    sys.exit(f"lsq-course: {reason}")


def _start(arguments: argparse.Namespace) -> None:
    from lsq_helpers.course.launch import launch
    from lsq_helpers.course.lessons import lesson_paths

    _copy(arguments)
    launch(arguments.folder / lesson_paths()[0].name, arguments.port, not arguments.no_browser)


def _copy(arguments: argparse.Namespace) -> None:
    from lsq_helpers.course.commands import course_command
    from lsq_helpers.course.workspace import WorkspaceError, copy_lessons

    try:
        copied = copy_lessons(arguments.folder, arguments.update)
    except WorkspaceError as error:
        _fail(error)
    for name in copied.added:
        print(f"Added {name}")
    for name in copied.updated:
        print(f"Wrote {name} beside your own copy")
    for name, reason in copied.behind.items():
        print(f"{name} {reason}.")
    if copied.behind:
        command = course_command("copy", str(arguments.folder), "--update")
        print(f"Your files stay as they are. For the new versions beside them, run: {command}")
    elif arguments.update and not copied.updated:
        print("You have the latest version of every lesson.")
    print(f"Your lessons are in {arguments.folder.resolve()}")


def _build(arguments: argparse.Namespace) -> None:
    from lsq_helpers import publish
    from lsq_helpers.course.commands import install_command

    if missing := publish.missing_packages():
        _fail(
            f"Building needs the publish extra (missing: {', '.join(missing)}). Install it with:"
            f"\n\n    {install_command('publish')}"
        )
    try:
        publish.build(arguments.folder, arguments.source, not arguments.no_solutions)
    except publish.BuildError as error:
        _fail(error)


def _store(arguments: argparse.Namespace) -> None:
    from lsq_helpers.course.lessons import lesson_paths
    from lsq_helpers.course.store import store

    for path in arguments.notebooks or lesson_paths():
        print(f"{path.name}: {'changed' if store(path) else 'unchanged'}")


if __name__ == "__main__":
    main()
