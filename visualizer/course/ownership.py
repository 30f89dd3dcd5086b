"""A site is rebuilt over its own files, and over nobody else's."""

import json
from hashlib import sha256
from pathlib import Path

from ..errors import require
from ..export.atomic import check_writable, publish, resolved

MANIFEST = ".perceptron-viz.json"


def fingerprint(path: Path) -> str:
    # Git may change line endings between machines; that is no edit.
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def recorded(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads(resolved(folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # then nothing here is known to be ours


def check_ours(folder: Path, names: list[str], force: bool) -> None:
    known = recorded(folder)
    for name in names:
        check_writable(folder / name)
        path = resolved(folder / name)
        if path.exists() and path.stat().st_size and not force:
            history = "has been edited" if name in known else "was not written by this command"
            require(
                known.get(name) == fingerprint(path),
                f"{folder / name} {history}; move it, choose another folder,"
                " or overwrite it with `force`",
            )


def take_over(drafts: Path, folder: Path, names: list[str]) -> None:
    prints = recorded(folder) | {name: fingerprint(drafts / name) for name in names}
    (drafts / MANIFEST).write_bytes(json.dumps(prints, indent=1, sort_keys=True).encode())
    for name in *names, MANIFEST:
        publish(drafts / name, folder / name)
