// Help with typing names into an answer. It needs only text areas, and cells with a `data-name`.

import { element, targetOf } from "./dom.js";

/** @param {string} text */
const hasOpenBacktick = (text) => text.split("`").length % 2 === 0;

// As in Markdown, a blank line ends a code span that was left open.
const blankLine = /\n\s*\n/;

/** @param {HTMLTextAreaElement} box @param {number} at */
const inCode = (box, at) => hasOpenBacktick(box.value.slice(0, at).split(blankLine).at(-1) ?? "");

/** Whether the backtick that closes a claim is at `at`. @param {HTMLTextAreaElement} box @param {number} at */
const closesAt = (box, at) => box.value[at] === "`" && hasOpenBacktick(box.value.slice(at).split(blankLine)[0]);

/** Where the name that goes on at `at` ends. @param {HTMLTextAreaElement} box @param {number} at */
const endOfName = (box, at) => at + (box.value.slice(at).match(/^\w*(\.\w+)*/)?.[0].length ?? 0);

/**
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
function replace(box, text, start, end) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  // Unlike setRangeText, this can be undone.
  document.execCommand("insertText", false, text);
}

/**
 * Puts a name between backticks: in a blank (`___`) if there is one, or else at the caret.
 * @param {HTMLTextAreaElement} box
 * @param {string} name
 */
function insertName(box, name) {
  let { selectionStart: start, selectionEnd: end } = box;
  // A selected name or number is replaced. Anything longer is the reader's writing, and stays.
  if (/[\s`]/.test(box.value.slice(start, end))) start = end;
  const blanks = [...box.value.matchAll(/_{3,}/g)];
  const touched = blanks.find(({ index, 0: run }) => index <= start && end <= index + run.length);
  const blank = touched ?? (start === end ? blanks[0] : undefined);
  if (blank) [start, end] = [blank.index, blank.index + blank[0].length];
  else if (start === end && /[\w.]/.test(box.value.charAt(start - 1))) start = end = endOfName(box, start);

  // Spaces keep it apart from its neighbours. Two backticks that touched would join two claims.
  const inside = inCode(box, start);
  const before = (inside ? /[^\s`(]/ : /[^\s(]/).test(box.value.charAt(start - 1)) ? " " : "";
  const after = (inside ? /\w/ : /[\w`]/).test(box.value.charAt(end)) ? " " : "";
  const quote = inside ? "" : "`";
  replace(box, before + quote + name + quote + after, start, end);
  const caret = start + (before + quote + name).length;
  box.setSelectionRange(caret, caret);
}

/** @param {HTMLElement} box */
function isInView(box) {
  const { top, bottom } = box.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * Makes a click on a cell insert its name, but never into an answer that the reader has left alone.
 * @param {string} panels Selects the elements that each hold one box, and perhaps cells of its own.
 */
export function insertClickedNames(panels) {
  /** The panel whose box the reader has entered, until they turn to something outside it. @type {Element | null} */
  let current = null;
  for (const type of ["focusin", "click", "input"]) {
    document.addEventListener(type, (event) => {
      const panel = targetOf(event, panels);
      if (event.target instanceof HTMLTextAreaElement) current = panel;
      else if (panel !== current && !targetOf(event, "[data-name]")) current = null;
    });
  }
  document.addEventListener("click", (event) => {
    const cell = targetOf(event, "[data-name]");
    // A double click or a drag selects the number, to copy it.
    const selection = getSelection();
    if (!cell?.dataset.name || event.detail > 1) return;
    if (selection?.type === "Range" && cell.contains(selection.anchorNode)) return;

    const own = cell.closest(panels);
    const box = (own ?? current)?.querySelector("textarea");
    if (!box) return;
    const isUnfinished = !box.value.trim() || box.value.includes("___");
    if (own ? own === current || isUnfinished : isInView(box)) insertName(box, cell.dataset.name);
  });
}

/** Typing a closing backtick that is already there steps over it. @param {HTMLTextAreaElement} box */
function stepOverBackticks(box) {
  box.addEventListener("beforeinput", (event) => {
    const { selectionStart: at, selectionEnd: end } = box;
    if (event.data !== "`" || !event.cancelable || at !== end || !inCode(box, at) || !closesAt(box, at)) return;
    event.preventDefault();
    box.setSelectionRange(at + 1, at + 1);
  });
  // On keyboards where the backtick is a dead key, it arrives as a composition, which cannot be cancelled.
  box.addEventListener("compositionend", ({ data }) => {
    setTimeout(() => {
      const at = box.selectionStart;
      const isJustTyped = data === "`" && box.value[at - 1] === data;
      if (isJustTyped && inCode(box, at - 1) && closesAt(box, at)) replace(box, "`", at - 1, at + 1);
    });
  });
}

/** @param {HTMLTextAreaElement} box @param {string[]} names Those that a claim may use. */
export function helpTyping(box, names) {
  completeNames(box, names);
  stepOverBackticks(box);
}

/**
 * Offers names that complete the word at the caret.
 * @param {HTMLTextAreaElement} box
 * @param {string[]} names
 */
function completeNames(box, names) {
  const list = element("div", { id: `${box.id}-names`, className: "completions", role: "listbox", ariaLabel: "Names" });
  box.after(list);
  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-controls", list.id);

  /** @type {string[]} */
  let offered = [];
  let chosen = 0;
  const word = () => box.value.slice(0, box.selectionStart).slice(-60).match(/[\w.]*$/)?.[0] ?? "";

  /** @param {string[]} choices @param {number} [index] */
  function offer(choices, index = 0) {
    [offered, chosen] = [choices, index];
    list.hidden = !choices.length;
    list.replaceChildren(...choices.map(option));
    if (choices.length) box.setAttribute("aria-activedescendant", `${list.id}-${index}`);
    else box.removeAttribute("aria-activedescendant");
  }

  /** @param {string} name */
  function accept(name) {
    replace(box, name, box.selectionStart - word().length, endOfName(box, box.selectionEnd));
    offer([]);
  }

  /** @param {string} name @param {number} i */
  function option(name, i) {
    const item = element("span", { id: `${list.id}-${i}`, role: "option", ariaSelected: String(i === chosen) }, name);
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      accept(name);
    });
    return item;
  }

  box.addEventListener("input", () => {
    const typed = word().toLowerCase();
    const wanted = /^[a-z]/.test(typed) && inCode(box, box.selectionStart) && !names.includes(typed);
    const fits = (/** @type {string} */ name) => name.startsWith(typed) || name.includes(`.${typed}`);
    offer(wanted ? names.filter(fits).slice(0, 8) : []);
  });
  box.addEventListener("keydown", (event) => {
    // While text is being composed, the arrows, Tab and Enter belong to the input method.
    if (!offered.length || event.isComposing) return;
    if (event.shiftKey) return offer([]);
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (step !== undefined) offer(offered, (chosen + step) % offered.length);
    else if (event.key === "Tab" || event.key === "Enter") accept(offered[chosen]);
    else return offer([]);
    event.preventDefault();
  });
  for (const type of ["blur", "click"]) box.addEventListener(type, () => offer([]));
  offer([]);
}
