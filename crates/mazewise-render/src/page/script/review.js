// The lists of what `check` finds, and of how good the puzzle is.

import { make, sentence } from "./elements.js";
import { element } from "./model.js";
import { ask, cancel } from "./server.js";
import { word } from "./words.js";

/** @import { Finding, Report } from "./server.js" */

/**
 * @param {string} id
 * @param {Report | { error: string } | undefined} report undefined while it is being made
 * @param {(finding: Finding) => void} pick
 */
function writeReport(id, report, pick) {
  const { lines, items } = report && "lines" in report ? report : { lines: [report?.error.split("\n")[0] ?? word("searching")], items: [] };
  /** @param {Finding} item */
  const button = (item) =>
    make("button", { className: item.fails ? "failure" : "", onclick: () => pick(item) }, sentence(item.text));
  const entries = [...lines.map(sentence), ...items.map(button)].map((entry) => make("li", {}, entry));
  element(id).querySelector("ul")?.replaceChildren(...entries);
  element(id).classList.toggle("searching", !report);
  element(id).hidden = entries.length === 0;
}

/** @param {(finding: Finding) => void} pick */
export async function renewReview(pick) {
  cancel("quality");
  for (const id of ["findings", "quality"]) writeReport(id, undefined, pick);
  const review = await ask("review");
  if (!review) return;
  writeReport("findings", review, pick);
  const quality = await ask("quality");
  if (quality) writeReport("quality", quality, pick);
}
