"""The fixtures were saved by release 0.1.0, along with what that release read from each."""

import json

import pytest

import visualizer
from helpers import FIXTURES
from visualizer.learners.training import rerun
from visualizer.log.logfile import dumps, loads

FOLDER = FIXTURES / "version-1"
AS_READ = json.loads((FOLDER / "as-read-by-0.1.0.json").read_text())
ENDINGS = {
    "online": "stream",
    "reshuffled": "converged",
    "standardized": "converged",
    "custom-rule": "cap",
    "ties": "cap",
}


def flat(step):
    return [n for part in step for n in (flat(part) if isinstance(part, tuple | list) else [part])]


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", ENDINGS)
def test_a_version_1_log_opens_whole(name, saved_again):
    path, then = FOLDER / f"{name}.json", AS_READ[name]
    saved, log = json.loads(path.read_text()), visualizer.load(path)
    assert saved["version"] == 1
    if saved_again:
        log = loads(dumps(log))
    assert (log.epochs, log.converged) == (then["epochs"], then["converged"])
    assert log.accuracy_per_epoch.tolist() == then["accuracy_per_epoch"]
    for step in [*then["visits"], then["last"]]:
        assert flat(log.visit(step[0])) == pytest.approx(flat(step), rel=1e-12, abs=0)
    assert (log.total_visits, log.stopped) == (then["last"][0], ENDINGS[name])

    now = json.loads(dumps(log))
    online = saved["data"].pop("online")
    codes = ["−1", "+1"] if online else ["0", "1"]
    assert now["data"].items() >= {**saved["data"], "arriving": online, "codes": codes}.items()
    assert all(now[key] == saved[key] for key in ("settings", "visits", "errors", "weights"))


def test_an_old_log_keeps_the_ties_that_it_was_trained_with():
    old = visualizer.load(FOLDER / "ties.json")
    new = rerun(old)
    assert (old.visit(1).z, new.visit(1).z) == (0, 1e-13)
    assert (old.visit(3).updated, new.visit(3).updated) == (False, True)
    assert (old.accuracy_at(0), new.accuracy_at(0)) == (0.75, 0.5)


def test_visits_past_the_cap_are_damage():
    document = json.loads((FOLDER / "online.json").read_text())
    document["visits"][-1] = 10**12
    with pytest.raises(visualizer.InputError, match="out of range"):
        loads(json.dumps(document))
