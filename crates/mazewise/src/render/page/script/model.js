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

/** @type {{ times: Float64Array, ranks: Uint32Array } | undefined} */
let unpackedArrivals;

/** The distinct earliest times in order, and for each cell how many of them it takes to reach it: 0 for never. */
export function arrivals() {
  if (unpackedArrivals) return unpackedArrivals;
  const [high, low] = data.arrivals?.counts.map(unpack) ?? [[], []];
  const counts = Float64Array.from(low, (low, nth) => high[nth] * 2 ** 32 + low);
  const distinct = counts.toSorted().filter((count, nth, all) => count > (all[nth - 1] ?? 0));
  const isListed = data.kinds.map((kind) => data.arrivals?.hasSolids || !kind.solid);
  let listed = 0;
  const ranks = codes.map((code) => (isListed[code] ? countUpTo(distinct, counts[listed++] ?? 0) : 0));
  unpackedArrivals = { times: distinct.map((count) => (count - 1) / (data.hasFractions ? 10 : 1)), ranks };
  return unpackedArrivals;
}

/** The replay's moments are the route's or, with no route, those at which the search reaches more cells. */
export const lastMoment = hasRoute ? moments.cell.length - 1 : Math.max(arrivals().times.length - 1, 0);

/** @param {number | string} time */
const unscaled = (time) => (data.exponent ? String(Number(`${time}e${data.exponent}`)) : String(time));

/** @param {number} rank */
export const arrivalText = (rank) => unscaled(arrivals().times[rank - 1] ?? 0);

/** @param {number} moment */
export function timeText(moment) {
  if (!hasRoute) return arrivalText(moment + 1);
  const digits = String(moments.time(moment));
  if (!data.hasFractions) return digits;
  const decimal = digits.padStart(10, "0").replace(/\d{9}$/, ".$&");
  return unscaled(decimal.replace(/\.?0*$/, ""));
}

/**
 * How many of the distinct earliest times have come by `moment`.
 * @param {number} moment
 */
export function arrivedBy(moment) {
  const roundingOfTenths = 0.05;
  const time = Number(clock(moment));
  return countUpTo(arrivals().times, data.hasFractions ? time / 1e9 + roundingOfTenths : time);
}

/**
 * The time at `moment`, counted as the data counts it.
 * @param {number} moment
 */
export function clock(moment) {
  if (hasRoute) return moments.time(moment);
  return BigInt(Math.round((arrivals().times[moment] ?? 0) * (data.hasFractions ? 1e9 : 1)));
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
