"""What the project needs is declared, and its scripts say when Python is too old."""

import ast
import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from helpers import ROOT


def imported_packages():
    for path in (ROOT / "visualizer").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_is_imported_is_declared():
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg")
    extras = setup["options.extras_require"]
    lists = [extras[name] for name in extras if name not in ("test", "lint")]
    lines = "\n".join([setup["options"]["install_requires"], *lists]).split("\n")
    declared = {canonicalize_name(Requirement(line).name) for line in lines if line}
    owners = packages_distributions()
    assert not {
        package
        for package in set(imported_packages()) - sys.stdlib_module_names
        if package in owners and declared.isdisjoint(map(canonicalize_name, owners[package]))
    }


@pytest.mark.skipif(os.name != "posix", reason="the scripts need bash")
def test_a_python_that_is_too_old_is_named_and_makes_no_venv(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "setup.cfg").write_text("[options]\npython_requires = >=3.99\n")
    result = subprocess.run(
        [tmp_path / "scripts" / "run", "--version"],
        env=os.environ | {"PYTHON": sys.executable},
        capture_output=True,
        text=True,
    )
    assert re.fullmatch(
        r"This needs Python 3\.99 or later, but .* is Python 3\..*\n", result.stderr
    )
    assert result.returncode == 1 and not (tmp_path / ".venv").exists()
