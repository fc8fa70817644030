import uPlot from "uplot";

/** @param {(number | null)[]} numbers */
function spansDecades(numbers) {
  const positive = numbers.flatMap((n) => (n && n > 0 ? [n] : []));
  return Math.max(...positive) > 150 * Math.min(...positive);
}

/**
 * Labels powers of ten, as many as there is room for.
 * @type {uPlot.Axis.Filter}
 */
function roomyDecades(plot, ticks) {
  let last = -Infinity;
  return ticks.map((tick) => {
    const at = plot.valToPos(tick, "x");
    if (!Number.isInteger(Math.log10(tick)) || at - last < 70) return null;
    last = at;
    return tick;
  });
}

/**
 * Draws sweeps in `holder`, again whenever its width or the theme changes.
 * @param {HTMLElement} holder
 * @param {import("../core.js").Core} core
 * @returns {(sweep: import("../core.js").Sweep, along: string) => void}
 */
export function plotIn(holder, core) {
  /** @type {uPlot | undefined} */
  let plot;
  let draw = () => {};

  // A canvas cannot read CSS variables, so each is resolved through a real colour property.
  function colour(/** @type {string} */ name) {
    holder.style.outlineColor = `var(${name})`;
    return getComputedStyle(holder).outlineColor;
  }

  /** @param {string} like @returns {uPlot.Axis} */
  const axis = (like) => ({
    stroke: colour("--color-foreground-secondary"),
    grid: { stroke: colour("--line"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => core.format(like, ticks),
  });

  /** @param {string} like @returns {uPlot.Series.Value} */
  const value = (like) => (_, number) => core.format(like, [number])[0];

  /** @param {string} label @param {number} i @param {string} like @param {boolean} joined */
  function line(label, i, like, joined) {
    const stroke = colour(`--series-${i % 6}`);
    // Later points are smaller and later lines dashed, so that equal values do not hide each other.
    const points = { show: true, size: joined ? Math.max(4, 13 - 3 * i) : 10, fill: stroke };
    /** @type {uPlot.Series} */
    const series = { label, stroke, width: 2, dash: i ? [14 / i, 4 + 2 * i] : [], value: value(like), points };
    if (label === "your formula") return { ...series, dash: [6, 4], points: { show: true, size: 5 } };
    return joined ? series : { ...series, paths: () => null };
  }

  /** @param {import("../core.js").Sweep} sweep @param {string} along */
  function render({ x, fixed, series }, along) {
    plot?.destroy();
    plot = undefined;
    if (!holder.clientWidth) return;
    const like = series[0].label;
    const joined = !holder.closest(".question");
    const measured = series.filter(({ label }) => label !== "your formula").flatMap((s) => s.values);
    // A logarithmic axis has no place for 0, and a 0 is often the point.
    const logY = spansDecades(measured) && !measured.includes(0);
    const top = Math.max(...measured.map(Number)) || 1;
    const logX = spansDecades(x);
    const scale = (logX || logY) && `logarithmic ${[logX && "across", logY && "upwards"].filter(Boolean).join(" and ")}`;
    const caption = [along, fixed && `at ${fixed}`, scale].filter(Boolean).join(", ");
    /** @type {uPlot.Options} */
    const options = {
      width: holder.clientWidth,
      height: 260,
      padding: [12, 44, 0, 0],
      cursor: { drag: { x: false } },
      scales: {
        x: { time: false, distr: logX ? 3 : 1 },
        y: logY ? { distr: 3 } : { range: [0, 1.15 * top] },
      },
      axes: [
        { ...axis(along), ...(logX && { filter: roomyDecades }), label: caption, labelFont: "12px sans-serif", space: 80, size: 28 },
        { ...axis(like), size: 86 },
      ],
      series: [
        { label: along, value: value(along) },
        ...series.map(({ label }, i) => line(label, i, like, joined)),
      ],
    };
    // A wild formula is kept within reach of the axes.
    const drawable = (/** @type {number | null} */ y) =>
      y === null || (logY && y < top / 1e12) ? null : Math.max(-top, Math.min(y, 1e6 * top));
    plot = new uPlot(options, [x, ...series.map((s) => s.values.map(drawable))], holder);
  }

  new ResizeObserver(() => {
    if (holder.clientWidth !== (plot?.width ?? 0)) requestAnimationFrame(draw);
  }).observe(holder);
  new MutationObserver(() => draw()).observe(document.body, { attributeFilter: ["data-theme"] });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw());
  return (sweep, along) => {
    draw = () => render(sweep, along);
    draw();
  };
}
