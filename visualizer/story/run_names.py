"""What to call each of several runs that are shown together."""

from collections.abc import Sequence

from ..log.run import TrainingLog
from ..log.settings import Settings, spelled
from ..vocabulary import COMPARABLE
from .catalogue import say
from .names import choice, data_name
from .numbers import general


def run_names(logs: Sequence[TrainingLog], changed: Sequence[str] = ()) -> list[str]:
    """By the settings that were `changed` and whatever else differs. One run needs no name."""
    if len(logs) == 1:
        return []
    ours = [log.settings for log in logs if log.settings]
    differing = [key for key in COMPARABLE if len({setting(each, key) for each in ours}) > 1]
    if len({log.weights_at(0)[0] for log in logs if log.settings}) == 1:
        differing = [key for key in differing if key != "init"]  # one start, said in two ways
    if len({bool(each.hidden) for each in ours}) > 1:  # a network has settings of its own
        differing = [] if "learner" in changed else ["hidden"]
    if "lift" in differing:  # its inputs start at 0, which is no other choice of start
        differing = [key for key in differing if key != "init"]
    keys = list(dict.fromkeys([*changed, *differing]))
    titled = len({log.data.name for log in logs}) > 1

    names = []
    for log in logs:
        parts = [data_name(log.data)] if titled else []
        if log.settings:
            parts += [setting(log.settings, key) for key in keys]
        names.append(say("format.comma").join(parts))
    if all(names) and len(set(names)) == len(names):
        return names
    return [
        say("run_name.numbered_with" if name else "run_name.numbered", number=number, name=name)
        for number, name in enumerate(names, 1)
    ]


def setting(settings: Settings, key: str) -> str:
    if key in ("on_mistake", "on_correct"):
        return spelled(getattr(settings.rules[-1], key))
    value = getattr(settings, key)
    if key in ("lift", "hidden") and not value:
        return say(f"run_name.{key}_off")
    if key == "learner" and settings.hidden:
        return say("run_name.network")
    if key == "lift":
        value = ", ".join(value)
    if isinstance(value, bool):
        return say(f"run_name.{key}_{'on' if value else 'off'}")
    if isinstance(value, tuple):
        value = say("format.comma").join(map(general, value))
    elif key in ("learner", "order", "init", "tie"):
        value = choice(value)
    return say(f"run_name.{key}", value=value)
