"""Write the questions, the keys and the runs."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Literal
from unicodedata import category, normalize

from ...arguments import checked, localized
from ...data.tables.roster import read_roster
from ...errors import InputError, require, require_choice, require_whole
from ...export.atomic import check_not_input, check_writable, file_of, resolved, staging
from ...export.pdf import PagePainter, document
from ...learners.files import read_bytes
from ...log import logfile
from ...log.run import TrainingLog
from ...log.settings import Settings
from ...progress import tracked
from ...render.marks import Mark
from ...story.catalogue import say
from ...text import printable
from ...vocabulary import MAX_COPIES, PAPERS
from ..ownership import check_ours, fingerprint, recorded, take_over
from .exercises import Request
from .pages import PAGES, Sheet

Name = str | PathLike[str]
LONGEST_NAME = 200  # characters
LONGEST_STEM = 100  # bytes
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)  # no file on Windows


@checked
@localized
def worksheet(
    path: Name,
    *,
    copies: int | None = None,
    students: Name | Sequence[str] | None = None,
    points: int = 6,
    updates: int | tuple[int, int] = (4, 7),
    seed: int = Settings.seed,
    eta: float = 1,
    init: Literal["random", "zero"] | Sequence[float] = "random",
    tie: Literal["positive", "negative", "mistake"] | None = None,
    bias: bool = True,
    paper: Literal["a4", "letter"] = "a4",
    force: bool = False,
    lang: Name | None = None,
    font: Name | None = None,
) -> dict[str, TrainingLog]:
    """Write questions.pdf, keys.pdf and runs/ in a folder. Return each copy's log by its name."""
    require_choice("`paper`", paper, PAPERS)
    require(str(path) not in ("", "-"), "the folder needs a name")
    folder, names = Path(path), names_of(copies, students)
    stems = distinct(map(stem_of, names), "{}-{}", fold=True)
    files = ["questions.pdf", "keys.pdf", *(f"runs/{stem}.json" for stem in stems)]
    check_writable(folder, folder=True)
    check_writable(folder / "runs", folder=True)
    for file in files:
        check_not_input(folder / file, file_of(students))
    check_ours(folder, files, force)

    settings = Settings(eta, seed=seed, init=init, tie=tie or "positive", bias=bias)
    span = (updates[0], updates[1]) if isinstance(updates, Sequence) else (updates, updates)
    request = Request(points, span, settings, ties=tie is not None)
    # A numbered copy goes by its number, so that it is the same in every language.
    keys = names if students is not None else [str(n + 1) for n in range(len(names))]
    logs = list(map(request.exercise, tracked(keys, len(keys), "setting"), names))
    check_all_differ(logs)

    sheet = Sheet(paper, request.decimals, settings.bias)

    def page(log: TrainingLog, title: str) -> list[Mark]:
        assert log.settings
        return sheet.question(log.data, log.settings, students is not None, title)

    with staging(folder) as drafts:
        title, key_title = say("worksheet.title"), say("worksheet.key_title")
        write_pdf(drafts / files[0], paper, title, (page(log, title) for log in logs))
        answered = ([*page(log, key_title), *sheet.answers(log)] for log in logs)
        write_pdf(drafts / files[1], paper, key_title, answered)
        (drafts / "runs").mkdir()
        for file, log in zip(files[2:], logs, strict=True):
            (drafts / file).write_bytes(logfile.dumps(log).encode())
        check_ours(folder, files, force)  # again: the user may have saved an edit meanwhile
        remove_earlier_runs(folder)
        take_over(drafts, folder, files)
    return dict(zip(names, logs, strict=True))


def names_of(copies: int | None, students: Name | Sequence[str] | None) -> list[str]:
    require(copies is None or students is None, "give `copies` or `students`, not both")
    if students is None:
        copies = 1 if copies is None else copies
        require_whole("`copies`", copies, 1, MAX_COPIES)
        return [say("worksheet.copy", number=n) for n in range(1, copies + 1)]
    if isinstance(students, str | PathLike):
        content = read_bytes(source := Path(students))
        try:
            students = read_roster(content)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
    names = [name for name in map(tidied, students) if name]
    require(names, "`students` has no names")
    require(len(names) <= MAX_COPIES, f"{len(names):,} names is past the limit of {MAX_COPIES:,}")
    for name in names:
        require(len(name) <= LONGEST_NAME, f"{name:.30}… is too long for a name")
    return distinct(names, "{} ({})")


def tidied(name: str) -> str:
    """The same name, however its accents and spaces were typed."""
    visible = "".join(c for c in name if category(c) != "Cf")
    return " ".join(printable(normalize("NFC", visible)).split())


def distinct(names: Iterable[str], form: str, fold: bool = False) -> list[str]:
    """Each repeat gets a number. With `fold`, case tells none apart, as on most disks."""
    key = str.casefold if fold else str
    names, found = list(names), dict[str, str]()
    given = set(map(key, names))
    for name in names:
        if key(name) in found:
            others = (form.format(name, n) for n in count(2))
            name = next(o for o in others if key(o) not in given and key(o) not in found)
        found[key(name)] = name
    return list(found.values())


def stem_of(name: str) -> str:
    """A name's letters and digits, in any script: nothing that a shell or a path would act on."""
    words = "".join(c if category(c)[0] in "LMN" else " " for c in name).split()
    encoding = sys.getfilesystemencoding()
    spelled = "-".join(words).encode(encoding, "ignore")[:LONGEST_STEM]
    stem = spelled.decode(encoding, "ignore").strip("-") or "_"
    return f"{stem}_" if DEVICES.fullmatch(stem) else stem


def check_all_differ(logs: Sequence[TrainingLog]) -> None:
    """Drawing again would make one student's sheet depend on who else is on the list."""
    owners: dict[bytes, str] = {}
    for log in logs:
        data = log.data
        first = owners.setdefault(data.X.tobytes() + data.y.tobytes(), data.name)
        require(first == data.name, f"{first} and {data.name} drew the same data; change `seed`")


def write_pdf(path: Path, paper: str, title: str, pages: Iterable[list[Mark]]) -> None:
    with document(path, PAGES[paper], title) as canvas:
        for marks in pages:
            canvas.transform(1, 0, 0, -1, 0, PAGES[paper][1])
            PagePainter(canvas, "print").paint(marks)
            canvas.showPage()


def remove_earlier_runs(folder: Path) -> None:
    """Our own unedited logs would no longer match the keys. Any other file stays."""
    known = recorded(folder)
    for run in resolved(folder / "runs").glob("*.json"):
        ours = known.get(f"runs/{run.name}")
        if ours and run.is_file() and ours == fingerprint(run):
            run.unlink()
