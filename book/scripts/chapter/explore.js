// The controls that move through the recorded sweep.

import { all, find, one } from "../dom.js";
import { onFile } from "../files.js";
import { plotIn } from "./plot.js";
import { enableCells } from "./values.js";

/** @param {HTMLElement} panel @param {import("../core.js").Core} core */
export function explore(panel, core) {
  const { lab } = core;
  const setting = { ...lab.shown };
  const value = find(panel, "select.value", HTMLSelectElement);
  const along = find(panel, "select.along", HTMLSelectElement);
  const plot = plotIn(one(panel, ".plot"), core);
  const slider = (/** @type {string} */ name) => find(panel, `#set-${name}`, HTMLInputElement);

  function showPictures() {
    const open = all(panel, "[data-picture][open]");
    const pictures = open.length ? core.pictures(setting) : {};
    for (const fold of open) one(fold, "div").innerHTML = pictures[`${fold.dataset.picture}`];
  }

  function show() {
    for (const { name, sweep } of lab.parameters) {
      setting[name] = sweep[slider(name).valueAsNumber];
      const [text] = core.format(name, [setting[name]]);
      one(panel, `output[for=set-${name}]`).textContent = slider(name).ariaValueText = text;
    }
    const tables = core.table(setting);
    one(panel, ".recorded").innerHTML = tables.recorded;
    one(panel, ".own").innerHTML = tables.own;
    enableCells(panel);
    const names = lab.variants.map(({ name }) => `${name}.${value.value}`);
    const sweep = core.sweep({ along: along.value, names, setting });
    one(panel, ".sweep > div").innerHTML = sweep.table;
    plot(sweep, along.value);
    showPictures();
  }

  for (const control of all(panel, "input[type=range], select")) control.addEventListener("input", show);
  for (const fold of all(panel, "[data-picture]")) fold.addEventListener("toggle", showPictures);
  onFile(find(panel, ".load", HTMLInputElement), one(panel, ".message"), (text) => {
    const shared = core.loadMeasurement(text);
    const here = shared.some((other) => Object.keys(setting).every((k) => other[k] === setting[k]));
    if (shared.length && !here) {
      for (const { name, sweep } of lab.parameters) slider(name).valueAsNumber = sweep.indexOf(shared[0][name]);
    }
    show();
    one(panel, ".own").scrollIntoView({ block: "center" });
    return "Loaded. Your numbers are under the recording's.";
  });
  one(panel, ".sweep").removeAttribute("open");
  show();
}
