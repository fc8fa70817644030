// Lets the instructor change marks in the report. A page on disk cannot write a file, so the changes
// wait in the browser's storage until they are downloaded as a whole overrides file and graded.

/**
 * @typedef {{student: string, lab: string, question: string, score: number, reason: string}} Override
 * @typedef {{id: string, ask: string, score: number, max: number}} Mark A question, or a sheet that has none.
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {{work: string, students: string[], labs: string[], blank: string, text: string, applied: Override[]}} */
const file = JSON.parse(byId("overrides").textContent ?? "");

// Each sheet is an item of its own, so that two tabs do not write over each other.
const prefix = `cuwhy-overrides:${location.pathname} ${file.work}:`;
/** @param {{student: string, lab: string}} sheet */
const keyOf = ({ student, lab }) => `${prefix}${lab}/${student}`;
const sheets = new Set(file.students.flatMap((student) => file.labs.map((lab) => keyOf({ student, lab }))));
const applied = Map.groupBy(file.applied, keyOf);

/** All the overrides that a changed sheet is to have. @type {Map<string, Override[]>} */
const pending = new Map();
let unsaved = false;

/** @param {Override} override */
function toml({ student, lab, question, score, reason }) {
  // TOML quotes a string as JSON does, but for these.
  const quoted = (/** @type {string} */ text) => JSON.stringify(text.toWellFormed()).replaceAll("\x7f", "\\u007f");
  const lines = [`student = ${quoted(student)}`, `lab = ${quoted(lab)}`];
  if (question) lines.push(`question = ${quoted(question)}`);
  return ["[[override]]", ...lines, `score = ${score}`, `reason = ${quoted(reason)}`, ""].join("\n");
}

/** What is replaced stays as a comment, so nothing that the instructor wrote is lost. */
function overridesFile() {
  const commented = (/** @type {string} */ text) => text.replace(/^(?=[ \t]*[^#\s])/gm, "# ");
  const added = [...pending.values()].flat();
  const [head, ...entries] = file.text.split(/^(?=[ \t]*\[\[)/m);
  const isKept = (/** @type {Override} */ override) => !pending.has(keyOf(override));
  // Nothing can follow an inline list of overrides, so that kind of file is written anew.
  if (entries.length !== file.applied.length || /^\s*["']?override["']?\s*=/m.test(head))
    return [file.blank, commented(file.text), ...[...file.applied.filter(isKept), ...added].map(toml)].join("\n");
  const kept = entries.map((entry, i) => (isKept(file.applied[i]) ? entry : commented(entry)));
  return [`${(head + kept.join("")).trimEnd()}\n`, ...added.map(toml)].join("\n");
}

/** @param {string} key @param {Override[]} overrides */
const isApplied = (key, overrides) => overrides.map(toml).join() === (applied.get(key) ?? []).map(toml).join();

/** @param {string} key @param {Override[]} [overrides] With none, the sheet goes back to what the file has. */
function change(key, overrides) {
  if (overrides && !isApplied(key, overrides)) pending.set(key, overrides);
  else pending.delete(key);
  try {
    if (pending.has(key)) localStorage.setItem(key, JSON.stringify(overrides));
    else localStorage.removeItem(key);
  } catch {
    unsaved = true;
  }
}

/** Whether the class has been graded with other overrides, and that report opened, since this one was. */
function isOutOfDate() {
  try {
    return (localStorage.getItem(prefix) ?? file.text) !== file.text;
  } catch {
    return false;
  }
}

/** @param {boolean} [opening] Only then is anything written, since another tab may be ahead of this one. */
function catchUp(opening = false) {
  if (unsaved) return;
  try {
    if (opening) localStorage.setItem(prefix, file.text);
    const keys = Object.keys(localStorage).filter((key) => sheets.has(key));
    pending.clear();
    for (const key of keys.sort()) {
      const overrides = JSON.parse(localStorage[key]);
      if (!isApplied(key, overrides)) pending.set(key, overrides);
      else if (opening) localStorage.removeItem(key);
    }
  } catch {
    // With storage blocked there is nothing to take in, and the first change says so.
  }
}

/** One for each sheet that is laid out. @type {(() => void)[]} */
const redraws = [];

function redraw() {
  byId("pending").hidden = !pending.size;
  byId("unsaved").hidden = !unsaved;
  byId("pending-count").textContent = `${pending.size} changed ${pending.size === 1 ? "sheet" : "sheets"} to apply`;
  for (const link of byId("attention").querySelectorAll("a")) {
    const student = file.students[parseInt(link.hash.slice(2))];
    const labs = link.closest("li")?.dataset.labs?.split(" ");
    link.parentElement?.querySelector(".tag")?.remove();
    if (labs?.every((lab) => pending.get(keyOf({ student, lab }))?.length))
      link.after(make("span", { className: "tag graded" }, "settled"));
  }
  for (const each of redraws) each();
}

/**
 * The overrides that give a sheet these scores.
 * @param {{student: string, lab: string}} sheet
 * @param {Mark[]} marks As the report shows them.
 * @param {number[]} scores
 * @param {string} reason
 * @param {boolean} held
 * @returns {Override[]}
 */
function overridesFor(sheet, marks, scores, reason, held) {
  const before = applied.get(keyOf(sheet)) ?? [];
  const whole = before.find(({ question }) => !question);
  if (!marks[0].id || marks.every(({ score }, i) => score === scores[i]))
    return [{ ...sheet, question: "", score: scores.reduce((a, b) => a + b), reason }];
  return marks.flatMap(({ id: question, score, max }, i) => {
    if (score !== scores[i]) return [{ ...sheet, question, score: scores[i], reason }];
    const own = before.filter((override) => override.question === question);
    // A held sheet is settled only once each question that is short of full marks has an override.
    const stands = { ...sheet, question, score, reason: whole?.reason ?? "The mark stands." };
    return !own.length && (whole || (held && score < max)) ? [stands] : own;
  });
}

/** @param {HTMLElement} section @returns {Mark[]} */
function marksIn(section) {
  const marks = [...section.querySelectorAll("article")].map((question) => ({
    id: question.dataset.id ?? "",
    ask: question.querySelector(".ask")?.textContent ?? "",
    score: Number(question.dataset.score),
    max: Number(question.dataset.max),
  }));
  return marks.length ? marks : [{ id: "", ask: "The whole sheet", score: 0, max: Number(section.dataset.max) }];
}

/** @param {HTMLElement} section @param {{student: string, lab: string}} sheet */
function offerOverride(section, sheet) {
  const key = keyOf(sheet);
  const held = "held" in section.dataset;
  const marks = marksIn(section);
  const holder = section.appendChild(make("div", { className: "overriding" }));

  /** @param {string} words @param {() => void} onclick */
  const button = (words, onclick) => make("button", { type: "button", className: "plain", onclick }, words);

  /** @param {Override[]} [overrides] */
  function close(overrides) {
    change(key, overrides);
    holder.replaceChildren();
    redraw();
    holder.querySelector("button")?.focus({ preventScroll: true });
  }

  function edit() {
    const current = pending.get(key) ?? applied.get(key) ?? [];
    const points = marks.map(({ id, score, max }) => {
      const chosen = current.find(({ question }) => question === id)?.score ?? score;
      return make("select", {}, ...Array.from({ length: max + 1 }, (_, n) => new Option(`${n}`, `${n}`, false, n === chosen)));
    });
    const changed = pending.get(key)?.find(({ question, score }) => marks.find(({ id }) => id === question)?.score !== score);
    const reason = make("input", { type: "text", required: true, pattern: ".*\\S.*", value: changed?.reason ?? "" });
    const form = make(
      "form",
      {},
      ...marks.map(({ ask, max }, i) => make("label", {}, points[i], ` of ${max}: ${ask}`)),
      make("label", {}, "Your reason, which the student will see", reason),
      make("button", {}, "Save"),
      button("Cancel", () => close(pending.get(key))),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const scores = points.map(({ value }) => Number(value));
      close(overridesFor(sheet, marks, scores, reason.value.trim(), held));
    });
    holder.replaceChildren(form);
    points[0].focus({ preventScroll: true });
    form.scrollIntoView({ block: "nearest" });
  }

  /** @param {Override[]} overrides */
  function describe(overrides) {
    const each = overrides.map(({ question, score, reason }) => {
      const number = marks.findIndex(({ id }) => id === question) + 1;
      return `${question ? `Question ${number}` : "The sheet"} gets ${score}: “${reason}”`;
    });
    const words = each.join(" ") || "Its overrides will be removed.";
    return make("p", {}, make("span", { className: "tag graded" }, "to apply"), ` ${words}`);
  }

  let drawn = "";
  redraws.push(() => {
    const overrides = pending.get(key);
    // Neither a form nor a button under the pointer is replaced without need.
    if (holder.querySelector("form") || (holder.firstChild && drawn === JSON.stringify([overrides]))) return;
    drawn = JSON.stringify([overrides]);
    holder.replaceChildren(button(held && !overrides ? "Settle this sheet" : "Change the marks", edit));
    if (overrides) holder.prepend(describe(overrides));
    if (overrides) holder.append(button("Undo", () => close()));
    else if (applied.has(key)) holder.append(button("Remove the override", () => close([])));
  });
  redraws.at(-1)?.();
}

document.addEventListener("laid-out", (event) => {
  const student = file.students[/** @type {CustomEvent<number>} */ (event).detail];
  /** @type {HTMLElement} */ (event.target)
    .querySelectorAll("section")
    .forEach((section, i) => offerOverride(section, { student, lab: file.labs[i] }));
});
byId("download").addEventListener("click", () => {
  if (isOutOfDate()) return location.reload();
  catchUp();
  const href = URL.createObjectURL(new Blob([overridesFile()], { type: "application/toml" }));
  make("a", { href, download: "overrides.toml" }).click();
});
for (const type of ["storage", "pageshow", "focus"]) {
  addEventListener(type, () => {
    // An old report would download the overrides of its own day.
    if (isOutOfDate()) return location.reload();
    catchUp();
    redraw();
  });
}
addEventListener("beforeunload", (event) => unsaved && pending.size > 0 && event.preventDefault());
catchUp(true);
redraw();

export {};
