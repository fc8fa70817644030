// A small class in a folder of its own, for the tests of the handout and the report.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, newTab, require, scratch } from "./book.mjs";

const fiveStudents = `id,name,email
ada,"Byron, Ada",countess@example.edu
0042,"O'Neil, Zoë",
0043,Søren Slater,
josé,,
grace,Grace Hopper,
`;

export const phone = { colorScheme: "dark", viewport: { width: 360, height: 700 } };

/** Assigns the labs. Paths that the result takes are inside the class's folder. */
export function newClass(labs, options = {}) {
  const { format = 2, secret = "only for these tests", cuwhy = join(build, "bin/cuwhy"), roster = fiveStudents } = options;
  const cwd = mkdtempSync(join(scratch, "class-"));
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  function run(...words) {
    const { status, stdout, stderr } = spawnSync(cuwhy, words, { cwd, encoding: "utf8", maxBuffer: 1e9 });
    assert.ok(status === 0 || status === 1, stderr);
    return stdout + stderr;
  }
  function grade(folder = "in", output = "graded") {
    run("grade", folder, "-a", "week.toml", "-o", output);
    return JSON.parse(read(`${output}/grades.json`));
  }

  mkdirSync(join(cwd, "in"));
  write("roster.csv", roster);
  const settings = `title = "Week 3"\nsecret = "${secret}"\nroster = "roster.csv"`;
  write("week.toml", `format = ${format}\n${settings}\nlabs = ${JSON.stringify(labs)}\n`);
  const said = run("assign", "week.toml");
  const blank = grade("handout/sheets", "blank");

  return {
    read,
    write,
    grade,
    said,
    /** For each sheet, what each question showed this student, with its answer. */
    shownTo: (id) => student(blank, id).sheets.map((sheet) => sheet.shown.map((number) => blank.shown[number])),
    async open(t, browser, page, options) {
      const tab = await newTab(browser, { site: pathToFileURL(`${cwd}/`).href, ...options });
      t.after(() => tab.context().close());
      await tab.goto(tab.site + page);
      return tab;
    },
  };
}

export const student = (grades, id) => grades.students.find((each) => each.id === id);

export const trueCause = ({ causes, true_cause }) => causes.find(({ id }) => id === true_cause).text;

/** A sound argument for any table of pool-rows. */
export function argumentFrom({ table }) {
  const claims = table
    .filter(([name]) => ["kernels", "copies"].includes(name))
    .map(([name, before, after]) => `\`after.${name} == ${after / before} * before.${name}\``);
  return claims.join(" and ");
}

/** Nothing is wider than the screen, has failed, or is a serious fault of accessibility. */
export async function assertSound(tab) {
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await tab.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await tab.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`), []);
  assert.deepEqual(tab.faults, []);
}
