// The scene, and the time at each moment. The page of `play` loads a new scene after each move.

import { countUpTo, unpack, unpackPoints, unpackWide } from "./column.js";

/** @import { Data } from "./data" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
export let data = JSON.parse(element("data").textContent);

/** @type {(() => void)[]} */
const derivations = [];

/**
 * Runs `derive` now, and again for each new scene. A module's turn comes after those that it imports.
 * @param {() => void} derive
 */
export function onLoad(derive) {
  derivations.push(derive);
  derive();
}

/** @param {Data} scene */
export function load(scene) {
  data = scene;
  for (const derive of derivations) derive();
}

export let rows = 0;
export let columns = 0;
/** @type {Uint32Array} */
export let codes;
/** @type {{ x: Uint32Array, y: Uint32Array }} */
export let line;
/** @type {{ cell: Uint32Array, point: Uint32Array, events: Uint32Array, time: BigUint64Array }} */
export let moments;
export let hasRoute = false;
/** The distinct earliest times, in order. */
export let arrivalTimes = new BigUint64Array();
/** The replay's moments are the route's or, with no route, those at which the search reaches more cells. */
let momentTimes = /** @type {BigUint64Array} */ (arrivalTimes);
export let lastMoment = 0;
/** @type {Uint32Array | undefined} */
let ranks;

onLoad(() => {
  ({ rows, columns } = data);
  codes = unpack(data.codes);
  line = unpackPoints(data.line);
  const { cell, point, events, time } = data.moments;
  moments = { cell: unpack(cell), point: unpack(point), events: unpack(events), time: unpackWide(time) };
  hasRoute = moments.cell.length > 0;
  arrivalTimes = data.arrivals ? unpackWide(data.arrivals.times) : new BigUint64Array();
  momentTimes = hasRoute ? moments.time : arrivalTimes;
  lastMoment = Math.max(momentTimes.length - 1, 0);
  ranks = undefined;
});

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / columns);

/** @param {number} cell */
export function cellName(cell) {
  const row = rowOf(cell);
  const column = cell % columns;
  return data.firstNumber ? `(${row + 1}, ${column + 1})` : `[${row}, ${column}]`;
}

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
