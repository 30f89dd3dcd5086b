"""A whole picture: a title and a counter above the views of one run, of several runs, or of
several moments of one."""

from collections.abc import Callable, Sequence

from ..story.geometry import Box
from ..story.moments import Moment, end_of
from ..story.pacing import SHOWN
from ..story.telling import Story
from ..story.values import Varying, reader
from ..story.wording import unmarked
from ..views import header
from ..views.layers import Axis, View
from .fonts import fitting_size, shortened, text_width
from .headings import Heading
from .layout import ACROSS, Cramped, arrange, split, type_size
from .legend import legend
from .look import Look
from .marks import Mark, Text, lowest_trails
from .panel import Panel

__all__ = ["Describe", "Look", "Moments", "Scene"]

Moments = Sequence[Moment]
Describe = Callable[[Story], View]
SMALLEST_EM = 5  # pixels
LEAST_TYPE, LEAST_EM = 7, 8  # points, on paper
SQUEEZE = 0.55  # where type cannot shrink, a plane makes do with this share of its usual room
TIGHT = 0.8  # and any other view with this
TALLEST = 1.25  # one of many planes is at most this many times as high as wide


class Scene:
    def __init__(
        self,
        stories: Sequence[Story],  # one for each cell of the page
        views: Sequence[Describe],
        look: Look,
        headers: Sequence[Varying] = (),  # each cell's heading and notes, when there are several
        status: Varying = None,  # the words at the top right, if not the usual ones
        skipped: int | None = None,  # the most steps that are left out at once, if that is known
    ) -> None:
        self.stories, self.logs = stories, [story.log for story in stories]
        self.classes = max(len(log.data.classes) for log in self.logs)
        self.size, self.theme, self.paper = look.size, look.theme, look.paper
        self.point = look.size[0] / look.paper[0] if look.paper else 0  # in pixels
        self.em = em = max(type_size(*look.size), LEAST_EM * self.point)
        self.least = LEAST_TYPE * self.point
        self.status = reader(header.status(stories) if status is None else status)
        self.backdrop: list[Mark] = []
        title = "" if "title" in look.hide else header.title(stories, look.title)
        self.title = unmarked(title)
        margins = (0.4, 0.3, 0.5, 0.3) if look.paper else (1.2, 0.9, 1.4, 0.6)
        page = Box(0, 0, *look.size).inset(*(margin * em for margin in margins))
        body = self.add_header(page, title, skipped)

        shown = [[trimmed(describe(story), look) for describe in views] for story in stories]
        shown = [sorted(own, key=lambda view: not view.leads) for own in shown]
        if len(stories) > 2 or (len(stories) == 2 and (look.paper or stories[0] is stories[1])):
            body = self.add_legend(shown, body)
        self.headers = [reader(words) for words in headers]
        self.headings: list[Heading] = []
        cells = self.add_headings(body, shown[0]) if headers else [body]
        self.panels: list[tuple[int, Panel]] = []
        for number, cell in enumerate(cells):
            self.add_panels(number, shown[number], cell)
        self.backdrop += [mark for _, panel in self.panels for mark in panel.backdrop]
        self.legible(self.backdrop)

    def add_header(self, page: Box, title: str, skipped: int | None) -> Box:
        """Place the title and the status, on one line if they fit; return the rest of the page."""
        em = self.em
        ends = [
            s.now(end_of(s.log)._replace(skipped=longest_jump(s) if skipped is None else skipped))
            for s in self.stories
        ]
        status = self.status(header.together(ends))
        widest = status + "00"
        status_size = fitting_size([widest], page.width, (0.92 if self.paper else 1.02) * em)
        beside = page.width - text_width(widest, status_size)
        one_line = not status or text_width(title, 1.1 * em, "bold") <= beside
        width = beside if one_line else page.width
        size = fitting_size([title], width, (1.15 if self.paper else 1.35) * em, "bold")
        y = page.top + (1.0 if self.paper else 1.3) * em
        self.backdrop.append(
            Text(page.left, y, shortened(title, width, size, "bold"), size, face="bold")
        )
        self.status_line = Text(
            page.right, y if one_line else y + 1.6 * em, "", status_size, "muted", 1
        )
        self.status_width = page.width
        below = self.status_line.y + (0.6 if self.paper else 1.2) * em
        return page._replace(top=below) if title or status else page

    def add_legend(self, shown: list[list[View]], body: Box) -> Box:
        """Move each legend that all the cells have in common to the foot of the page."""
        for place, views in reversed(list(enumerate(zip(*shown, strict=True)))):
            keys = views[0].legend
            if keys and all(view.legend == keys for view in views):
                marks, height = legend(keys, body, self.em)
                self.backdrop += marks
                body = body.inset(bottom=height + 0.2 * self.em)
                for own in shown:
                    own[place] = own[place]._replace(legend=())
        return body

    def add_headings(self, body: Box, views: Sequence[View]) -> list[Box]:
        """Share the page out, and return what each cell has left beneath its heading."""
        em, count = self.em, len(self.stories)
        trials = [
            words(now)
            for words, story in zip(self.headers, self.stories, strict=True)
            for now in story.trials
        ]

        def merit(cells: list[Box]) -> tuple[float, float]:
            """First that the heading needs no small type, and then the room for the views."""
            heading = Heading(cells[0], em, trials, self.least)
            room = arrange(views, cells[0].inset(top=heading.height), em)[1]
            return min(heading.size, self.least), room

        # Among equals, rows that are all full look best.
        counts = sorted(range(count, 0, -1), key=lambda across: -count % across)
        if count == 2 and not self.paper:
            counts = [2 if body.width >= 0.9 * body.height else 1]
        gap = em if self.paper else ACROSS * em
        cells = max((share_out(body, count, across, gap, em) for across in counts), key=merit)
        if count > 2 and len(views) == 1 and views[0].leads:  # a heading stays close to its plane
            spare = (
                cells[0].height
                - Heading(cells[0], em, trials, self.least).height
                - TALLEST * cells[0].width
            )
            cells = [
                cell.inset(top=max(0, spare // 2), bottom=max(0, spare // 2)) for cell in cells
            ]
        self.headings = [Heading(cell, em, trials, self.least) for cell in cells]
        return [cell.inset(top=self.headings[0].height) for cell in cells]

    def add_panels(self, number: int, views: Sequence[View], cell: Box) -> None:
        boxes, em = arrange(views, cell, self.em)
        least_em = LEAST_EM * self.point
        alone = len(views) == 1 and views[0].leads
        if em < max(SMALLEST_EM, (SQUEEZE if alone else TIGHT) * least_em):
            raise self.cramped()
        scale = em / max(em, least_em)
        for view, box in zip(views, boxes, strict=True):
            panel = Panel(
                view, box, max(em, least_em), self.stories[number].trials, scale, self.least
            )
            self.panels.append((number, panel))

    def marks(self, moments: Moments) -> list[Mark]:
        nows = [story.now(moment) for story, moment in zip(self.stories, moments, strict=True)]
        status = self.status(header.together(nows))
        status = shortened(status, self.status_width, self.status_line.size)
        marks: list[Mark] = [self.status_line._replace(text=status)]
        for heading, words, now in zip(self.headings, self.headers, nows, strict=False):
            marks += heading.marks(*words(now))
        trails: list[Mark] = []  # those at the bottom of each panel go first, for the compositor
        for number, panel in self.panels:
            own = panel.marks(nows[number])
            lowest = lowest_trails(own)
            trails += lowest
            marks += own[len(lowest) :]
        return self.legible(trails + marks)

    def legible(self, marks: list[Mark]) -> list[Mark]:
        """On paper, a picture is refused rather than printed in type too small to read."""
        for mark in marks if self.paper else ():
            if isinstance(mark, Text) and mark.text and mark.size < self.least:
                raise self.cramped()
        return marks

    def cramped(self) -> Cramped:
        if self.paper:
            return Cramped(
                f"this does not fit `size` with type of {LEAST_TYPE} pt; enlarge it, show fewer"
                " views, steps or runs, or `hide` some parts"
            )
        return Cramped("too many views for this `size`; enlarge it or drop some")


def trimmed(view: View, look: Look) -> View:
    """Without its legend, or without the numbers on an axis that counts to the end of the run."""

    def uncounted(axis: Axis | None) -> Axis | None:
        return axis._replace(ticks="none") if axis and axis.ticks in ("whole", "powers") else axis

    if not look.counted:
        view = view._replace(x=uncounted(view.x), y=uncounted(view.y))
    return view._replace(legend=()) if "legend" in look.hide else view


def share_out(body: Box, count: int, across: int, gap: float, em: float) -> list[Box]:
    columns = split(body.left, body.right, [1] * across, gap)
    rows = split(body.top, body.bottom, [1] * -(-count // across), em)
    cells = [Box(left, top, right, bottom) for top, bottom in rows for left, right in columns]
    return cells[:count]


def longest_jump(story: Story) -> int:
    """About the most steps that a thinned animation of this run leaves out at once."""
    return story.log.updates // 100 if story.log.updates > SHOWN else 0
