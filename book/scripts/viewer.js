// Shows files from `cuwhy profile -o`. The C++ core makes all the HTML, and escapes the files' text.

import { connect } from "./core.js";
import { all, find, one } from "./dom.js";
import { download, onFile } from "./files.js";

async function start() {
  const call = await connect();
  const viewer = one(document, ".viewer");

  /** @param {number} slot @param {string} name @param {string} file */
  function open(slot, name, file) {
    /** @type {Record<string, string>} */
    const { comparison, ...parts } = call("view_profile", { slot, name }, file);
    const pane = all(viewer, ".profile")[slot];
    for (const [part, html] of Object.entries(parts)) one(pane, `[data-part=${part}]`).innerHTML = html;
    one(pane, "summary code").textContent = name;
    pane.hidden = false;
    one(viewer, ".comparison").innerHTML = comparison;
    return `Showing ${name}.`;
  }

  const message = one(viewer, ".message");
  all(viewer, ".profile").forEach((pane, slot) => {
    const input = find(viewer, `input[name="${slot}"]`, HTMLInputElement);
    onFile(input, message, (text, name) => open(slot, name, text));
    one(pane, ".close").addEventListener("click", () => {
      call("close_profile", { slot });
      pane.hidden = true;
      one(viewer, ".comparison").replaceChildren();
      message.textContent = `Closed ${one(pane, "summary code").textContent}.`;
      message.classList.remove("bad");
      input.focus();
    });
    one(pane, ".perfetto").addEventListener("click", () =>
      download("timeline.json", call("export_perfetto", { slot }), "application/json"),
    );
  });
  one(viewer, "button.example").addEventListener("click", () => {
    /** @type {[string, string][]} */
    const examples = JSON.parse(one(viewer, "#examples").textContent);
    examples.forEach(([name, file], slot) => (message.textContent = open(slot, name, file)));
  });
  document.body.classList.add("scripted");
}

start().catch((error) => {
  one(document, ".viewer .message").textContent = `The viewer did not start (${error}).`;
});
