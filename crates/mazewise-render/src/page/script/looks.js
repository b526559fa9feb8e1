// What each cell looks like at a moment.

import { countUpTo, unpack, unpackWide } from "./column.js";
import { clock, codes, data, entry, happenedBy, onLoad } from "./model.js";

/** @import { Kind, Paint, When } from "./data" */

/** @typedef {{ isShared: boolean, cell: Uint32Array, time: BigUint64Array, events: Uint32Array }} Flips */

/** @type {Flips[]} */
let switches;

/**
 * A switch is on after an odd number of its flips.
 * @param {Flips} flips
 * @param {number} own
 * @param {number} moment
 */
function isSwitchedOn(flips, own, moment) {
  const cell = flips.isShared ? 0 : own;
  let isOn = false;
  for (let nth = countUpTo(flips.cell, cell - 1); flips.cell[nth] === cell; nth++) {
    if (flips.events[nth] <= happenedBy(moment) && flips.time[nth] <= clock(moment)) isOn = !isOn;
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
    case "beat": {
      const beats = unpack(when.beats);
      return (_, moment) => when.is === (moment === undefined || entry(beats, moment) === 1);
    }
    case "switch":
      return (cell, moment) => when.is === (moment !== undefined && isSwitchedOn(switches[when.set], cell, moment));
  }
}

/**
 * @param {When[]} conditions
 * @returns {ReturnType<typeof testOf>}
 */
function testOfAll(conditions) {
  const tests = conditions.map(testOf);
  return (cell, moment) => tests.every((test) => test(cell, moment));
}

/** @param {(when: When) => boolean} test */
const anyLook = (test) => (/** @type {Kind} */ kind) => kind.looks.some(({ when }) => when.some(test));
const hasOwnSwitch = anyLook((when) => when.type === "switch" && !switches[when.set].isShared);

/** @param {Kind} kind */
const liveKind = (kind) => ({
  ...kind,
  looks: kind.looks.map((look) => ({ ...look, applies: testOfAll(look.when) })),
  /** Whether two cells of this kind can differ at one moment. */
  hasSwitch: hasOwnSwitch(kind),
});

/** @typedef {ReturnType<typeof liveKind>} LiveKind */

/** @type {LiveKind[]} */
export let kinds;
export let changesWithTime = false;

onLoad(() => {
  switches = data.switches.map(({ isShared, cell, time, events }) => ({
    isShared,
    cell: unpack(cell),
    time: unpackWide(time),
    events: unpack(events),
  }));
  kinds = data.kinds.map(liveKind);
  changesWithTime =
    switches.some((flips) => flips.cell.length > 0) || data.kinds.some(anyLook((when) => when.type === "beat"));
});

/** @param {number} cell */
export const kindAt = (cell) => kinds[codes[cell]];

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
