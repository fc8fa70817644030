// Finds a student's sheets among those that handout_page.cpp stored in the page, and hands them to
// the editor, book/scripts/handout.js, if the page has it.

/**
 * @typedef {object} Entry One student. Its numbers are places in the list of pieces.
 * @property {Record<string, string[] | undefined>} keys For the hash of each id, the checks of their name.
 * @property {number[]} text
 * @property {{lab: number, code: string, exhibit: number, questions: [number, number][]}[]} sheets
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const typedIn = (id) => /** @type {HTMLInputElement} */ (element(id)).value.trim().normalize();

/** @type {{letters: string, pieces: any[], students: Entry[]}} */
const { letters, pieces, students } = JSON.parse(element("data").textContent ?? "");
const { salt } = element("ask").dataset;
const changed = new Map([...letters.matchAll(/(.)(.)/gu)].map(([, from, to]) => [from, to]));

/** As `id_key` gives it. @param {string} id */
const asCompared = (id) => [...id].map((letter) => changed.get(letter) ?? letter).join("");

/** As `page_hash` gives it. @param {string} text */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(asCompared(text) + salt)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return (hash >> 16n).toString(16).padStart(12, "0");
}

/** @param {string} id */
function entryOf(id) {
  const key = hashOf(id);
  return students.find(({ keys }) => keys[key]);
}

/** @param {string} id */
const nameChecks = (id) => entryOf(id)?.keys[hashOf(id)] ?? [];

/** @param {string} id @param {string} name */
function isNameOf(id, name) {
  const plain = name.normalize("NFD").replace(/[\p{M}'’]/gu, "").normalize();
  const words = plain.split(/[ ,.()-]/).filter(Boolean);
  return words.length > 0 && words.every((word) => nameChecks(id).includes(hashOf(`${word} ${id}`).slice(10)));
}

/** Browsers change some characters of a file's name. `cuwhy grade` knows this way to spell them. @param {string} id */
const fileNameOf = (id) => `${/^\.|[/\\:*?"<>|~%]/.test(id) ? id.replace(/[^\w@.-]/g, "_") : id}.md`;

/** Keeps the id in this tab alone, so that a reload does not ask for it. @param {(storage: Storage) => any} use */
function withSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
const sessionKey = `cuwhy-handout:${salt}`;

/** @param {string} name @param {string} text */
function offerBlank(name, text) {
  const link = /** @type {HTMLAnchorElement} */ (element("blank"));
  link.href = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
  link.download = name;
  link.textContent = `Download ${name}`;
  element("preview").textContent = text;
  element("plain").hidden = false;
}

/** @param {string} id */
async function openSheets(id) {
  const entry = entryOf(id);
  if (!entry) return;
  withSession((storage) => storage.setItem(sessionKey, id));
  element("ask").hidden = element("confirm").hidden = true;
  element("whose").textContent = `These sheets are for ${id} alone.`;
  element("found").hidden = false;
  element("found").focus({ preventScroll: true });

  const label = `student ${id.replace(/[\s/,;*`]/g, "_")}/`;
  const blank = entry.text.map((number) => pieces[number].replace("student YOUR-ID/", () => label)).join("");
  const sheets = entry.sheets.map(({ lab, code, exhibit, questions }) => ({
    ...pieces[lab],
    code,
    exhibit: pieces[exhibit],
    questions: questions.map(([question, own]) => ({ ...pieces[question], exhibit: pieces[own] })),
  }));
  const editor = Reflect.get(window, "cuwhyEditor");
  try {
    if (editor) return await editor(element("sheets"), { sheets, blank, fileName: fileNameOf(id) });
  } catch (error) {
    element("sheets").replaceChildren();
    element("lack").textContent = `The editor did not start in this browser (${error}).`;
  }
  offerBlank(fileNameOf(id), blank);
}

element("ask").addEventListener("input", () => (element("confirm").hidden = true));
element("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const id = typedIn("id");
  element("unknown").hidden = Boolean(entryOf(id));
  element("confirm").hidden = !entryOf(id);
  element("wanted").textContent = nameChecks(id).length ? "Your family name" : "Your id once more";
  element("mismatch").textContent = "";
  element("proof").focus();
});
element("confirm").addEventListener("submit", (event) => {
  event.preventDefault();
  const [id, proof] = [typedIn("id"), typedIn("proof")];
  if (entryOf(proof) === entryOf(id) || isNameOf(id, proof)) return openSheets(id);
  element("mismatch").textContent = nameChecks(id).length
    ? `Your course lists another name for ${id}. Check that id. If it is yours, type it here in place of your name.`
    : "The two ids differ. Check them both.";
});
element("leave").addEventListener("click", () => {
  withSession((storage) => storage.removeItem(sessionKey));
  location.reload();
});
const remembered = withSession((storage) => storage.getItem(sessionKey));
if (remembered) openSheets(remembered);

export {};
