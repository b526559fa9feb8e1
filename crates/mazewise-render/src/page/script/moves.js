// The player's moves, those that were undone, and the turn that each order must wait for.

import { element } from "./model.js";
import { ask } from "./server.js";

/** @import { Attempt, View } from "./server.js" */

/**
 * `line` is all the moves, of which the first `count` are played and the rest can be redone.
 * @typedef {{ start: number, line: string[], count: number }} History
 */

/** It outlasts a reload of the page. Each run of the program has its own address. */
const STORED = location.pathname;

/** @type {History} */
export let past = JSON.parse(sessionStorage.getItem(STORED) ?? "null") ?? { start: 0, line: [], count: 0 };
addEventListener("pagehide", () => sessionStorage.setItem(STORED, JSON.stringify(past)));

/** @type {(history: History) => Attempt} */
export const attemptOf = ({ start, line, count }) => ({ start, moves: line.slice(0, count) });

/**
 * The history with more moves. What could be redone is kept while they agree with it.
 * @param {string[]} moves
 * @returns {History}
 */
export function extended(moves) {
  const { start, line, count } = past;
  const agrees = moves.every((move, nth) => move === line[count + nth]);
  return { start, line: agrees ? line : line.slice(0, count).concat(moves), count: count + moves.length };
}

/**
 * Plays as much of a history as is allowed. A new move that is refused changes nothing.
 * @param {History} wanted
 * @returns {Promise<View | { error: string } | undefined>}
 */
export async function adopt(wanted) {
  const sign = setTimeout(() => (element("stage").ariaBusy = "true"), 300);
  const view = await ask("view", attemptOf(wanted));
  clearTimeout(sign);
  element("stage").ariaBusy = "false";
  if (!view || "error" in view) return view;
  const isRefused = wanted.count === past.count + 1 && view.taken === past.count && wanted.start === past.start;
  const start = wanted.start < view.starts.length ? wanted.start : 0;
  past = { start, line: isRefused ? past.line : wanted.line, count: view.taken };
  return view;
}

/** A key that is held down repeats faster than a large level answers, and the walker must stop when it is let go. */
const MOST_WAITING = 3;
let waiting = 0;
/** @type {Promise<unknown>} */
let lastOrder = Promise.resolve();

/**
 * What an order means depends on where the one before it leads, so they are carried out in turn.
 * @param {() => unknown} order
 */
export function inTurn(order) {
  if (isRepeat && waiting >= MOST_WAITING) return;
  waiting++;
  lastOrder = lastOrder
    .then(order)
    .catch(reportError)
    .finally(() => waiting--);
}

let isRepeat = false;
addEventListener("keydown", (event) => (isRepeat = event.repeat), { capture: true });
addEventListener("keyup", () => (isRepeat = false), { capture: true });
