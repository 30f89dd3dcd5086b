"""A moment is a place in a log. Its cursors are all that a view may know about that place."""

from enum import IntEnum
from typing import NamedTuple

from ..log.run import TrainingLog
from .values import Cursor, Lookup, Now, Varying

KINDS = ("start", "visit", "epoch", "end")


class Phase(IntEnum):
    """How far a step has unfolded. Until it is done, pictures show the weights before it."""

    QUESTION = 0
    SAMPLE = 1
    SCORE = 2
    PREDICTION = 3
    UPDATE = 4
    DONE = 5


class Moment(NamedTuple):
    kind: str
    visit: int  # samples visited so far
    before: int  # updates made before this step
    after: int  # and after it
    phase: Phase = Phase.DONE
    glide: float = 0.0  # during the update, how far the line is on its way
    skipped: int = 0  # steps left out just before this one
    fast: bool = False  # too quick for the eye: large areas must hold still
    held: int | None = None  # if so, the update that they last showed
    secret: bool = False  # a quiz is on: nothing may tell how a later visit will go


START = Moment("start", 0, 0, 0)

KIND, PHASE, SKIPPED = Cursor("kind"), Cursor("phase"), Cursor("skipped")
BEFORE = Cursor("before")  # the updates made before this step
AFTER = Cursor("after")  # and after it, once its phase has revealed that
SHOWN = Cursor("shown")  # the update whose results may be shown: a moving line has none
MOVED = Cursor("moved")  # whether AFTER differs from BEFORE
GLIDE = Cursor("glide")  # from 0 at BEFORE to 1 at AFTER
RESTING = Cursor("resting")  # whether the line is not on its way
SLOW = Cursor("slow")
HELD = Cursor("held")  # SHOWN, but while steps are fast it catches up too seldom to flash
SECRET = Cursor("secret")
VISIT, EPOCH = Cursor("visit"), Cursor("epoch")
VISITS_DONE, EPOCHS_DONE = Cursor("visitsDone"), Cursor("epochsDone")
ARRIVED = Cursor("arrived")  # how many samples have had their first visit
SAMPLED = Cursor("sampled")  # whether this is a visit to a known sample; if so:
ROW, SAMPLE = Cursor("row"), Cursor("sample")  # its row from 0, and its number from 1
UPDATING = Cursor("updating")  # whether this step changes the weights, revealed or not
MISTAKEN = Cursor("mistaken")  # whether the sample was predicted wrongly, revealed or not


def cursors(log: TrainingLog, moment: Moment) -> Now:
    """web/static/moments.js gives the same for the player."""
    kind, visit, before, done = moment.kind, moment.visit, moment.before, moment.phase == Phase.DONE
    after = moment.after if moment.phase >= Phase.UPDATE else before
    glide = 1.0 if done else moment.glide * moment.glide * (3 - 2 * moment.glide)
    epoch = min(int(log.epoch_visits.searchsorted(visit)), log.epochs)
    epochs_done = epoch if done and kind != "visit" else max(0, epoch - 1)
    earlier = visit - 1 if kind == "visit" else int(log.epoch_visits[epochs_done])
    row = log.row_at(visit) if kind == "visit" else -1
    updating, shown = moment.after > before, after if done else before
    return {
        "kind": KINDS.index(kind),
        "phase": int(moment.phase),
        "skipped": moment.skipped,
        "before": before,
        "after": after,
        "shown": shown,
        "held": moment.held if moment.fast and moment.held is not None else shown,
        "moved": after > before,
        "glide": glide,
        "resting": glide in (0, 1),
        "slow": not moment.fast,
        "secret": moment.secret,
        "visit": visit,
        "epoch": epoch,
        "visitsDone": visit if done else earlier,
        "epochsDone": epochs_done,
        "arrived": min(visit, len(log.data)),
        "sampled": row >= 0,
        "row": max(row, 0),
        "sample": row + 1,
        "updating": updating,
        "mistaken": kind == "visit" and updating and bool(log.errors[before]),
    }


def by_kind(otherwise: Varying = None, **things: Varying) -> Lookup:
    """One thing for each kind of moment that is named."""
    return Lookup([things.get(kind, otherwise) for kind in KINDS], KIND)


def from_phase(first: Phase, then: Varying, otherwise: Varying = None) -> Lookup:
    return Lookup([then if phase >= first else otherwise for phase in Phase], PHASE)


def end_of(log: TrainingLog) -> Moment:
    return Moment("end", log.total_visits, log.updates, log.updates)


def step_count(log: TrainingLog, pace: str) -> int:
    return {"sample": log.total_visits, "update": log.updates, "epoch": log.epochs}[pace]


def moment_at(log: TrainingLog, pace: str, step: int) -> Moment:
    """Steps count from 1. Step 0 is the start, and any step past the last is the end."""
    if step == 0:
        return START
    if step > step_count(log, pace):
        return end_of(log)
    if pace == "epoch":
        before, after = log.epoch_ends[step - 1 : step + 1].tolist()
        return Moment("epoch", int(log.epoch_visits[step]), before, after)
    visit = step if pace == "sample" else int(log.visits[step - 1])
    return Moment("visit", visit, log.updates_by(visit - 1), log.updates_by(visit))


def question_of(moment: Moment) -> Moment:
    """The same step before its update: the sample, under the line that judges it."""
    if moment.kind == "visit":
        return moment._replace(phase=Phase.PREDICTION)
    return moment._replace(phase=Phase.UPDATE) if moment.after > moment.before else moment
