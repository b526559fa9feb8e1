// Shows the scene at one position, or plays it, and ties the keys and buttons that both pages have.

import { forgetDrawings, penOf } from "./brush.js";
import { bring, camera, cellAt, clamp, fit, isInView, pan, showsAll, zoom } from "./camera.js";
import { sentence } from "./elements.js";
import { buildEvents, showEvents } from "./events.js";
import { drawLayers } from "./figures.js";
import { watchGestures } from "./gestures.js";
import { backdrop, drawGround, drawLabels, drawRulers } from "./ground.js";
import { arrivalRanks, arrivalText, cellName, element, hasRoute, lastMoment } from "./model.js";
import { buildPanel, showMoment } from "./panel.js";
import { walkerCentre } from "./route.js";
import { language, word } from "./words.js";

const map = /** @type {HTMLCanvasElement} */ (element("map"));

/** What one page adds to the other, and may set. */
export const stage = {
  hasOverlay: false,
  /** How many moments pass in a second of play. */
  pace: () => 1,
  /** Is told when the position changes, or play begins or ends. */
  changed() {},
  /** @type {(cell: number) => void} */
  tapped() {},
  /** @type {(pen: CanvasRenderingContext2D) => void} */
  drawMarks() {},
};

/** A moment, with a fraction on the way to the next. */
export let position = 0;
export let isPlaying = false;
let lastFrameAt = 0;
let isFrameDue = false;
let dueFrame = 0;

export function redraw() {
  if (!isFrameDue) dueFrame = requestAnimationFrame(drawFrame);
  isFrameDue = true;
}

/** For a frame that may take a while, so that the sign of work is painted first. */
export function redrawSlowly() {
  element("stage").ariaBusy = "true";
  if (isFrameDue) cancelAnimationFrame(dueFrame);
  isFrameDue = true;
  dueFrame = requestAnimationFrame(() => (dueFrame = requestAnimationFrame(drawFrame)));
}

/** @param {number} now */
function drawFrame(now) {
  isFrameDue = false;
  if (isPlaying) {
    const wanted = position + clamp((now - lastFrameAt) / 1000, 0, 0.25) * stage.pace();
    lastFrameAt = now;
    isPlaying = wanted < lastMoment;
    moveTo(wanted);
  }
  const pen = penOf(map);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  drawGround(pen, Math.round(position), stage.hasOverlay);
  drawLayers(pen, position);
  stage.drawMarks(pen);
  drawLabels(pen, stage.hasOverlay);
  drawRulers(pen);
  map.style.touchAction = showsAll() ? "pan-y" : "none";
  element("stage").ariaBusy = "false";
}

function followWalker() {
  if (hasRoute && camera.follows) bring(walkerCentre(position), 0.3);
}

/** @param {number} wanted */
function moveTo(wanted) {
  position = clamp(wanted, 0, lastMoment);
  showMoment(Math.round(position));
  showEvents(Math.round(position));
  followWalker();
  stage.changed();
  redraw();
}

/** @param {number} moment */
export function playFrom(moment) {
  isPlaying = true;
  lastFrameAt = performance.now();
  moveTo(moment);
}

/** @param {number} moment */
export function seek(moment) {
  isPlaying = false;
  moveTo(Math.round(moment));
  showEvents(position, true);
}

export function findWalker() {
  if (hasRoute && !isInView(walkerCentre(position), 0)) bring(walkerCentre(position), 0);
}

/**
 * Goes to an event that was picked, and shows where it happens.
 * @param {number} moment
 */
function visit(moment) {
  isPlaying = false;
  moveTo(moment);
  findWalker();
}

/** For a new scene or a new theme. */
export function rebuild() {
  buildPanel();
  buildEvents(visit);
  if (camera.isFitted) fit();
  moveTo(position);
}

/** @param {number} factor */
function zoomOnWalker(factor) {
  const seesWalker = hasRoute && isInView(walkerCentre(position), 0);
  zoom(factor);
  if (seesWalker) bring(walkerCentre(position), 0);
}

/**
 * The view goes on following a walker that is still in it. It doesn't move until the walker does.
 * @param {number} factor
 * @param {number[]} still
 */
function zoomAbout(factor, still) {
  zoom(factor, still);
  camera.follows = hasRoute && isInView(walkerCentre(position), 0);
}

/** @param {PointerEvent} event */
function describeCell({ offsetX, offsetY }) {
  const cell = cellAt(offsetX, offsetY);
  const parts = cell === undefined ? [] : [cellName(cell)];
  if (cell !== undefined && stage.hasOverlay) {
    const rank = arrivalRanks()[cell];
    parts.push(rank ? `${word("earliest")} ${arrivalText(rank)}` : word("never"));
  }
  element("readout").textContent = parts.join(" · ");
}

function resize() {
  camera.width = map.clientWidth;
  camera.height = map.clientHeight;
  [map.width, map.height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (camera.isFitted) fit();
  else followWalker();
  redraw();
}

function writeWords() {
  document.documentElement.lang = language.tag;
  for (const worded of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-word], [data-tip]"))) {
    if (worded.dataset.word) worded.replaceChildren(sentence(word(worded.dataset.word)));
    if (worded.dataset.tip) worded.title = worded.ariaLabel = word(worded.dataset.tip);
  }
}

/** @typedef {Record<string, () => void>} Actions */

/** @type {Actions} */
const VIEW_BUTTONS = { in: () => zoomOnWalker(1.5), out: () => zoomOnWalker(1 / 1.5), fit };

/** @type {Actions} */
const VIEW_KEYS = {
  "+": VIEW_BUTTONS.in,
  "=": VIEW_BUTTONS.in,
  "-": VIEW_BUTTONS.out,
  0: fit,
  "Shift ArrowLeft": () => pan(80, 0),
  "Shift ArrowRight": () => pan(-80, 0),
  "Shift ArrowUp": () => pan(0, 80),
  "Shift ArrowDown": () => pan(0, -80),
};

/**
 * Space presses a control only if the keyboard was used to reach it. After a click it keeps the page's own meaning.
 * @param {Actions} keys by their names, such as `a`, `Home` or `Control Shift z`
 */
function watchKeys(keys) {
  let isTabbing = true;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  /** @param {KeyboardEvent} event */
  const pressesControl = ({ key, target }) =>
    key === " " && isTabbing && /** @type {Element} */ (target).matches("button, select, [type=checkbox]");
  document.onkeydown = (event) => {
    isTabbing ||= event.key === "Tab";
    const control = event.ctrlKey || event.metaKey ? "Control " : "";
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = (event.shiftKey && keys[`${control}Shift ${key}`]) || keys[control + key];
    if (!action || pressesControl(event) || event.altKey) return;
    event.preventDefault();
    action();
    redraw();
  };
  // Firefox presses a control when Space is let go.
  document.onkeyup = (event) => void (event.key === " " && !pressesControl(event) && event.preventDefault());
}

/**
 * @param {Actions} buttons by their ids
 * @param {Actions} keys
 */
export function openStage(buttons, keys) {
  writeWords();
  rebuild();
  for (const [id, action] of Object.entries({ ...VIEW_BUTTONS, ...buttons })) {
    element(id).addEventListener("click", () => action());
    element(id).addEventListener("click", redraw);
  }
  watchKeys({ ...VIEW_KEYS, ...keys });
  /** @type {(x: number, y: number) => void} */
  const tap = (x, y) => {
    const cell = cellAt(x, y);
    if (cell !== undefined) stage.tapped(cell);
  };
  watchGestures(map, { zoom: zoomAbout, tap, change: redraw });
  backdrop.onload = redraw;
  map.addEventListener("pointermove", describeCell);
  map.addEventListener("pointerdown", describeCell);
  map.addEventListener("pointerleave", () => element("readout").replaceChildren());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    forgetDrawings();
    rebuild();
  });
  new ResizeObserver(resize).observe(map);
}
