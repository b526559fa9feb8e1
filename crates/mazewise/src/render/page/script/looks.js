// What each cell looks like at a moment.

import { countUpTo, unpack, unpackWide } from "./column.js";
import { clock, codes, data, entry, happenedBy } from "./model.js";

/** @import { Paint, When } from "./data" */

const switches = data.switches.map(({ cell, time, events }) => ({
  cell: unpack(cell),
  time: unpackWide(time),
  events: unpack(events),
}));

/**
 * A switch is on after an odd number of its flips.
 * @param {(typeof switches)[number]} flips
 * @param {number} cell
 * @param {number} moment
 */
function isSwitchedOn(flips, cell, moment) {
  let isOn = false;
  for (let nth = countUpTo(flips.cell, cell - 1); flips.cell[nth] === cell; nth++) {
    if (flips.events[nth] <= happenedBy(moment) && flips.time(nth) <= clock(moment)) isOn = !isOn;
  }
  return isOn;
}

/**
 * With no moment, the test is for the still picture: on the beat, and with nothing switched.
 * @param {When} when
 * @returns {(cell: number, moment: number | undefined) => boolean}
 */
function testOf(when) {
  switch (when.type) {
    case "always":
      return () => true;
    case "beat": {
      const beats = unpack(when.beats);
      return (_, moment) => when.is === (moment === undefined || entry(beats, moment) === 1);
    }
    case "switch":
      return (cell, moment) => when.is === (moment !== undefined && isSwitchedOn(switches[when.set], cell, moment));
  }
}

export const kinds = data.kinds.map((kind) => ({
  ...kind,
  looks: kind.looks.map((look) => ({ ...look, applies: testOf(look.when) })),
  /** Whether two cells of this kind can differ at one moment. */
  hasSwitch: kind.looks.some(({ when }) => when.type === "switch"),
}));

/** @typedef {(typeof kinds)[number]} LiveKind */

/** @param {number} cell */
export const kindAt = (cell) => kinds[codes[cell]];

export const changesWithTime =
  switches.some((flips) => flips.cell.length > 0) ||
  kinds.some(({ looks }) => looks.some(({ when }) => when.type === "beat"));

/**
 * The plain square that stands for a tiny cell.
 * @param {LiveKind} kind
 * @param {number} cell
 * @param {number | undefined} moment
 * @returns {Paint | null | undefined}
 */
export function speck(kind, cell, moment) {
  return kind.solid?.pale ?? kind.looks.findLast((look) => look.speck && look.applies(cell, moment))?.speck;
}
