// The C++ checker, compiled to WebAssembly. Every number, verdict and picture comes from it, and
// it escapes all the text in the HTML that it returns.

/**
 * @typedef {Record<string, number>} Setting
 * @typedef {{name: string, meaning: string}} Named
 * @typedef {Record<string, import("./saving/work.js").Answer | undefined>} Answers
 * @typedef {{answers: Answers, notes: string}} Filled What the reader has put in a worksheet.
 * @typedef {{id: string, scaffold: string, formula: string, setting: Setting}} Question
 * @typedef {{score: number, points: number, attempted: boolean, html: string}} Grade
 * @typedef {{score: number, points: number, questions: Record<string, Grade>}} Grades
 * @typedef {{x: number[], fixed: string, series: {label: string, values: (number | null)[]}[], table: string}} Sweep
 * @typedef {object} Lab
 * @property {string} name
 * @property {Setting} shown
 * @property {string[]} names
 * @property {Named[]} variants
 * @property {Named[]} values
 * @property {Named[]} facts
 * @property {(Named & {sweep: number[]})[]} parameters
 * @property {Question[]} questions
 * @typedef {Awaited<ReturnType<typeof openCore>>} Core
 */

/** Starts the module, and returns the function that makes a request of it. */
export async function connect() {
  /** @type {{call(request: string, file: string): string}} */
  const module = await Reflect.get(window, "createCuwhyCore")();

  /** @param {string} op @param {object} request @param {string} file */
  function call(op, request, file = "") {
    const json = JSON.stringify({ op, ...request }, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const reply = JSON.parse(module.call(json, file));
    if ("error" in reply) throw new Error(reply.error);
    return reply.result;
  }
  return call;
}

/** @param {object} files The lab's name, manifest, recording and source. */
export async function openCore(files) {
  const call = await connect();
  return {
    /** @type {Lab} */
    lab: call("open", files),
    /** @type {(setting: Setting) => {recorded: string, own: string}} */
    table: (setting) => call("table", { setting }),
    /** @type {(setting: Setting) => Record<string, string>} */
    pictures: (setting) => call("pictures", { setting }),
    /** @type {(request: {along: string, names: string[], setting: Setting, answer?: string}) => Sweep} */
    sweep: (request) => call("sweep", request),
    /** @type {(like: string, numbers: (number | null)[]) => string[]} */
    format: (like, numbers) => call("format", { like, numbers }),
    /** @type {(filled: Filled) => Grades} */
    check: (filled) => call("check", filled),
    /** @type {(filled: Filled) => string} */
    markdown: (filled) => call("check", { ...filled, markdown: true }),
    /** @type {(file: string) => Filled & {faults: string[]}} */
    readWorksheet: (file) => call("read_worksheet", {}, file),
    /** @type {(file: string) => Setting[]} The file's settings that the recording also has. */
    loadMeasurement: (file) => call("load_measurement", {}, file),
  };
}
