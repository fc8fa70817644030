// Reaches what another page of the book has stored. Pages usually share one storage, but Firefox
// gives each file on disk its own. There the page is opened in a hidden frame, where relay.js answers.

import { element } from "../dom.js";

/**
 * @typedef {Record<string, string>} Items
 * @typedef {object} PageStorage
 * @property {(changes?: Items) => Promise<Items>} exchange Stores the changes, and gives all that is stored.
 * @property {() => void} close
 */

// Chromium gives pages on disk the origin "file://", and Firefox gives them none.
export const storageIsPerPage = location.protocol === "file:" && location.origin === "null";

const millisecondsToOpen = 20_000;
const refusal = "this browser's storage is full or blocked";

/** @type {PageStorage} */
export const ownStorage = {
  async exchange(changes = {}) {
    try {
      for (const [key, text] of Object.entries(changes)) localStorage.setItem(key, text);
      return { ...localStorage };
    } catch (cause) {
      throw new Error(refusal, { cause });
    }
  },
  close() {},
};

/** @param {string} page Its path from the top of the book. @returns {PageStorage} */
export function storageOf(page) {
  const url = new URL(`${document.documentElement.dataset.content_root}${page}`, location.href);
  if (!storageIsPerPage || url.pathname === location.pathname) return ownStorage;

  const frame = element("iframe", { name: "cuwhy-storage", src: url.href, hidden: true });
  const ready = new Promise((resolve, reject) => {
    window.addEventListener("message", ({ source }) => source === frame.contentWindow && resolve(source));
    setTimeout(reject, millisecondsToOpen, new Error(`${page} did not open`));
  });
  document.body.append(frame);
  return {
    async exchange(changes = {}) {
      const { port1, port2 } = new MessageChannel();
      (await ready).postMessage(changes, "*", [port2]);
      const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
      port1.close();
      if (data.error) throw new Error(refusal, { cause: data.error });
      return data.items;
    },
    close: () => frame.remove(),
  };
}
