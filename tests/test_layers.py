"""A folder imports only from those before it, and the first six need only NumPy to import."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from helpers import ROOT

PACKAGE = ROOT / "visualizer"
BASICS = ("vocabulary", "errors", "text", "progress", "parallel")
LIGHT = ("data", "log", "learners", "analysis", "story", "views")
ORDER = (
    *BASICS,
    *LIGHT,
    "render",
    "export",
    "web",
    "arguments",
    "api",
    "recorder",
    "course",
    "cli",
)


def modules(part):
    """Each file of a folder, or the one file of that name, under its dotted name."""
    paths = [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]
    return {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}


def imported(name, source):
    """The parts of the package that a module imports anywhere, even inside a function."""
    targets = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            targets += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
            targets += [f"{base}.{alias.name}" for alias in node.names]
    return {t.split(".")[1] for t in targets if t.startswith("visualizer.")} - {"__version__"}


def test_every_form_of_import_is_seen():
    source = """
import visualizer.cli
from . import step
def later():
    from .. import api
    from ..web.pages import render
"""
    assert imported("visualizer.log.run", source) == {"cli", "log", "api", "web"}


def test_every_part_has_its_place():
    parts = {
        path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")
    }
    assert parts - {"__init__", "__main__"} <= set(ORDER)


@pytest.mark.parametrize("part", ORDER)
def test_a_folder_imports_only_from_those_before_it(part):
    allowed = set(ORDER[: ORDER.index(part) + 1])
    for name, path in modules(part).items():
        assert imported(name, path.read_text(encoding="utf-8")) <= allowed, name


def test_the_first_six_folders_import_with_only_numpy():
    names = [name.removesuffix(".__init__") for part in LIGHT for name in modules(part)]
    code = f"""
import importlib, sys

class OnlyNumPy:
    def find_spec(self, name, path=None, target=None):
        if name.split(".")[0] not in {{*sys.stdlib_module_names, "numpy", "visualizer"}}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
for name in {names}:
    importlib.import_module(name)
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
