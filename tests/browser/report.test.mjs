// The class report: finding a student, judging an answer, and changing a mark.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloadWith, launch, secondTab, words } from "./book.mjs";
import { argumentFrom, assertSound, newClass, phone, student, trueCause } from "./class.mjs";

const browser = await launch();
after(() => browser.close());

const week = newClass(["pool-rows"]);
const [[adaShown, ...adaPredictions]] = week.shownTo("ada");
const wrongCause = adaShown.causes.find(({ id }) => id !== adaShown.true_cause).text;

function answered(sheetOf, cause, text) {
  const sheet = week.read(`handout/sheets/${sheetOf}.md`).replace(`[ ] ${cause}`, `[x] ${cause}`);
  return sheet.replace(/(- \[.\].*\n\n)/, `$1${text}\n`);
}
const [[zoeShown]] = week.shownTo("0042");
week.write("in/ada.md", answered("ada", wrongCause, "A <b>wild</b> guess: `before.rows > 0`"));
week.write("in/0042.md", answered("0042", trueCause(zoeShown), "`after.rows is twice == before.rows`"));
week.write("in/0043.md", answered("0042", trueCause(zoeShown), argumentFrom(zoeShown)));

const byHand = `format = 1 # Agreed with the tutors.

[[override]]
student = "grace"
lab = "pool-rows"
score = 5
reason = "Handed in on paper."
`;

async function report(t, overrides, options) {
  week.write("graded/overrides.toml", overrides);
  week.grade();
  return week.open(t, browser, "graded/report.html", options);
}
week.grade();

/** Chooses scores by the question's number, from 0, and saves them. */
async function change(tab, fold, scores, reason) {
  if (!(await tab.locator(`${fold}[open]`).count())) await tab.click(`${fold} summary`);
  await tab.locator(`${fold} .overriding button`).first().click();
  for (const [i, score] of Object.entries(scores)) await tab.locator(`${fold} select`).nth(+i).selectOption(`${score}`);
  await tab.fill(`${fold} [type=text]`, reason);
  await tab.click(`${fold} button:text("Save")`);
  assert.match(await words(tab, `${fold} .overriding`), /to apply/);
}

async function gradeWithDownload(tab) {
  week.write("graded/overrides.toml", readFileSync(await downloadWith(tab, "#download")));
  return week.grade().students.map(({ score }) => score);
}

test("the filter finds people and statuses, and only the students' own words", async (t) => {
  const tab = await report(t, byHand);
  const found = () => tab.locator("#students details:not([hidden])").evaluateAll((folds) => folds.map(({ id }) => id).join());
  const people = { "Ada Byron": "s0", countess: "s0", "zoe oneil": "s1", soren: "s2", JOSE: "s3", late: "" };
  for (const [typed, ids] of Object.entries({ ...people, unreadable: "s1,s2", missing: "s3", override: "s4", profile: "" })) {
    await tab.fill("#who", typed);
    assert.equal(await found(), ids, typed);
  }
  await tab.fill("#who", "");
  for (const [typed, ids] of Object.entries({ "<b>wild": "s0", "before.rows > 0": "s0", "as many rows": "" })) {
    await tab.fill("#words", typed);
    assert.equal(await found(), ids, typed);
  }
  assert.equal(await words(tab, "#count"), "Showing 0 of 5");

  await tab.fill("#words", "");
  await tab.click("#toggle");
  await tab.locator("#s0 section").waitFor();
  assert.equal(await tab.locator("#s4 section").count(), 0, "a student is laid out only when in view");
  await tab.locator("#s4").scrollIntoViewIfNeeded();
  await tab.locator("#s4 section").waitFor();
});

test("an answer stands beside the student's table, ticks and true cause, on a phone too", async (t) => {
  const tab = await report(t, byHand, phone);
  const tableIn = (fold) =>
    tab.locator(`${fold} .numbers tr`).evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
  await tab.click("#s0 summary");
  assert.equal((await words(tab, "#s0 .ticks li:has(:checked)")).trim(), wrongCause);
  assert.equal((await words(tab, "#s0 .ticks li:has(.tag)")).trim(), `${trueCause(adaShown)} true cause`);
  assert.deepEqual(await tableIn("#s0"), adaShown.table);
  assert.match(await words(tab, "#s0 figure pre"), /__global__/);
  assert.deepEqual(await tab.locator("#s0 figcaption b").allTextContents(), adaPredictions.map(({ measured }) => measured));

  assert.equal(await words(tab, "h2"), "Needs a look (4)");
  assert.ok((await tab.locator("#attention li span").nth(1).boundingBox()).width > 250);
  await tab.click('#attention a[href="#s2-0"]');
  assert.match(await words(tab, "#s2 .writing"), /All that was written[^]*\[x\][^]*after\.kernels/);
  assert.deepEqual(await tableIn("#s2"), zoeShown.table, "it is the table that they answered from");
  await change(tab, "#s2", {}, "A slip.");

  assert.equal(await tab.locator("#s0 :text('No answer.')").count(), 3);
  assert.match(adaPredictions[2].measured, /^[\d,]+ B$/, "bytes are not rounded");
  await tab.locator("#s0 .overriding button").evaluate((button) => {
    scrollBy(0, button.getBoundingClientRect().top - innerHeight / 2);
    button.click();
  });
  const [form, panel] = await Promise.all(["#s0 form", "#pending"].map((each) => tab.locator(each).boundingBox()));
  assert.ok(form.y + form.height <= panel.y, "the form opens clear of the download panel");
  await assertSound(tab);
});

test("changes made in two tabs and across a reload become one file that grade takes", async (t) => {
  const tab = await report(t, byHand);
  const other = await secondTab(tab);
  await other.goto(tab.url());
  await change(other, "#s3", { 0: 7 }, "By e-mail.");
  await tab.bringToFront();
  const reason = 'Said "so" in words \\ </script> é';
  await change(tab, "#s0", { 0: 2 }, reason);
  await tab.reload();
  await change(tab, "#s1", { 0: 3 }, "Plain enough.");
  assert.equal(await words(tab, "#pending-count"), "3 changed sheets to apply");
  assert.equal(await tab.locator("#attention :text('settled')").count(), 2);

  assert.deepEqual(await gradeWithDownload(tab), [2, 3, null, 7, 5]);
  assert.ok(week.read("graded/overrides.toml").startsWith(byHand));
  assert.ok(student(week.grade(), "ada").sheets[0].overrides[0].endsWith(reason));

  await tab.reload();
  assert.ok(await tab.locator("#pending").isHidden());
  await change(tab, "#s1", { 1: 1 }, "Nearly.");
  await change(tab, "#s4", { 0: 6 }, "Counted again.");
  await tab.click("#s0 summary");
  await tab.click('#s0 button:text("Remove")');
  assert.deepEqual(await gradeWithDownload(tab), [0, 4, null, 7, 6]);
  assert.match(week.read("graded/overrides.toml"), /# reason = "Handed in on paper."/);
  assert.deepEqual(tab.faults, []);
});

test("overrides that were written as an inline list are kept", async (t) => {
  const tab = await report(t, 'format = 1\noverride = [{student = 42, lab = "pool-rows", score = 9, reason = "Oral."}]');
  await change(tab, "#s0", { 1: 3 }, "Right in the working.");
  await change(tab, "#s3", { 0: 1 }, "A mistake.");
  await tab.click('#s3 button:text("Undo")');
  assert.deepEqual(await gradeWithDownload(tab), [3, 9, null, null, null]);
});
