// Filters the list of students, and lays out a student's sheets when their fold is opened.

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} text */
const unaccented = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");

/** @param {string} text */
const wordsOf = (text) => unaccented(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {string} text */
const asPhrase = (text) => unaccented(text).replace(/`/g, "").replace(/\s+/g, " ").trim();

/** @type {Record<string, string>} */
const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

/** What the student wrote, without the questions and verdicts around it. @param {string} html */
function writingIn(html) {
  const quoted = html.match(/<blockquote>.*?<\/blockquote>/gs)?.join(" ") ?? "";
  return asPhrase(quoted.replace(/<[^>]*>/g, "").replace(/&\w+;/g, (entity) => entities[entity]));
}

const students = [...field("students").querySelectorAll("details")].map((fold) => ({
  fold,
  html: () => fold.querySelector("noscript")?.textContent ?? "",
  who: wordsOf(fold.dataset.who ?? ""),
  statuses: wordsOf(fold.dataset.statuses ?? ""),
  /** @type {string | undefined} */
  writing: undefined,
}));
const statuses = ["graded", "missing", "unreadable", "unmeasured", "late", "override", "note", "alike"];

function filter() {
  const wanted = wordsOf(field("who").value);
  const phrase = asPhrase(field("words").value);
  for (const student of students) {
    // A status is not looked for inside names, or "late" would find Slater.
    const fits = (/** @type {string} */ word) =>
      [...student.statuses, ...student.who].some((own) => own === word) ||
      (!statuses.includes(word) &&
        (student.who.join("").includes(word) || student.statuses.some((own) => word.length > 3 && own.startsWith(word))));
    student.fold.hidden =
      !wanted.every(fits) || (phrase !== "" && !(student.writing ??= writingIn(student.html())).includes(phrase));
  }
  const shown = students.filter(({ fold }) => !fold.hidden).length;
  field("count").textContent = `Showing ${shown} of ${students.length}`;
}

/** @param {HTMLElement} words One answer, which names the template of what its question showed. */
function addWhatWasShown(words) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(`shown${words.dataset.shown}`));
  const shown = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  const ticked = words.dataset.ticked?.split(" ") ?? [];
  for (const cause of shown.querySelectorAll("li")) {
    const checked = ticked.includes(cause.dataset.cause ?? "");
    const ariaLabel = checked ? "Ticked" : "Not ticked";
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked, ariaLabel, tabIndex: -1 });
    box.addEventListener("click", (event) => event.preventDefault());
    cause.prepend(box);
  }
  words.prepend(...shown.querySelectorAll(".ticks"));
  words.after(shown);
}

/** @param {number} index */
function layOut(index) {
  const { fold, html } = students[index];
  if (fold.classList.contains("laid-out")) return;
  fold.classList.add("laid-out");
  fold.insertAdjacentHTML("beforeend", html());
  for (const words of fold.querySelectorAll("div")) if (words.dataset.shown) addWhatWasShown(words);
  fold.dispatchEvent(new CustomEvent("laid-out", { bubbles: true, detail: index }));
}

function openLinkedStudent() {
  const [, student, sheet] = location.hash.match(/^#s(\d+)(?:-(\d+))?$/) ?? [];
  const fold = students[Number(student)]?.fold;
  if (!fold) return;
  Object.assign(fold, { hidden: false, open: true });
  layOut(Number(student));
  ((Number(sheet) > 0 && fold.querySelectorAll("section")[Number(sheet)]) || fold).scrollIntoView();
}

// Opening a thousand students at once would take a minute, so each waits until it comes into view.
const inView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) layOut(Number(target.id.slice(1)));
  },
  { rootMargin: "50% 0px" },
);
for (const { fold } of students)
  fold.addEventListener("toggle", () => (fold.open ? inView.observe(fold) : inView.unobserve(fold)));
addEventListener("beforeprint", () => students.forEach(({ fold }, index) => fold.open && layOut(index)));
for (const id of ["who", "words"]) field(id).addEventListener("input", filter);
field("toggle").addEventListener("click", () => {
  const shown = students.filter(({ fold }) => !fold.hidden);
  const open = shown.some(({ fold }) => !fold.open);
  for (const { fold } of shown) fold.open = open;
});
addEventListener("hashchange", openLinkedStudent);
// A second click on the same link changes no hash.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) openLinkedStudent();
});
filter();
openLinkedStudent();

export {};
