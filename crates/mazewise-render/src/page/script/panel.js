// The walker's state and the legend.

import { ALPHAS, gradient } from "./bitmap.js";
import { ink } from "./brush.js";
import { unpack, unpackWide } from "./column.js";
import { make, phrase, smallIcon } from "./elements.js";
import { cellName, codes, data, element, happenedBy, lastMoment, moments, onLoad, timeText } from "./model.js";
import { text, word } from "./words.js";

/** @import { Reading, Tally } from "./data" */

/**
 * @param {Tally} tally
 * @param {number} moment
 */
function itemsHeld({ items, changes, empty }, moment) {
  const counts = items.map(() => 0);
  for (const [event, item, amount] of changes) {
    if (event < happenedBy(moment)) counts[item] += amount;
  }
  const held = [];
  for (const [nth, { icon, name }] of items.entries()) {
    if (counts[nth] > 0) held.push(make("span", {}, smallIcon(icon), name, counts[nth] > 1 ? ` ×${counts[nth]}` : ""));
  }
  return held.length ? held : [text(empty)];
}

/**
 * @param {Reading} reading
 * @returns {(moment: number) => (Node | string)[]}
 */
function readerOf(reading) {
  switch (reading.type) {
    case "time":
      return (moment) => [timeText(moment)];
    case "cell":
      return (moment) => [cellName(moments.cell[moment])];
    case "count": {
      const counts = unpackWide(reading.counts);
      return (moment) => [String(counts[moment])];
    }
    case "choice": {
      const picks = unpack(reading.picks);
      return (moment) => [text(reading.options[picks[moment]])];
    }
    case "tally":
      return (moment) => itemsHeld(reading, moment);
  }
}

/** @typedef {{ label: number, type: string, read: ReturnType<typeof readerOf>, value: HTMLElement }} Field */

/** @type {Field[]} */
let fields;
onLoad(() => {
  fields = data.fields.map(({ label, reading }) => ({
    label,
    type: reading.type,
    read: readerOf(reading),
    value: make("dd", { className: reading.type }),
  }));
});

/**
 * About how many characters a field needs at most, so that the panel keeps still while its values change.
 * @param {Field} field
 */
function longest({ type, read }) {
  if (type === "cell") return cellName(codes.length - 1).length;
  if (type === "tally") return 14;
  return Math.max(...[0, lastMoment].map((moment) => read(moment).join("").length));
}

let talliedEvents = -1;

/**
 * The legend's line for some of the overlay's colours.
 * @param {string} label
 * @param {number} alpha
 */
const rampEntry = (label, alpha) =>
  make("li", { className: "ramp" }, make("i", { style: `background: ${gradient(alpha)}` }), word(label));

/** The legend's line for a heat map, from its least time to its greatest. */
function scaleEntries() {
  if (!data.scale) return [];
  const background = `linear-gradient(90deg, ${data.scale.paints.map((paint) => ink(...paint)).join()})`;
  const bar = make("i", { style: `background: ${background}; width: 120px` });
  return [make("li", { id: "scale" }, word("scale"), make("b", {}, "0"), bar, make("b", {}, data.scale.most))];
}

/** Builds what doesn't change with the moment. */
export function buildPanel() {
  const boxes = fields.map((field) =>
    make("div", { style: `--longest: ${longest(field)}` }, make("dt", {}, text(field.label)), field.value),
  );
  element("state").replaceChildren(...boxes);
  element("state").hidden = boxes.length === 0;
  const entries = data.legend.map(({ icon, label }) => make("li", {}, smallIcon(icon), phrase(label)));
  const ramps = [rampEntry("ramp", ALPHAS.arrived), rampEntry("awaited", ALPHAS.awaited)];
  element("legend").replaceChildren(...scaleEntries(), ...entries, ...ramps);
  talliedEvents = -1;
}

/** @param {number} moment */
export function showMoment(moment) {
  for (const { type, read, value } of fields) {
    // A tally is slow to draw, and only an event changes it.
    if (type !== "tally" || happenedBy(moment) !== talliedEvents) value.replaceChildren(...read(moment));
  }
  talliedEvents = happenedBy(moment);
}
