// The page of `mazewise play`: turns keys, clicks and taps into moves, and follows the level as it is saved.

import { bring, isDetailed } from "./camera.js";
import { make } from "./elements.js";
import { columns, data, element, hasRoute, lastMoment, load, rowOf } from "./model.js";
import { adopt, attemptOf, extended, inTurn, past } from "./moves.js";
import { drawRing, middleOf, remark, showProblem } from "./notices.js";
import { outlook, outlookSettled, renewOutlook } from "./outlook.js";
import { renewReview } from "./review.js";
import { ask, cancel } from "./server.js";
import { findWalker, openStage, playFrom, position, rebuild, redraw, seek, stage } from "./stage.js";
import { text, word } from "./words.js";

/** @import { History } from "./moves.js" */
/** @import { Cell, Choice, Finding, View } from "./server.js" */

/** How often to ask whether the level has been saved, in milliseconds. */
const POLL = 200;

/** The usual name of the move in each direction, by the change in row and in column. */
const DIRECTIONS = [
  ["up-left", "up", "up-right"],
  ["left", "wait", "right"],
  ["down-left", "down", "down-right"],
];

const startList = /** @type {HTMLSelectElement} */ (element("start"));
const routeBox = /** @type {HTMLInputElement} */ (element("route"));

/** @type {View | undefined} */
let view;
/** What the script did wrong on the last order. */
let runError = "";
/**
 * The cell of a hint or of a finding.
 * @type {Cell | null | undefined}
 */
let marked;

/**
 * @param {History} wanted
 * @param {number} [from] the moment from which to play it through, in place of showing its end at once
 */
async function show(wanted, from) {
  const before = past;
  const answer = await adopt(wanted);
  if (!answer) return;
  runError = "error" in answer ? answer.error : "";
  if ("error" in answer) return;
  const isNewLevel = answer.version !== view?.version;
  const hasMoved = answer.route !== view?.route || past.start !== before.start;
  view = answer;
  marked = null;
  load({ ...view.scene, backdrop: view.hasArt ? `art?${view.version}` : null });
  rebuild();
  seek(lastMoment);
  if (from !== undefined) {
    // However long it is, it takes a few seconds.
    stage.pace = () => Math.max(8, (lastMoment - from) / 5);
    playFrom(from);
  }
  if (!isNewLevel) findWalker();
  remark(view.refusal);
  writeControls(view);
  if (isNewLevel || hasMoved) renewOutlook(attemptOf(past), (count) => inTurn(() => show({ ...past, count })));
  if (isNewLevel) void renewReview((finding) => inTurn(() => visitFinding(finding)));
}

/** @param {View} shown */
function writeControls({ choices, starts, route }) {
  /** @type {(choice: Choice, nth: number) => HTMLElement} */
  const button = ({ name, label, isAllowed }, nth) => {
    const properties = { className: isAllowed ? "worded" : "worded refused", value: name };
    const onclick = () => inTurn(() => take(name));
    return make("button", { ...properties, onclick }, nth < 9 ? make("kbd", {}, String(nth + 1)) : "", label);
  };
  const focused = [...element("choices").children].findIndex((it) => it === document.activeElement);
  const buttons = choices.map(button);
  element("choices").replaceChildren(...buttons);
  buttons[focused]?.focus();
  startList.replaceChildren(...starts.map((name, nth) => new Option(`${word("start")} ${name}`, String(nth))));
  Object.assign(startList, { hidden: starts.length < 2, selectedIndex: past.start });
  routeBox.value = route;
  for (const id of ["undo", "restart", "copy"]) element(id).toggleAttribute("disabled", past.count === 0);
  element("redo").toggleAttribute("disabled", past.count === past.line.length);
  // A script whose state has no cell has only its fields to show.
  if (!hasRoute) Object.assign(element("state"), { hidden: false, textContent: text(data.caption) });
}

/** @param {string} name */
const take = (name) => show(extended([name]));

/** @type {(from: Cell, to: Cell) => string} */
const directionOf = (from, to) => DIRECTIONS[Math.sign(to[0] - from[0]) + 1][Math.sign(to[1] - from[1]) + 1];

/**
 * Takes the move of this name or, since a script names its own, one that ends in this direction.
 * With neither, the program says why not.
 * @param {string} direction
 */
function go(direction) {
  const { choices = [], cell: here } = view ?? {};
  const named = choices.find(({ name }) => name === direction);
  const leading = choices.find(({ cell }) => here && cell && directionOf(here, cell) === direction);
  return take((named ?? leading)?.name ?? direction);
}

/**
 * Takes a move that ends on `target`, or else goes straight towards it for as long as that is allowed.
 * @param {Cell} target
 */
async function goTowards(target) {
  /** @param {Cell} cell */
  const gaps = (cell) => target.map((at, axis) => Math.abs(at - cell[axis]));
  const direct = view?.choices.find(({ cell }) => cell && gaps(cell).every((gap) => gap === 0));
  if (direct || !view?.cell) return direct && take(direct.name);
  const [down, across] = gaps(view.cell);
  const axis = down > across ? 0 : 1;
  const direction = directionOf(view.cell, axis ? [view.cell[0], target[1]] : [target[0], view.cell[1]]);
  for (let gap = Infinity; view.cell && gaps(view.cell)[axis] < gap && gap > 1;) {
    gap = gaps(view.cell)[axis];
    await go(direction);
  }
}

/** @param {Finding} finding */
async function visitFinding({ way, cell }) {
  if (way) await show({ start: way.start, line: way.moves, count: way.moves.length }, 0);
  else if (cell) bring(middleOf(cell), 0.3);
  marked = cell;
  redraw();
}

/**
 * Runs `order` once the outlook is known, unless the player has moved on by then. It holds up no move.
 * @param {(rest: string[], hint: string) => unknown} order
 */
function withOutlook(order) {
  inTurn(() => {
    const asked = view;
    void outlookSettled.then(() => inTurn(() => view === asked && outlook?.hint && order(outlook.rest, outlook.hint)));
  });
}

/** @type {(rest: string[], hint: string) => void} */
function showHint([best], hint) {
  const name = best.split("*")[0];
  remark(hint);
  marked = view?.choices.find((choice) => choice.name === name)?.cell;
  const button = [...element("choices").querySelectorAll("button")].find((it) => it.value === name);
  button?.classList.add("best");
  button?.scrollIntoView({ block: "nearest", inline: "nearest" });
  redraw();
}

async function copyRoute() {
  routeBox.select();
  await navigator.clipboard.writeText(routeBox.value);
  remark(word("copied"));
}

/** @param {(history: History) => number} count how many of the moves to play */
const rewind = (count) => () => inTurn(() => show({ ...past, count: count(past) }));

const BUTTONS = {
  undo: rewind(({ count }) => Math.max(count - 1, 0)),
  redo: rewind(({ count, line }) => Math.min(count + 1, line.length)),
  restart: rewind(() => 0),
  hint: () => withOutlook(showHint),
  rest: () => withOutlook((rest) => show(extended(rest), lastMoment)),
  copy: copyRoute,
};

/** @type {Record<string, () => void>} */
const KEYS = {
  z: BUTTONS.undo,
  Backspace: BUTTONS.undo,
  "Control z": BUTTONS.undo,
  y: BUTTONS.redo,
  "Control y": BUTTONS.redo,
  "Control Shift z": BUTTONS.redo,
  r: BUTTONS.restart,
  h: BUTTONS.hint,
  p: BUTTONS.rest,
};
const MOVE_KEYS = { up: "ArrowUp w", down: "ArrowDown s", left: "ArrowLeft a", right: "ArrowRight d" };
for (const [direction, keys] of Object.entries(MOVE_KEYS)) {
  for (const key of keys.split(" ")) KEYS[key] = () => inTurn(() => go(direction));
}
KEYS[" "] = () => inTurn(() => go("wait"));
for (let digit = 1; digit <= 9; digit++) {
  KEYS[digit] = () => inTurn(() => view?.choices[digit - 1] && take(view.choices[digit - 1].name));
}

stage.tapped = (cell) => inTurn(() => goTowards([rowOf(cell), cell % columns]));
stage.drawMarks = (pen) => {
  if (position < lastMoment) return;
  for (const { cell } of isDetailed() ? (view?.choices ?? []) : []) {
    if (cell && String(cell) !== String(view?.cell)) drawRing(pen, cell, "route", 0.12);
  }
  if (marked) drawRing(pen, marked, "route");
  if (outlook?.stuck?.cell) drawRing(pen, outlook.stuck.cell, "fault");
};

/** @param {number} [seen] the version for which the moves were last played */
async function poll(seen) {
  const status = await ask("version");
  if (!status || "error" in status) showProblem(word("gone"));
  else {
    showProblem(status.problem ? word("broken") : "", status.problem ?? runError);
    if (status.version !== seen) {
      // The old script may be caught in a loop that the save has mended.
      if (seen !== undefined) cancel("view");
      inTurn(() => show(past));
    }
    seen = status.version;
  }
  setTimeout(() => poll(seen), POLL);
}

element("help").textContent = word("play-help");
startList.onchange = () => {
  const start = startList.selectedIndex;
  inTurn(() => show({ start, line: [], count: 0 }));
};
openStage(BUTTONS, KEYS);
void poll();
