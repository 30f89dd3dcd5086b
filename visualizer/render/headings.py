"""A view's own words. Their type is sized once, from a sample of moments, so it never jumps."""

import re
from collections.abc import Sequence
from textwrap import wrap

from ..story.geometry import Box
from ..story.wording import NAME_END, NAME_START
from ..views.layers import Caption
from .fonts import fitting_size, names_cut, shortened, text_width, with_short_names
from .marks import Mark, Text

Captions = Sequence[Caption]
Trials = Sequence[tuple[Captions, Captions]]  # the heading and the notes of each trial moment
SLACK = "00"  # for a moment whose numbers are longer than any trial's
NAME_ROOM = 12  # type does not shrink for the sake of a longer name than this
MONO = text_width("0", 1, "mono")
LEADING = 1.9  # the widest spacing of a passage's lines, in ems
# A sum breaks only before a sign, and a list such as "w = …, b = …" only between its items.
BREAK = re.compile(r"(?<![,;] \w) (?=[=+−] )|(?<=[,;]) (?=\w = )")
PARTS = re.compile(r" · |(?<=[,;]) (?=\w = )|(?<=\.) ")
SPACES = re.compile(f" (?![^{NAME_START}]*{NAME_END})")  # outside names


def size_for(texts: Sequence[str], width: float, size: float, face: str) -> float:
    return fitting_size([names_cut(text, NAME_ROOM) + SLACK for text in texts], width, size, face)


def face_of(note: Caption) -> str:
    return "mono" if note.mono else "sans"


def title_of(heading: Captions) -> str:
    return "  ".join(part.text for part in heading)


class Heading:
    """Above a chart: a caption on the left, perhaps one on the right, and notes beneath them."""

    def __init__(self, box: Box, em: float, trials: Trials, least: float = 0) -> None:
        """A note that does not fit in type of the `least` size takes two lines."""
        self.box, self.em = box, em
        self.in_a_row = 2  # captions; where there is no room, the second becomes a note
        if any(
            text_width(title_of(heading) + SLACK, least, "bold") > box.width
            for heading, _ in trials
        ):
            self.in_a_row = 1
        trials = [self.placed(*trial) for trial in trials]
        titles = [title_of(heading) for heading, _ in trials]
        self.size = size_for(titles, box.width, 1.05 * em, "bold")
        notes = [note for _, notes in trials for note in notes]
        self.note_size = min(
            size_for([n.text for n in notes if face_of(n) == face], box.width, 0.92 * em, face)
            for face in ("sans", "mono")
        )
        self.note_size = max(self.note_size, least)
        self.folded = {
            place
            for _, notes in trials
            for place, note in enumerate(notes)
            if text_width(names_cut(note.text, NAME_ROOM), self.note_size, face_of(note))
            > box.width
        }
        self.top = 1.35 * em if any(titles) else 0
        self.height = self.top + 1.3 * em * max(len(self.rows(notes)) for _, notes in trials)
        self.height += 0.25 * em if self.height else 0

    def placed(self, heading: Captions, notes: Captions) -> tuple[Captions, Captions]:
        return heading[: self.in_a_row], [*heading[self.in_a_row :], *notes]

    def rows(self, notes: Captions) -> list[Caption]:
        return [
            note._replace(text=line)
            for place, note in enumerate(notes)
            for line in (self.halves(note) if place in self.folded else [note.text])
        ]

    def halves(self, note: Caption) -> tuple[str, str]:
        """Broken between its parts if both then fit, and otherwise near its middle."""
        text = note.text

        def widest(lines: tuple[str, str]) -> float:
            return max(text_width(line, self.note_size, face_of(note)) for line in lines)

        best = text, ""
        for gaps in PARTS, SPACES:
            splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps.finditer(text)]
            best = min(splits, key=widest, default=best)
            if widest(best) <= self.box.width:
                break
        return best

    def marks(self, heading: Captions, notes: Captions) -> list[Mark]:
        box, em, size = self.box, self.em, self.size
        heading, notes = self.placed(heading, notes)
        marks: list[Mark] = []
        room = box.width
        for side, part in reversed(list(enumerate(heading))):
            # The right caption keeps its numbers. If both hold names, each may have half the width.
            other = text_width(heading[0].text, size, "bold") + size if side else 0
            most = max(room - other, room / 2) if side and NAME_START in part.text else room
            text = shortened(part.text, most, size, "bold")
            marks.append(Text(box[2 * side], box.top + em, text, size, part.ink, side, "bold"))
            room -= text_width(text, size, "bold") + 0.6 * size
        for row, note in enumerate(self.rows(notes)):
            text = shortened(note.text, box.width, self.note_size, face_of(note))
            y = box.top + self.top + (1.05 + 1.3 * row) * em
            marks.append(Text(box.left, y, text, self.note_size, note.ink, 0, face_of(note)))
        return marks


class Passage:
    """A view with no chart: a headline, and lines that fill the box."""

    def __init__(self, box: Box, em: float, trials: Trials) -> None:
        self.box, self.em, self.height = box, em, box.height
        headlines = [part.text for heading, _ in trials for part in heading]
        self.headline_size = size_for(headlines, box.width, 1.1 * em, "bold")
        lines = [note.text for _, notes in trials for note in notes]
        room = box.height - 1.6 * em
        self.size = max(0.88 * em, size_for(lines, box.width, 1.08 * em, "mono"))
        while (
            rows := max(len(self.wrapped(notes)) for _, notes in trials)
        ) * 1.2 * self.size > room:
            self.size *= 0.96
        self.leading = min(LEADING * em, room / max(rows, 1))
        self.rows = int(room / self.leading + 1e-6)
        spare = room - rows * self.leading
        self.top = box.top + em + (0.35 * spare if spare > 4 * em else 0)

    def wrapped(self, notes: Captions) -> list[Caption]:
        columns = int(self.box.width / (MONO * self.size) + 1e-6)
        return [
            Caption(line, note.ink) for note in notes for line in self.lines(note.text, columns)
        ]

    def lines(self, text: str, columns: int) -> list[str]:
        text = with_short_names(text, self.box.width, self.size, "mono", NAME_ROOM)
        if len(text) <= columns:
            return [text]
        # Break before signs if the parts between them fit, and otherwise at any space.
        glued = " ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in BREAK.split(text))
        if max(map(len, glued.split(" "))) > columns - 4:
            glued = text
        parts = wrap(glued, columns, subsequent_indent="  ", max_lines=3, placeholder="…")
        return [part.replace("\N{NO-BREAK SPACE}", " ") for part in parts]

    def marks(self, heading: Captions, notes: Captions) -> list[Mark]:
        left, width, size = self.box.left, self.box.width, self.size
        lines = self.wrapped(notes)
        leading = self.leading
        if len(lines) > self.rows:  # longer than any trial: close the lines up
            leading *= self.rows / len(lines)
            size = min(size, leading / 1.05)
        marks: list[Mark] = [
            Text(
                left,
                self.top,
                shortened(part.text, width, self.headline_size, "bold"),
                self.headline_size,
                part.ink,
                face="bold",
            )
            for part in heading[:1]
        ]
        for row, line in enumerate(lines, 1):
            y = self.top + 0.2 * self.em + row * leading
            marks.append(Text(left, y, line.text, size, line.ink, face="mono"))
        return marks
