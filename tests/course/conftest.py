import functools
import http.server
import shutil
import subprocess
import sys
import threading

import pytest

from helpers import ROOT


@pytest.fixture(scope="session")
def statement():
    return 'I checked it: "<b>all</b>" {{ 1 + 1 }} [x](y) *by hand* $HOME'


@pytest.fixture(scope="session")
def site(tmp_path_factory, statement):
    """Built by the wheel, from a folder far from the checkout."""
    home = tmp_path_factory.mktemp("site")
    source, installed = home / "source", home / "installed"
    shutil.copytree(ROOT / "visualizer", source / "visualizer")
    for name in "setup.cfg", "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), installed, "zip")
    folder = home / "www" / "repo"
    words = [sys.executable, "-m", "visualizer", "site", "-o", folder, "--ai-use", statement]
    subprocess.run(words, cwd=installed, check=True)  # -m looks in the working folder first
    return folder


@pytest.fixture(scope="module")
def address(site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/repo/"
        server.shutdown()
