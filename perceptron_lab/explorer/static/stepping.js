// Moving through recorded updates, and writing out the arithmetic of one.
// `step` counts updates from the start of training; 0 means that the epoch slider alone decides.

import { element, fill, number, operand, tableRow, vector } from "./text.js";
import { unpack } from "./wire.js";

const MOST_TABLE_ROWS = 6;

export function recordedSteps(link) {
  return unpack(link.get("steps"))[link.position.rate];
}

/** The update on show, or 0. */
export function currentStep(link) {
  const [steps, { step, epoch }] = [recordedSteps(link), link.position];
  return steps && step <= steps.count && Math.floor(step / steps.perEpoch) === epoch ? step : 0;
}

/** Go back or forward by one update, or by a whole epoch where none were recorded. */
export function takeStep(link, lastEpoch, by, untilChange = false) {
  const steps = recordedSteps(link);
  const epoch = Math.min(link.position.epoch, lastEpoch);
  let step = steps ? (currentStep(link) || epoch * steps.perEpoch) + by : Infinity;
  if (steps && step >= 0 && step <= steps.count) {
    const changes = () => steps.change.row(step - 1).some((value) => value !== 0);
    while (untilChange && step < steps.count && !changes()) step++;
    link.move({ step, epoch: Math.floor(step / steps.perEpoch) });
  } else if (epoch + by >= 0 && epoch + by <= lastEpoch) {
    link.move({ step: 0, epoch: epoch + by });
  }
}

/** Where the samples of an update are in the recorded rows. */
export function rowsOfStep(steps, step) {
  const samples = steps.inputs.length;
  const first = ((step - 1) % steps.perEpoch) * steps.batchSize;
  const before = Math.floor((step - 1) / steps.perEpoch) * samples + first;
  return Array.from({ length: Math.min(steps.batchSize, samples - first) }, (_, k) => before + k);
}

export function arithmetic(words, steps, step, eta) {
  const weights = steps.frames.trained ?? steps.frames.weights;
  const [before, after, change] = [weights.row(step - 1), weights.row(step), steps.change.row(step - 1)];
  const rows = rowsOfStep(steps, step);
  const inputsOf = (row) => steps.inputs.row(steps.row.at(row));

  const headings = [words.sample, "x", ...steps.headings];
  const table = element("table", "", tableRow("th", headings));
  for (const row of rows.slice(0, MOST_TABLE_ROWS)) {
    const cells = [`X[${steps.row.at(row)}]`, vector(inputsOf(row)), ...steps.sums.row(row).map(number)];
    table.append(tableRow("td", cells));
  }
  if (rows.length > MOST_TABLE_ROWS) {
    table.append(tableRow("td", [fill(words.moreRows, { count: rows.length - MOST_TABLE_ROWS })]));
  }

  const lines = [];
  if (rows.length === 1) {
    const [x, [z], factor] = [inputsOf(rows[0]), steps.sums.row(rows[0]), steps.factor.at(rows[0])];
    const terms = before.map((weight, k) => `${operand(weight)} × ${operand(x[k])}`);
    lines.push(`z = ${terms.join(" + ")} = ${number(z)}`);
    const product = `${steps.rule.one} = ${eta} × ${operand(factor)} × ${vector(x)} = `;
    lines.push(`Δw = ${factor || !steps.rule.condition ? product : ""}${vector(change)}${steps.rule.condition}`);
  } else {
    lines.push(`Δw = ${steps.rule.many} = ${vector(change)}${steps.rule.condition}`);
  }
  const hasChanged = change.some((value) => value !== 0);
  lines.push(hasChanged ? `w = ${vector(before)} + Δw = ${vector(after)}` : words.noChange);
  return [table, element("div", "", ...lines.map((line) => element("div", "", line)))];
}
