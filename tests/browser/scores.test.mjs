import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { inFirefox, launch, newTab, openChapter, run, scratch, source } from "./book.mjs";

const browser = await launch();
after(() => browser.close());
const tab = await newTab(browser);

const samples = run("sample-sheets", join(source, "tests/answers"), scratch);
const sheets = new Map(run("cuwhy", "check", "--json", scratch).sheets.map((sheet) => [sheet.file, sheet]));

// Several ticks come to a page only in an upload, which takes the names off the radio buttons.
function scoresInPage(answers) {
  return answers.map(({ question, ticked, text }) => {
    const panel = document.querySelector(`[data-question="${question}"]`);
    for (const radio of panel.querySelectorAll("input"))
      Object.assign(radio, { name: "", checked: ticked.includes(radio.value) });
    panel.querySelector("textarea").value = text;
    panel.dispatchEvent(new Event("input"));
    return Number(panel.querySelector(".score").textContent.match(/^(\d+) of/)?.[1] ?? 0);
  });
}

test("there are samples", () => assert.ok(samples.length > 300));

// Both browsers run the same WebAssembly, so a few chapters are enough in the second.
const chapters = [...Map.groupBy(samples, (sample) => sample.lab)].filter((_, i) => !inFirefox || i % 8 === 0);

for (const [lab, answers] of chapters) {
  test(`${lab}: the page and the command agree on every sample answer`, async () => {
    await openChapter(tab, lab);
    const scores = await tab.evaluate(scoresInPage, answers);
    for (const [i, sample] of answers.entries()) {
      const { score } = sheets.get(sample.file).questions.find(({ id }) => id === sample.question);
      assert.equal(scores[i], score, sample.text);
    }
  });
}
