// The scene, and the time at each moment.

import { countUpTo, unpack, unpackPoints, unpackWide } from "./column.js";

/** @import { Data } from "./data" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
export const data = JSON.parse(element("data").textContent);
export const { rows, columns } = data;
export const codes = unpack(data.codes);
export const line = unpackPoints(data.line);

export const moments = {
  cell: unpack(data.moments.cell),
  point: unpack(data.moments.point),
  events: unpack(data.moments.events),
  time: unpackWide(data.moments.time),
};
export const hasRoute = moments.cell.length > 0;

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / columns);

/** @param {number} cell */
export function cellName(cell) {
  const row = rowOf(cell);
  const column = cell % columns;
  return data.firstNumber ? `(${row + 1}, ${column + 1})` : `[${row}, ${column}]`;
}

/** The distinct earliest times, in order. */
export const arrivalTimes = data.arrivals ? unpackWide(data.arrivals.times) : new BigUint64Array();

/** @type {Uint32Array | undefined} */
let ranks;

/** For each cell, how many of the earliest times it takes to reach it: 0 for never. */
export function arrivalRanks() {
  if (ranks) return ranks;
  const listed = data.arrivals ? unpack(data.arrivals.ranks) : [];
  const isListed = data.kinds.map((kind) => data.arrivals?.hasSolids || !kind.solid);
  ranks = new Uint32Array(codes.length);
  for (let cell = 0, read = 0; cell < codes.length; cell++) {
    if (isListed[codes[cell]]) ranks[cell] = listed[read++];
  }
  return ranks;
}

/** The replay's moments are the route's or, with no route, those at which the search reaches more cells. */
const momentTimes = hasRoute ? moments.time : arrivalTimes;
export const lastMoment = Math.max(momentTimes.length - 1, 0);

/**
 * The time at `moment`, counted as the data counts it.
 * @param {number} moment
 */
export const clock = (moment) => momentTimes[moment] ?? 0n;

/** @param {bigint} time */
function spelled(time) {
  if (!data.hasFractions) return String(time);
  const digits = String(time).padStart(10, "0");
  const decimal = digits.replace(/\d{9}$/, ".$&").replace(/\.?0*$/, "");
  return data.exponent ? String(Number(`${decimal}e${data.exponent}`)) : decimal;
}

/** @param {number} rank */
export const arrivalText = (rank) => spelled(arrivalTimes[rank - 1]);

/** @param {number} moment */
export const timeText = (moment) => spelled(clock(moment));

/**
 * How many of the distinct earliest times have come by `moment`.
 * @param {number} moment
 */
export function arrivedBy(moment) {
  const roundingOfTenths = data.hasFractions ? 50_000_000n : 0n;
  return countUpTo(arrivalTimes, clock(moment) + roundingOfTenths);
}

/**
 * The entry of a cycle for the time at `moment`.
 * @param {Uint32Array} cycle
 * @param {number} moment
 */
export const entry = (cycle, moment) => cycle[Number(clock(moment) % BigInt(cycle.length))];

/**
 * How many events have happened.
 * @param {number} moment
 */
export const happenedBy = (moment) => moments.events[moment] ?? 0;

/** @param {number} event */
export const momentOf = (event) => countUpTo(moments.events, event);
