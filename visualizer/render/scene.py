"""A whole picture: a title and a counter above the views of one run, or of several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..errors import require, require_choice, require_pair, require_whole
from ..story.geometry import Box
from ..story.moments import Moment, end_of
from ..story.pacing import SHOWN
from ..story.telling import Story
from ..story.values import Varying, reader
from ..story.wording import unmarked
from ..views import header
from ..views.layers import View
from ..vocabulary import THEMES
from .fonts import fitting_size, shortened, text_width
from .headings import Heading
from .layout import ACROSS, arrange, split, type_size
from .marks import Mark, Text
from .panel import Panel

Moments = Sequence[Moment]
Describe = Callable[[Story], View]
SMALLEST_EM = 5


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (960, 540)
    theme: str = "light"
    title: str | None = None

    def __post_init__(self) -> None:
        require_choice("`theme`", self.theme, THEMES)
        require_pair("`size`", self.size, "(960, 540)")
        require_whole("the width", self.size[0], 270, 4096)
        require_whole("the height", self.size[1], 180, 4096)


class Scene:
    def __init__(
        self,
        stories: Sequence[Story],
        views: Sequence[Describe],
        look: Look,
        names: Sequence[str] = (),  # of the runs, when there are several
        status: Varying = None,  # the words at the top right, if not the usual ones
    ) -> None:
        self.stories, self.logs = stories, [story.log for story in stories]
        self.classes = max(len(log.data.classes) for log in self.logs)
        self.size, self.theme = look.size, look.theme
        self.em = em = type_size(*look.size)
        self.status = reader(status or header.status(stories))
        self.backdrop: list[Mark] = []
        title = header.title(stories, look.title)
        self.title = unmarked(title)
        page = Box(0, 0, *look.size).inset(1.2 * em, 0.9 * em, 1.4 * em, 0.6 * em)
        cells = share_out(self.add_header(page, title), len(stories), em)

        self.headers = [
            reader(header.run_header(*pair, len(names)))
            for pair in zip(stories, names, strict=False)
        ]
        trials = [
            words(now)
            for words, story in zip(self.headers, stories, strict=False)
            for now in story.trials
        ]
        self.headings = [Heading(cell, em, trials) for cell in cells if trials]
        self.panels: list[tuple[int, Panel]] = []
        for run, (story, cell) in enumerate(zip(stories, cells, strict=True)):
            shown = sorted((describe(story) for describe in views), key=lambda view: not view.leads)
            body = cell.inset(top=self.headings[run].height if trials else 0)
            boxes, shared = arrange(shown, body, em)
            require(
                shared >= SMALLEST_EM, "too many views for this `size`; enlarge it or drop some"
            )
            for view, box in zip(shown, boxes, strict=True):
                self.panels.append((run, Panel(view, box, shared, story.trials)))
        self.backdrop += [mark for _, panel in self.panels for mark in panel.backdrop]

    def add_header(self, page: Box, title: str) -> Box:
        """Place the title and the status, on one line if they fit; return the rest of the page."""
        em = self.em
        ends = [s.now(end_of(s.log)._replace(skipped=longest_jump(s))) for s in self.stories]
        widest = self.status(header.together(ends)) + "00"
        status_size = fitting_size([widest], page.width, 1.02 * em)
        beside = page.width - text_width(widest, status_size)
        one_line = text_width(title, 1.1 * em, "bold") <= beside
        width = beside if one_line else page.width
        size = fitting_size([title], width, 1.35 * em, "bold")
        y = page.top + 1.3 * em
        self.backdrop.append(
            Text(page.left, y, shortened(title, width, size, "bold"), size, face="bold")
        )
        self.status_line = Text(
            page.right, y if one_line else y + 1.6 * em, "", status_size, "muted", 1
        )
        self.status_width = page.width
        return page._replace(top=self.status_line.y + 1.2 * em)

    def marks(self, moments: Moments) -> list[Mark]:
        nows = [story.now(moment) for story, moment in zip(self.stories, moments, strict=True)]
        status = self.status(header.together(nows))
        status = shortened(status, self.status_width, self.status_line.size)
        marks: list[Mark] = [self.status_line._replace(text=status)]
        for heading, words, now in zip(self.headings, self.headers, nows, strict=False):
            marks += heading.marks(*words(now))
        return marks + [mark for run, panel in self.panels for mark in panel.marks(nows[run])]


def share_out(body: Box, runs: int, em: float) -> list[Box]:
    """Runs stand side by side on a wide page, in a square of four, or one above the other."""
    across = runs if body.width >= 0.45 * runs * body.height else 2 if runs > 2 else 1
    columns = split(body.left, body.right, [1] * across, ACROSS * em)
    rows = split(body.top, body.bottom, [1] * -(-runs // across), em)
    return [Box(left, top, right, bottom) for top, bottom in rows for left, right in columns][:runs]


def longest_jump(story: Story) -> int:
    """About the most steps that a thinned animation of this run leaves out at once."""
    return story.log.updates // 100 if story.log.updates > SHOWN else 0
