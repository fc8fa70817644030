// Finds a student's sheets among those that handout_page.cpp stored in the page, and hands them to
// the editor, book/scripts/handout.js, if the page has it.

/**
 * @typedef {object} Entry One student. Its numbers are places in the list of pieces.
 * @property {Record<string, string[] | undefined>} keys For the hash of each way to type their id,
 *   the last byte of the hash of each word of their name.
 * @property {number[]} text
 * @property {{lab: number, code: string, exhibit: number, questions: [number, number][]}[]} sheets
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const typedIn = (id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim().normalize();

/** @type {{letters: string, pieces: any[], students: Entry[]}} */
const { letters, pieces, students } = JSON.parse(byId("data").textContent ?? "");
const { salt } = byId("ask").dataset;
const changed = new Map([...letters.matchAll(/(.)(.)/gu)].map(([, from, to]) => [from, to]));

/** Applies the table of letters that `id_key` in ids.cpp changes, so that the rule stays there. @param {string} id */
const asCompared = (id) => [...id].map((letter) => changed.get(letter) ?? letter).join("");

/** FNV-1a, as `page_hash` in handout_page.cpp computes it. @param {string} text */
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
  const link = /** @type {HTMLAnchorElement} */ (byId("blank"));
  link.href = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
  link.download = name;
  link.textContent = `Download ${name}`;
  byId("preview").textContent = text;
  byId("plain").hidden = false;
}

/** @param {string} id */
async function openSheets(id) {
  const entry = entryOf(id);
  if (!entry) return;
  withSession((storage) => storage.setItem(sessionKey, id));
  byId("ask").hidden = byId("confirm").hidden = true;
  byId("whose").textContent = `These sheets are for ${id} alone.`;
  byId("found").hidden = false;
  byId("found").focus({ preventScroll: true });

  // The page holds no ids, so the typed one goes into each sheet's label, less what would end the label.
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
    if (editor) return await editor(byId("sheets"), { sheets, blank, fileName: fileNameOf(id) });
  } catch (error) {
    byId("sheets").replaceChildren();
    byId("lack").textContent = `The editor did not start in this browser (${error}).`;
  }
  offerBlank(fileNameOf(id), blank);
}

byId("ask").addEventListener("input", () => (byId("confirm").hidden = true));
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const id = typedIn("id");
  byId("unknown").hidden = Boolean(entryOf(id));
  byId("confirm").hidden = !entryOf(id);
  byId("wanted").textContent = nameChecks(id).length ? "Your family name" : "Your id once more";
  byId("mismatch").textContent = "";
  byId("proof").focus();
});
byId("confirm").addEventListener("submit", (event) => {
  event.preventDefault();
  const [id, proof] = [typedIn("id"), typedIn("proof")];
  if (entryOf(proof) === entryOf(id) || isNameOf(id, proof)) return openSheets(id);
  byId("mismatch").textContent = nameChecks(id).length
    ? `Your course lists another name for ${id}. Check that id. If it is yours, type it here in place of your name.`
    : "The two ids differ. Check them both.";
});
byId("leave").addEventListener("click", () => {
  withSession((storage) => storage.removeItem(sessionKey));
  location.reload();
});
const remembered = withSession((storage) => storage.getItem(sessionKey));
if (remembered) openSheets(remembered);

export {};
