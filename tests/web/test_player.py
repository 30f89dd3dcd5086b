"""The lecture player, used as a lecturer would."""

import io

import numpy as np
import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from PIL import Image

import visualizer
from helpers import ROOT, cli, load, visibly_different
from lectures import fragment, press, reload, said, settle
from visualizer.story.moments import end_of, moment_at
from visualizer.story.numbers import percent
from visualizer.story.telling import Story
from visualizer.story.values import flat, resolve
from visualizer.story.wording import unmarked
from visualizer.views import VIEWS, describe
from visualizer.web.pages import script


def assert_shows(page, log, moment):
    story = Story(log)
    passage = resolve(describe("arithmetic", story), story.now(moment))
    assert said(page) == [unmarked(line.text) for line in flat([passage.heading, passage.notes])]
    assert page.inner_text("#counter").endswith(f"update {moment.after:,} of {log.updates:,}")
    accuracy, pocket = page.locator("#scores p").all_text_contents()
    assert accuracy == f"accuracy {percent(log.accuracy_at(moment.after))}"
    assert pocket.endswith(percent(log.pocket_at(moment.after).accuracy))


def follow(page, link):
    page.evaluate(
        "(link) => new Promise((done) => { onhashchange = () => done(); location.hash = link })",
        link,
    )
    settle(page)


def tabs(page):
    return page.eval_on_selector_all(".tabs button", "tabs => tabs.map(tab => tab.value)")


def test_keys_step_both_ways_by_every_unit(lecture):
    log = load("overlapping")
    page = lecture(log, "#update=247")
    record = int(log.records[0][-2])
    for keys, pace, step in [
        ((), "update", 247),
        (("ArrowRight", "PageDown"), "update", 249),
        (("ArrowLeft", "PageUp"), "update", 247),
        (("1", "ArrowLeft"), "sample", log.visits[246] - 1),
        (("3", "ArrowRight"), "epoch", 86),
        (("4", "ArrowLeft", "ArrowLeft"), "update", record),
        (("ArrowRight",), "update", 247),
        (("Home",), "update", 0),
    ]:
        press(page, *keys)
        assert_shows(page, log, moment_at(log, pace, int(step)))
    press(page, "End")
    assert_shows(page, log, end_of(log))


def test_a_long_run_is_small_and_its_links_and_timeline_show_its_numbers(lecture, tmp_path):
    log = load("overlapping", order="shuffle")
    page = lecture(log, "#update=30,008")
    assert log.updates == 76_620 and next(tmp_path.glob("*.html")).stat().st_size <= 2_000_000
    assert_shows(page, log, moment_at(log, "update", 30_008))
    for link, pace, step in [
        ("#update=30%20009", "update", 30_009),
        ("#visit=1200", "sample", 1200),
        ("#epoch=3", "epoch", 3),
        ("#start", "update", 0),
        ("#update=999999", "update", log.updates),
        ("#update=x&view=x&by=x&speed=x&phase=x", "update", 0),
        ("#end", "update", log.updates + 1),
        ("#update=9&view=vectors", "update", 9),
    ]:
        follow(page, link)
        assert_shows(page, log, moment_at(log, pace, step))
    assert page.inner_text(".tabs [aria-pressed=true]") == "Vectors"
    page.fill("#timeline", "123456")
    assert_shows(page, log, moment_at(log, "sample", 123_456))


def test_phases_unfold_and_the_address_names_only_an_update_that_shows(lecture):
    log = load("tiny")
    page = lecture(log, "#update=2")
    press(page, "p")
    lengths = []
    for phase in "sample", "score", "prediction", "update":
        press(page, "ArrowRight")
        lengths.append(len("".join(said(page)[1:])))
        assert "update 2 of" in page.inner_text("#counter")
        assert fragment(page) == f"#visit={log.visits[2]}&phase={phase}&phases"
    assert lengths == sorted(set(lengths))
    press(page, "ArrowRight")
    assert_shows(page, log, moment_at(log, "update", 3))
    assert fragment(page) == "#update=3&phases"


def test_the_address_holds_the_whole_state(lecture, visit):
    page = lecture(load("tiny"))
    press(page, *"pq1d+vv", "PageDown", "PageDown")
    assert fragment(page) == (
        "#visit=1&phase=score&phases&quiz&view=vectors&by=sample&speed=5&theme=dark"
    )
    other = visit(page.url)
    settle(other)
    pictures = (np.array(Image.open(io.BytesIO(each.screenshot()))) for each in (page, other))
    assert visibly_different(*pictures) == 0


BURST = "() => { for (let n = 0; n < 120; n++) document.getElementById('next').click()"


def test_the_address_keeps_up_with_any_burst_and_a_reload_loses_nothing(lecture):
    page = lecture(load("overlapping"))
    page.evaluate(BURST + "}")
    settle(page)
    assert fragment(page) == "#update=120"
    with page.expect_event("load"):
        page.evaluate(BURST + "; location.reload() }")
    settle(page)
    assert "update 240 of" in page.inner_text("#counter")


def test_a_slow_reload_loses_nothing_while_the_address_moves_on(lecture):
    page = lecture(load("overlapping"))
    held = []
    page.route("**/*.html", lambda route: held.append(route))
    with page.expect_event("framenavigated", lambda frame: frame.url.endswith("#update=120")):
        page.evaluate(BURST + "; location.reload() }")
    while not held:
        page.wait_for_timeout(10)
    with page.expect_event("load"):
        held[0].continue_()
    settle(page)
    assert "update 120 of" in page.inner_text("#counter")


def test_playing_runs_to_the_end(lecture):
    page = lecture(load("tiny"), reduced_motion="no-preference")
    page.select_option("#speed", "20")
    press(page, " ")
    page.get_by_text("Converged").wait_for()
    assert page.inner_text("#play") == "Play"


@pytest.mark.parametrize(
    "detour",
    [
        ["#help", "dialog button"],
        ["#help", "Escape"],
        ["?", "Escape"],
        ["?", "dialog button"],
        ["#speed", "Escape"],
        ["#unit", "Enter"],
        ["#phases"],
        ["#timeline"],
    ],
    ids=" ".join,
)
def test_space_plays_after_any_other_control(lecture, detour):
    page = lecture(load("moons", epochs=5))
    for action in detour:
        (page.click if action.startswith(("#", "dialog")) else page.keyboard.press)(action)
    page.keyboard.press(" ")
    assert page.inner_text("#play") == "Pause" and not page.is_visible("dialog")


def test_a_control_reached_by_the_keyboard_keeps_its_own_keys(lecture):
    page = lecture(load("tiny"))
    page.focus("#unit")
    press(page, "p", "Tab", "Tab", " ")
    assert fragment(page) == "#start&phases&by=pocket"


def test_the_table_scrolls_and_a_row_goes_there(lecture):
    log = load("overlapping")
    page = lecture(log)
    page.evaluate("document.getElementById('table').scrollTop = 1e6")
    page.get_by_role("button", name="288").click()
    assert_shows(page, log, moment_at(log, "update", 288))
    assert fragment(page) == "#update=288"
    step, cells = log.update(288), page.locator("[aria-current=true] td").all_text_contents()
    assert cells[:3] == ["288", str(step.epoch), f"{step.sample:,}"]
    assert float(cells[-1].replace("−", "-")) == pytest.approx(step.b)


def test_touching_a_sample_shows_its_z_and_updates(lecture):
    log = visualizer.train([[0, 0], [-1, 1], [1, -1]], [0, 1, 1], init="zero", eta=1, epochs=2)
    page = lecture(log, "#end", has_touch=True)
    x, y = page.evaluate("probe.screens[0].panel.axes.at(0, 0)")
    page.tap("#stage", position={"x": x, "y": y})
    caused = "; ".join(str(step.update) for step in log if step.sample == 1)
    assert page.inner_text("#tooltip").endswith(f"z = 0\n2 updates: {caused}") and log.b == 0


def test_a_picture_saved_during_a_glide_is_the_finished_step_and_sharp(lecture):
    page = lecture(load("tiny"), "#update=2", device_scale_factor=2, reduced_motion="no-preference")
    pictures = []
    for buttons in ["next", "save"], ["save"]:
        with page.expect_download() as saving:
            page.evaluate("ids => ids.forEach(id => document.getElementById(id).click())", buttons)
        pictures.append(np.array(Image.open(saving.value.path()).convert("RGB")))
        reload(page)
    assert np.array_equal(*pictures) and pictures[0].shape[1] == 2560
    assert (pictures[0] == (194, 24, 91)).all(axis=2).any()


def test_full_screen_and_help(lecture):
    page = lecture(load("tiny"))
    press(page, "f")
    page.locator(":fullscreen").wait_for()
    press(page, "?")
    assert page.is_visible("dialog")


def test_many_features_show_their_names_as_text_and_where_the_mistake_was(lecture):
    names = ["</script><b>", "petal", "sepal", "stem"]
    X = np.random.default_rng(0).normal(size=(30, 4))
    log = visualizer.train(X, [names[0], "z"] * 15, features=names, name=names[0], epochs=2)
    page = lecture(log, "#update=3")
    assert page.inner_text("h1").startswith(names[0])
    notes = "probe.resolve(probe.screens[0].panel.layout.view.notes, probe.cursorsNow()[0])"
    assert f"x = ({', '.join(names)})" in unmarked(flat(page.evaluate(notes))[0]["text"])
    rings = page.evaluate(
        "probe.screens[0].panel.layers.filter(l => l.shape === 'ring').map(l => l.at[0])"
    )
    step = log.update(3)
    assert rings == pytest.approx([step.z, X[step.sample - 1] @ step.w + step.b])


@pytest.mark.parametrize(
    ("view", "stage", "others"),
    [
        ("proof", "Proof", []),
        ("vectors,boundary,updates", "Boundary", ["vectors", "updates"]),
        ("arithmetic", "Boundary", []),
        (",".join(VIEWS[:3]), "Boundary", ["accuracy"]),
    ],
)
def test_view_chooses_the_stage_and_the_tabs(visit, tmp_path, view, stage, others):
    assert cli("step", "tiny", "--view", view, "-o", tmp_path / "a.html").exit_code == 0
    page = visit((tmp_path / "a.html").as_uri() + "#update=1")
    page.get_by_role("img", name=f"{stage}, at epoch 1").wait_for()
    assert tabs(page) == [*others, "table"]


def test_the_plane_keeps_to_the_limits_that_are_given(visit, tmp_path):
    path = tmp_path / "a.html"
    assert cli("step", "xor", "--xlim", "-40,40", "--ylim", "-30,30", "-o", path).exit_code == 0
    page = visit("about:blank", home=path.as_uri())
    page.add_init_script(path=ROOT / "tests" / "pictures" / "record-text.js")
    page.goto(path.as_uri())
    page.wait_for_function("() => document.querySelector('canvas').words?.length")
    words = page.evaluate("() => document.querySelector('canvas').words.map(([text]) => text)")
    assert {"−40", "40"} <= set(words)


def test_an_online_run_opens_on_its_bound_and_a_wide_one_leaves_out_the_proof(lecture):
    assert tabs(lecture(load("halfplane")))[0] == "bound"
    wide = visualizer.train(np.eye(4, 101), [0, 1, 0, 1])
    assert "proof" not in tabs(lecture(wide)) and "proof" in tabs(lecture(wide, view=VIEWS))


def test_vs_steps_the_runs_together_and_a_finished_one_waits(visit, tmp_path):
    cli("step", "tiny", "--vs", "epochs=1", "-o", tmp_path / "a.html")
    long, short = load("tiny"), load("tiny", epochs=1)
    page = visit((tmp_path / "a.html").as_uri() + f"#update={short.updates}")
    page.get_by_text("angle between the two w: 0.00°").wait_for()
    page.keyboard.press("PageDown")
    page.keyboard.press("v")
    first, second = page.locator(".run").all_inner_texts()
    assert f"update {short.updates + 1} of {long.updates}" in first and "stopped" in second
    assert page.get_by_role("img", name="Accuracy").count() == 2


def test_a_run_without_samples_or_epochs_offers_only_what_it_has(lecture):
    page = lecture(visualizer.TrainingLog(load("and").data, np.eye(3)), "#quiz&by=epoch")
    press(page, "3", "p", "q", "PageDown")
    assert (fragment(page), said(page)[0]) == ("#update=1", "After step 1")


def test_the_main_path_in_firefox(firefox, tmp_path):
    def part(selector):
        return firefox.find_element("css selector", selector)

    def until(selector, text):
        Wait(firefox, 20).until(lambda _: text in part(selector).text)

    visualizer.player(load("overlapping"), tmp_path / "a.html")
    firefox.navigate((tmp_path / "a.html").as_uri() + "#update=246")
    until("#counter", "update 246 of 289")
    part("#next").click()
    until("#scores", "new pocket best 71.10%")
    until("[aria-current=true]", "247")
    for tab in firefox.find_elements("css selector", "[data-view]"):
        tab.click()
        assert part("#chart").get_attribute("aria-label").startswith(tab.text)
    part("body").send_keys("q", Keys.PAGE_DOWN)
    firefox.refresh()
    until("#arithmetic", "Will it update?")
    part("#quiz").click()
    part("#help").click()
    part("dialog button").click()
    part("body").send_keys("+++ ")
    until("#arithmetic", "Not converged after 100 epochs")


def test_firefox_keeps_a_state_too_long_for_its_address(firefox, tmp_path):
    (tmp_path / "a.html").write_text(
        f"""<meta charset="utf-8"><script id="data" type="application/json">{{"nodes": [],
        "content": 0, "blob": "eJwDAAAAAAE="}}</script><script type="module">{script("controls.js")}
        const state = recalled();
        for (let n = 1; n <= 300; n++) remember(() => "x".repeat(state.length + 4000 * n));
        document.body.innerHTML = `<p>${{state.length}}</p>`;</script><body>""",
        encoding="utf-8",
    )
    firefox.navigate((tmp_path / "a.html").as_uri())
    for length in "0", "1200000", "2400000":
        assert firefox.find_element("css selector", "p").text == length
        firefox.refresh()


def test_a_cycle_is_named_once_it_has_gone_round(lecture):
    log = load("xor", init="zero", eta=1)
    early, late = (" ".join(said(lecture(log, f"#update={n}"))) for n in (3, 50))
    assert "4 updates" in late and "4 updates" not in early


def test_the_table_of_several_classes_names_each_mistake(lecture):
    log = load("iris", epochs=2)
    page, step = lecture(log, "#update=1&view=table"), log.update(1)
    cells = page.locator("#rows tr").first.locator("td").all_inner_texts()
    names = [log.data.classes[code] for code in (step.y, step.prediction)]
    assert cells == ["1", "1", str(step.sample), *names]
