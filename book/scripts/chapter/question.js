// One question of a chapter: its ticks, its box for writing, and its verdict.

import { find, one } from "../dom.js";
import { helpTyping } from "../editor.js";
import { plotIn } from "./plot.js";

/** @import {Core, Grade, Question, Sweep} from "../core.js" */

/** @param {Sweep} sweep */
const formulaMisses = ({ series: [measured, formula] }) =>
  Boolean(formula?.values.some((y, i) => Math.abs(Number(y) - Number(measured.values[i])) > 1e-6));
/** @param {Sweep} sweep */
const distinctValues = (sweep) => new Set(sweep.series[0].values).size;

/**
 * Gives the function that plots an answer's formula over the measured points.
 * @param {HTMLElement} holder
 * @param {Question} question
 * @param {Core} core
 */
function formulaPlot(holder, { formula, setting }, core) {
  const plot = plotIn(holder, core);
  /** @type {string | undefined} */
  let plotted;
  return (/** @type {string} */ answer) => {
    if (plotted === answer) return;
    plotted = answer;
    // Later, so that the verdict reaches the screen first.
    setTimeout(() => {
      // A parameter along which the formula is wrong shows most; failing that, the one that varies most.
      const [best] = core.lab.parameters
        .map(({ name: along }) => ({ along, ...core.sweep({ along, names: [formula], setting, answer }) }))
        .sort((a, b) => +formulaMisses(b) - +formulaMisses(a) || distinctValues(b) - distinctValues(a));
      plot(best, best.along);
    });
  };
}

/**
 * @param {HTMLElement} panel
 * @param {Question} question
 * @param {Core} core
 * @returns {import("../saving/fields.js").Field & {show(grade: Grade): void}}
 */
export function questionField(panel, question, core) {
  const box = find(panel, "textarea", HTMLTextAreaElement);
  const radios = [...panel.querySelectorAll("input")];
  const plot = question.formula ? formulaPlot(one(panel, ".plot"), question, core) : null;
  helpTyping(box, core.lab.names);
  box.selectionStart = box.value.length;

  // An upload may tick several causes. Radio buttons can show that only while they have no name.
  /** @param {string | string[]} ticked */
  function tick(ticked) {
    const chosen = radios.filter(({ value }) => ticked.includes(value));
    for (const radio of radios) Object.assign(radio, { checked: false, name: chosen.length > 1 ? "" : question.id });
    for (const radio of chosen) radio.checked = true;
  }
  for (const radio of radios) {
    radio.addEventListener("click", () => {
      if (radio.name) return;
      tick([radio.value]);
      panel.dispatchEvent(new Event("input"));
    });
  }

  return {
    id: question.id,
    panel,
    read() {
      const ticked = radios.filter(({ checked }) => checked).map(({ value }) => value);
      return ticked.length || box.value !== question.scaffold ? { ticked, text: box.value } : undefined;
    },
    write({ ticked = [], text = question.scaffold } = {}) {
      tick(ticked);
      if (box.value !== text) box.value = `${text}`;
    },
    describe({ ticked = [], text = "" }) {
      const causes = radios.filter(({ value }) => ticked.includes(value));
      return [...causes.map((radio) => `☑ ${radio.parentElement?.textContent}`), text].join("\n");
    },
    show({ score, points, attempted, html }) {
      one(panel, ".feedback").innerHTML = attempted ? html : "";
      const status = one(panel, ".score");
      const words = attempted ? `${score} of ${points} points` : `Worth ${points} points`;
      // A screen reader announces every change to this.
      if (status.textContent !== words) status.textContent = words;
      status.classList.toggle("full", score === points);
      plot?.(box.value);
    },
  };
}
