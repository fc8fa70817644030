// Finds a student's blank sheets among those stored in the page. handout.cpp writes them.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const linesOf = (id) => (element(id).textContent ?? "").split("\n");

/**
 * @param {string} id
 * @returns {string} What `page_key` gives for it.
 */
function keyOf(id) {
  const pairs = [...linesOf("letters")[0].matchAll(/(.)(.)/gu)];
  const changed = new Map(pairs.map(([, from, to]) => [from, to]));
  const plain = [...id].map((letter) => changed.get(letter) ?? letter).join("");
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(plain + element("ask").dataset.salt)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return (hash >> 16n).toString(16);
}

/** @param {string} id */
function show(id) {
  const key = keyOf(id);
  const entry = linesOf("index")
    .map((line) => line.split(" "))
    .find((words) => words[0].split(",").includes(key));
  element("unknown").hidden = entry !== undefined;
  element("found").hidden = entry === undefined;
  if (entry === undefined) return;

  const lines = linesOf("lines");
  const name = id.replace(/[\s/,;*`]/g, "_");
  const text = entry
    .slice(1)
    .map((number) => lines[Number(number)].replace("student YOUR-ID/", () => `student ${name}/`))
    .join("\n");
  const link = /** @type {HTMLAnchorElement} */ (element("download"));
  link.href = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
  link.download = `${id}.md`;
  link.textContent = `Download ${link.download}`;
  element("whose").textContent = `This worksheet is for ${id} alone.`;
  element("preview").textContent = text;
}

element("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  show(/** @type {HTMLInputElement} */ (element("id")).value.trim().normalize());
});
