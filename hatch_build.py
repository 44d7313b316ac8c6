"""Puts the lessons in the wheel, without the stored outputs that no command there uses."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LessonsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="lsq-")
        if version == "editable":  # A checkout reads notebooks/ itself.
            return
        folder = Path(self._scratch.name, "notebooks")
        hidden = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(Path(self.root, "notebooks"), folder, ignore=hidden)
        for path in folder.glob("*.ipynb"):
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell.update(outputs=[], execution_count=None)
            path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
        build_data["force_include"][str(folder)] = "lsq_helpers/notebooks"
        for name in ("course.py", "hatch_build.py", "pyproject.toml"):  # For the site's download.
            build_data["force_include"][str(Path(self.root, name))] = f"lsq_helpers/setup/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
