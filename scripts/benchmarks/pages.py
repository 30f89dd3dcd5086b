"""The player and the playground in headless Chromium, which draws without a GPU."""

import shutil
from pathlib import Path

import numpy as np
from measure import heading, ours, row, run
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Reading a pixel back makes the browser finish the drawing that it would otherwise put off.
# The page's clock gains a second at each step, so that it draws all of every picture.
STEPS = """async () => {
  const clock = () => Performance.prototype.now.call(performance);
  const [timeline, times] = [document.getElementById("timeline"), []];
  for (let n = 1; n <= 300; n++) {
    await new Promise(requestAnimationFrame);
    window.gained = (window.gained ?? 0) + 1000;
    performance.now = () => clock() + gained;
    const began = clock();
    if (n % 2) {
      timeline.value = (n * 61803) % timeline.max;
      timeline.dispatchEvent(new Event("input"));
    } else document.getElementById("next").click();
    for (const canvas of document.querySelectorAll("canvas")) {
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
    }
    times.push(clock() - began);
  }
  return times;
}"""
FRAME_RATE = """async () => {
  const began = await new Promise(requestAnimationFrame);
  for (let n = 1; n < 180; n++) await new Promise(requestAnimationFrame);
  return 180000 / ((await new Promise(requestAnimationFrame)) - began);
}"""


def report() -> None:
    heading("Work, at 1920x1080", "Measured", "Target")
    size = run(ours("step overlapping --order shuffle -o long.html")).size
    row("Player, 76,620 updates: size", f"{size / 1e6:.2f} MB", "2 MB")
    run(ours("playground -o playground.html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(Path("long.html").resolve().as_uri())
        page.wait_for_selector("#arithmetic p")
        opened = page.evaluate("new Promise(requestAnimationFrame).then(() => performance.now())")
        row("Opening it", f"{opened:.0f} ms", "1,000 ms")
        page.wait_for_timeout(2000)  # the browser itself is still starting, on the same cores
        for view in page.locator(".tabs button").all_inner_texts():
            page.get_by_role("button", name=view, exact=True).click()
            usual, slow, worst = np.percentile(page.evaluate(STEPS), (50, 99, 100))
            times = f"{usual:.1f}, {slow:.1f}, {worst:.1f} ms"
            row(f"A step or jump with {view}: median, 99%, worst", times, "16 ms")

        page.goto(Path("playground.html").resolve().as_uri())
        page.fill("#noise", "0.1")
        page.select_option("#speed", "1000")
        page.click("#stream")
        page.wait_for_function("() => document.getElementById('points').textContent.length > 5")
        page.select_option("#speed", "60")
        row(
            "Playground, streaming past 10,000 points",
            f"{page.evaluate(FRAME_RATE):.0f} fps",
            "60 fps",
        )
