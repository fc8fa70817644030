// The controls of one answer, of any kind: its ticks, if it has causes, and its box for writing.

import { find } from "./dom.js";
import { helpTyping } from "./editor.js";

/**
 * @param {HTMLElement} panel
 * @param {{id: string, scaffold: string}} question
 * @param {string[]} names Those that a claim may use.
 * @returns {import("./saving/fields.js").Field}
 */
export function answerField(panel, question, names) {
  const box = find(panel, "textarea", HTMLTextAreaElement);
  const radios = [...panel.querySelectorAll("input")];
  const group = radios[0]?.name;
  helpTyping(box, names);
  box.selectionStart = box.value.length;

  // An upload may tick several causes. Radio buttons can show that only while they have no name.
  /** @param {string | string[]} ticked */
  function tick(ticked) {
    const chosen = radios.filter(({ value }) => ticked.includes(value));
    for (const radio of radios) Object.assign(radio, { checked: false, name: chosen.length > 1 ? "" : group });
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
  };
}
