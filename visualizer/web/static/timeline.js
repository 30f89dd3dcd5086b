// The strip behind the timeline: bars for the updates, and ticks for the pocket's improvements.

/** Only visits up to `known` show. @param {import("./surface.js").Surface} surface @param {import("./moments.js").Run} run @param {number} known */
export function drawDensity(surface, run, known) {
  const { width, height } = surface;
  const { totalVisits, records, visits } = run.told;
  const perPixel = (totalVisits + 1) / (width - 8);
  const bars = Array.from({ length: Math.floor(width / 3) }, (_, n) =>
    [n, n + 1].map((edge) => run.updatesBy(Math.min(known, 3 * edge * perPixel))),
  );
  const tallest = Math.max(1, ...bars.map(([from, to]) => to - from));
  surface.rectangle(0, 0, width, height, "tint0");
  bars.forEach(([from, to], n) => {
    const bar = (0.65 * height * (to - from)) / tallest;
    if (bar) surface.rectangle(2 + 3 * n, height - Math.max(2, bar), 2, Math.max(2, bar), "muted");
  });
  for (const update of records.slice(1)) {
    const visit = visits[update - 1];
    if (visit <= known) surface.rectangle(3 + visit / perPixel, 0, 3, 0.28 * height, "pocket");
  }
}
