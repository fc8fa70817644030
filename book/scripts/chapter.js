// Starts the interactive parts of a chapter.

import { explore } from "./chapter/explore.js";
import { predict } from "./chapter/predict.js";
import { enableCells, explainNames } from "./chapter/values.js";
import { worksheet } from "./chapter/worksheet.js";
import { openCore } from "./core.js";
import { one, reason } from "./dom.js";
import { openStore } from "./saving/store.js";

const files = JSON.parse(one(document, "#lab-files").textContent);
const store = openStore(files.lab);

async function start() {
  const core = await openCore(files);
  enableCells(document);
  explainNames(core.lab);
  worksheet(one(document, ".worksheet"), core, store);
  explore(one(document, ".explore"), core);
  document.body.dataset.ready = "";
}

document.body.classList.add("scripted");
predict(one(document, ".predict"), store);
start().catch((error) => {
  one(document, ".worksheet > .message").textContent =
    `The checker did not start (${reason(error)}). It needs a browser from 2024 or later. Your saved answers are untouched.`;
});
