// Files that a reader loads into a page, or saves from it.

import { reason } from "./dom.js";

// Twice the largest file that the checker takes, since UTF-16 doubles a file.
const maxMebibytes = 32;

/**
 * Decodes a file as editors save one: UTF-16 with its byte order mark, UTF-8, or Windows-1252.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  if (file.size > maxMebibytes * 2 ** 20) throw new Error(`it is larger than the limit of ${maxMebibytes} MiB`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // A FileReader obeys a byte order mark before the encoding that it is given.
    const reader = new FileReader();
    reader.readAsText(new Blob([bytes]), "windows-1252");
    await new Promise((resolve) => (reader.onloadend = resolve));
    return String(reader.result);
  }
}

/**
 * Hands the text of each chosen file to `use`, and shows what that returns or throws.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} message
 * @param {(text: string, name: string) => string | Promise<string>} use
 */
export function onFile(input, message, use) {
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      message.textContent = await use(await textOf(file), file.name);
      message.classList.remove("bad");
    } catch (error) {
      message.textContent = `${file.name} was not loaded: ${reason(error)}. Nothing here has changed.`;
      message.classList.add("bad");
    }
    // So that choosing the same file again counts as a change.
    input.value = "";
  });
}

/** @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
}
