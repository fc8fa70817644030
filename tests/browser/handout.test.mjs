// A student with only the handout page: from finding their sheets to a file that earns full marks.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, choose, downloadWith, launch, run, scratch, secondTab, source, until, words } from "./book.mjs";
import { argumentFrom, assertSound, newClass, phone, student, trueCause } from "./class.mjs";

const browser = await launch();
after(() => browser.close());

const page = "handout/handout.html";
const week = newClass(["pool-rows", "row-or-column"]);
const box = "#q1-1 textarea";
const ready = (tab) => tab.waitForFunction(() => "ready" in document.body.dataset);
const holds = (tab, text) => until(text, async () => (await tab.inputValue(box)) === text);

async function sign(tab, id, proof) {
  await tab.fill("#id", id);
  await tab.click("#ask button");
  await tab.fill("#proof", proof);
  await tab.click("#confirm button");
}

async function opened(t, id, proof, { of = week, ...options } = {}) {
  const tab = await of.open(t, browser, page, options);
  await sign(tab, id, proof);
  await ready(tab);
  return tab;
}

/** Downloads the file, and puts it among the hand-ins under the name that the page gave it. */
async function handIn(tab, of = week) {
  await tab.evaluate(() => {
    const { click } = HTMLElement.prototype;
    HTMLAnchorElement.prototype.click = function () {
      window.fileName = this.download;
      click.call(this);
    };
  });
  const text = readFileSync(await downloadWith(tab, "#hand-in .download"), "utf8");
  of.write(`in/${await tab.evaluate(() => window.fileName)}`, text);
  return text;
}

/** Answers a pool from its table, and a chapter as its solution does. */
async function answerAll(tab, of, id) {
  const solution = run("cuwhy", "check", join(source, "solutions/row-or-column.md"), "--json").sheets[0].questions;
  for (const [i, sheet] of of.shownTo(id).entries()) {
    for (const [j, shown] of sheet.entries()) {
      const panel = tab.locator(`#q${i + 1}-${j + 1}`);
      const blank = await panel.locator("textarea").inputValue();
      if (shown.true_cause) await panel.getByText(trueCause(shown).replaceAll("`", ""), { exact: true }).click();
      const text = shown.measured ? blank.replace("___", shown.measured) : i ? solution[j].text : argumentFrom(shown);
      await panel.locator("textarea").fill(text);
    }
  }
  assert.equal(await words(tab, "#hand-in .summary"), "Every question has an answer that can be read.");
}

for (const [screen, id, typed, name, options] of [
  ["a desk", "ada", " Countess@Example.edu ", "byron", {}],
  ["a phone", "0042", "42", "O’Neil", phone],
]) {
  test(`a student at ${screen} earns full marks with the page alone`, async (t) => {
    const tab = await opened(t, typed, name, options);
    assert.match(await words(tab, "#q1-2 .listing"), /__global__/);
    assert.match(await words(tab, "#example"), /`slow\.loads == fast\.loads`/);
    await answerAll(tab, week, id);
    await handIn(tab);
    const { score, max_score, notes } = student(week.grade(), id);
    assert.deepEqual([score, notes], [max_score, []]);
    await assertSound(tab);
  });
}

test("the sheets of a format 1 assignment work too", async (t) => {
  const of = newClass(["pool-rows", "row-or-column"], { format: 1 });
  const tab = await opened(t, "JOSÉ", "josé", { of });
  assert.match(await handIn(tab, of), /^cuwhy worksheet 1, /m);
  assert.equal(await words(tab, "#hand-in .summary"), "Not answered: 1.1 2.1 2.2 2.3");
  await answerAll(tab, of, "josé");
  await handIn(tab, of);
  assert.equal(student(of.grade(), "josé").score, 9);
});

test("a sheet of the first release can be loaded, and keeps its mark", async (t) => {
  const stored = (name) => readFileSync(join(source, "tests/classroom/format-1", name), "utf8");
  const of = newClass(["pool-instructions"], { format: 1, secret: stored("assignment.toml").match(/secret = "(.*)"/)[1] });
  const tab = await opened(t, "ada", "Byron", { of });
  assert.match(await choose(tab, "#hand-in", stored("ada.md")), /Answers loaded: 1/);
  await handIn(tab, of);
  assert.equal(student(of.grade(), "ada").score, 3);
});

test("a slip in the id opens no sheets", async (t) => {
  const tab = await week.open(t, browser, page);
  await tab.fill("#id", "adda");
  await tab.click("#ask button");
  assert.match(await words(tab, "#unknown"), /No worksheet/);
  await sign(tab, "0043", "O'Neil");
  assert.match(await words(tab, "#mismatch"), /another name for 0043/);
  assert.ok(await tab.locator("#found").isHidden());
  await sign(tab, "0042", "zoe");
  assert.match(await words(tab, "#whose"), /0042/);
});

test("a family name is known in plain letters, and where no space follows it", async (t) => {
  const of = newClass(["pool-rows"], { roster: "id,name\n1,Lech Wałęsa\n2,王小明\n3,김민준\n" });
  for (const [id, name] of [["1", "Walesa"], ["2", "王"], ["3", "김"]]) {
    const tab = await opened(t, id, name, { of });
    assert.match(await words(tab, "#sheets"), /On a shared computer, download and erase them/);
  }
});

test("the page says what cannot be read, and reads a wrong answer as it does a right one", async (t) => {
  const tab = await opened(t, "grace", "Hopper");
  await tab.click('#q1-1 [data-name="after.rows"]');
  await tab.keyboard.type(" > before.cop");
  await tab.keyboard.press("Tab");
  assert.equal(await tab.inputValue(box), "`after.rows > before.copies`");
  assert.match(await words(tab, "#q1-1 .feedback"), /No cause is ticked/);

  const seen = new Set();
  for (const [i, sign] of [">", "<", ">", "<"].entries()) {
    await tab.locator("#q1-1 input").nth(i).check();
    await tab.fill(box, `\`after.rows ${sign} before.rows\``);
    seen.add((await tab.innerHTML("#q1-1 .feedback")).replace("&lt;", "&gt;") + (await words(tab, "#q1-1 .score")));
  }
  assert.equal(seen.size, 1);

  const slips = [
    ["#q1-1", "`after.row > before.rows`", /Did you mean after\.rows/],
    ["#q1-1", "It is plain to see.", /no claim yet/],
    ["#q1-1", "after.rows is twice before.rows", /cannot be read/],
    ["#q1-2", "quite a lot", /No number can be read/],
    ["#q2-3", "lots", /no formula yet/],
  ];
  for (const [panel, text, said] of slips) {
    await tab.fill(`${panel} textarea`, text);
    assert.match(await words(tab, `${panel} .feedback`), said);
  }
  assert.match(await words(tab, "#hand-in .summary"), /To mend: 1\.1 1\.2 2\.3\s+Not answered: 1\.3/);
  await tab.fill(box, "cuwhy worksheet 2, lab pool-rows, recording h100");
  assert.match(await words(tab, "#hand-in .summary"), /Your file cannot be read/);
  assert.deepEqual(tab.faults, []);
});

test("work outlasts a reload, a second tab and Back, and is not shown to the next student", async (t) => {
  const tab = await opened(t, "grace", "Hopper");
  await tab.locator("#q1-1 input").nth(2).check();
  await tab.fill(box, "first");
  await tab.reload();
  await ready(tab);
  await holds(tab, "first");
  assert.ok(await tab.locator("#q1-1 input").nth(2).isChecked());

  await tab.goto(`${tab.site}blank/report.html`);
  const other = await secondTab(tab);
  await other.goto(tab.site + page);
  await sign(other, "GRACE", "grace");
  await ready(other);
  await holds(other, "first");
  await other.fill(box, "second");
  await tab.bringToFront();
  await tab.evaluate(() => void setTimeout(() => history.back()));
  await until("the way back", () => tab.evaluate(() => document.querySelector("textarea")?.value === "second").catch(() => false));
  await tab.evaluate(() => document.querySelector("textarea").focus());
  await tab.keyboard.press("End");
  await tab.keyboard.type("!");
  await holds(other, "second!");

  await Promise.all([other.waitForEvent("load"), other.click("#leave")]);
  await sign(other, "ada", "Byron");
  await ready(other);
  assert.equal(await other.inputValue(box), "");
});

test("a downloaded file carries the work to another browser, but not to a classmate", async (t) => {
  const tab = await opened(t, "0043", "Slater");
  assert.equal(await handIn(tab), week.read("handout/sheets/0043.md"));
  await answerAll(tab, week, "0043");
  const text = await handIn(tab);
  const elsewhere = await opened(t, "0043", "Søren Slater");
  await elsewhere.fill(box, "a start");
  assert.match(await choose(elsewhere, "#hand-in", week.read("handout/sheets/ada.md")), /another student/);
  assert.match(await choose(elsewhere, "#hand-in", `\uFEFF${text.replaceAll("\n", "\r\n")}`), /Answers loaded/);
  assert.equal(await handIn(elsewhere), text);
  assert.equal(await elsewhere.textContent("#q1-1 .earlier .sample"), "a start");

  await elsewhere.evaluate(() => (window.confirm = () => true));
  await Promise.all([elsewhere.waitForEvent("load"), elsewhere.click(".erase")]);
  assert.deepEqual(await elsewhere.evaluate(() => Object.keys(localStorage)), []);
});

test("a build without the book hands out the blank file, and says what it lacks", async (t) => {
  const root = mkdtempSync(join(scratch, "plain-"));
  cpSync(join(source, "labs/pool-rows"), join(root, "share/cuwhy/labs/pool-rows"), { recursive: true });
  cpSync(join(source, "labs/predict-rows"), join(root, "share/cuwhy/labs/predict-rows"), { recursive: true });
  cpSync(join(build, "bin/cuwhy"), join(root, "bin/cuwhy"));
  const plain = newClass(["pool-rows"], { cuwhy: join(root, "bin/cuwhy") });
  assert.match(plain.said, /built without the book/);

  const tab = await plain.open(t, browser, page, phone);
  await sign(tab, "ada", "Byron");
  assert.match(await words(tab, "#plain"), /without the editor/);
  assert.equal(readFileSync(await downloadWith(tab, "#blank"), "utf8"), plain.read("handout/sheets/ada.md"));
  await assertSound(tab);
});
