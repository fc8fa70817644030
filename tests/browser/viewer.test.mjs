import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { downloadWith, launch, newTab, require, run, source, visit } from "./book.mjs";

const browser = await launch();
after(() => browser.close());
const recording = (name) => join(source, "tests/programs/recordings", `${name}.json`);

async function openViewer(options) {
  const tab = await newTab(browser, options);
  await visit(tab, "viewer.html");
  await tab.locator("button.example").waitFor();
  return tab;
}

async function load(tab, side, name, text) {
  await tab.getByLabel(`Profile ${side}`).setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  await tab.locator(".viewer .message", { hasText: name }).waitFor();
}

test("the viewer gives the command's finding, a link to its chapter, and a Perfetto file", async () => {
  const tab = await openViewer();
  await load(tab, "A", "mine.json", readFileSync(recording("transpose-tiled")));
  const [finding] = run("cuwhy", "profile", "--json", "--load", recording("transpose-tiled")).findings;
  assert.ok((await tab.locator(".finding").innerText()).includes(finding.says.replaceAll("`", "")));
  assert.ok((await tab.locator(".timeline .kernel").count()) > 0);

  const { traceEvents } = JSON.parse(readFileSync(await downloadWith(tab, ".perfetto:visible"), "utf8"));
  assert.ok(traceEvents.some(({ name }) => name === "transpose<32>"));

  await tab.locator(".finding a").click();
  await tab.waitForURL(/chapters\/bank-conflicts.html$/);
  assert.deepEqual(tab.faults, []);
});

test("the viewer shows the account of the time, the units' shares and the roofline", async () => {
  const tab = await openViewer();
  const file = join(source, "tests/programs/reports/recordings/near-peak-read.json");
  await load(tab, "A", "mine.json", readFileSync(file));
  const [{ account }] = run("cuwhy", "profile", "--json", "--load", file).kernels;
  assert.ok((await tab.locator(".account").first().innerText()).includes(account.says));
  assert.match(await tab.getByRole("group", { name: "What went on" }).innerText(), /start-up\s+repeated/);
  const bar = await tab.locator(".shares span").first().evaluate((span) => span.offsetWidth / span.parentElement.offsetWidth);
  assert.ok(Math.abs(bar - account.units.DRAM) < 0.02, `the bar is ${bar} long`);
  assert.equal(await tab.locator(".roofline circle").count(), await tab.locator(".account").count());
  assert.deepEqual(tab.faults, []);
});

test("two profiles are compared, accessibly and on a phone", async () => {
  const tab = await openViewer({ colorScheme: "dark", viewport: { width: 375, height: 700 } });
  await tab.locator("button.example").click();
  assert.match(await tab.locator(".comparison").innerText(), /Why A is slower: The loads in sum_rows are not coalesced/);
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "too wide");
  await tab.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await tab.evaluate(() => window.axe.run(".viewer", { preload: false }));
  assert.deepEqual(violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id }) => id), []);
});

test("a closed profile is no longer shown or compared", async () => {
  const tab = await openViewer();
  await tab.locator("button.example").click();
  await tab.getByRole("button", { name: "Close profile B" }).click();
  assert.equal(await tab.locator(".profile:visible").count(), 1);
  await load(tab, "A", "mine.json", readFileSync(recording("transpose-tiled")));
  assert.equal(await tab.locator(".comparison").textContent(), "");
});

test("a file's text stays text, and a wrong file is refused", async () => {
  const tab = await openViewer();
  const hostile = readFileSync(recording("row-sums"), "utf8").replaceAll("sum_rows", "<img src=x>");
  await load(tab, "A", "hostile.json", hostile);
  assert.equal(await tab.locator(".viewer img").count(), 0);
  await load(tab, "A", "lab.json", readFileSync(join(source, "labs/slow-store/recordings/h100.json")));
  assert.match(await tab.locator(".viewer .message").innerText(), /measurement of slow-store.*Compare with your own GPU/);
  await load(tab, "A", "empty.json", "");
  assert.match(await tab.locator(".viewer .message").innerText(), /it is empty.*cuwhy profile -o/);
  assert.match(await tab.locator(".finding").innerText(), /<img src=x>/);
  assert.deepEqual(tab.faults, []);
});
