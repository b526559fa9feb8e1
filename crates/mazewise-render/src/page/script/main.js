// Ties the controls and the keyboard to the replay.

import { forgetTheme, penOf } from "./brush.js";
import { bring, camera, cellAt, clamp, fit, isInView, pan, showsAll, watchGestures, zoom } from "./camera.js";
import { buildEvents, showEvents } from "./events.js";
import { drawLayers } from "./figures.js";
import { backdrop, drawGround, drawLabels, drawRulers } from "./ground.js";
import {
  arrivalRanks,
  arrivalText,
  cellName,
  columns,
  data,
  element,
  hasRoute,
  lastMoment,
  momentOf,
  moments,
  rows,
  timeText,
} from "./model.js";
import { buildPanel, showMoment } from "./panel.js";
import { walkerCentre } from "./route.js";
import { language, word } from "./words.js";

const map = /** @type {HTMLCanvasElement} */ (element("map"));
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const overlay = /** @type {HTMLInputElement} */ (element("overlay"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

/** At normal speed a long route takes about a minute, unless the walker would then be too quick to follow. */
const momentsASecond = () => Math.max(4, Math.min(lastMoment / 60, 1000 / camera.scale));

/** A moment, with a fraction on the way to the next. With no route, the page opens on all that can be reached. */
let position = hasRoute ? 0 : lastMoment;
let isPlaying = false;
let lastFrameAt = 0;
let isFrameDue = false;
let dueFrame = 0;

function redraw() {
  if (!isFrameDue) dueFrame = requestAnimationFrame(drawFrame);
  isFrameDue = true;
}

/** @param {number} now */
function drawFrame(now) {
  isFrameDue = false;
  if (isPlaying) {
    const seconds = clamp((now - lastFrameAt) / 1000, 0, 0.25);
    lastFrameAt = now;
    moveTo(position + seconds * momentsASecond() * Number(speed.value));
    if (position === lastMoment) setPlaying(false);
  }
  const pen = penOf(map);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  drawGround(pen, Math.round(position), overlay.checked);
  drawLayers(pen, position);
  drawLabels(pen, overlay.checked);
  drawRulers(pen);
  map.style.touchAction = showsAll() ? "pan-y" : "none";
  element("stage").ariaBusy = "false";
}

/** On a large map the overlay takes a while, so the sign of work is painted first. */
function toggleOverlay() {
  element("stage").ariaBusy = "true";
  if (isFrameDue) cancelAnimationFrame(dueFrame);
  isFrameDue = true;
  dueFrame = requestAnimationFrame(() => (dueFrame = requestAnimationFrame(drawFrame)));
}

/** @param {number} wanted */
function moveTo(wanted) {
  position = clamp(wanted, 0, lastMoment);
  scrub.value = String(Math.round(position));
  scrub.ariaValueText = timeText(Math.round(position));
  showMoment(Math.round(position));
  showEvents(Math.round(position));
  if (hasRoute && camera.follows) bring(walkerCentre(position), 0.3);
  redraw();
}

/** @param {boolean} playing */
function setPlaying(playing) {
  isPlaying = playing;
  lastFrameAt = performance.now();
  element("play").ariaPressed = String(playing);
}

/** @param {number} moment */
function seek(moment) {
  setPlaying(false);
  moveTo(Math.round(moment));
}

/**
 * Goes to an event that was picked, and shows where it happens.
 * @param {number} moment
 */
function visit(moment) {
  seek(moment);
  if (hasRoute && !isInView(walkerCentre(position), 0)) bring(walkerCentre(position), 0);
}

function togglePlay() {
  if (isPlaying) return seek(position);
  setPlaying(true);
  moveTo(position === lastMoment ? 0 : position);
}

/** @param {number} factor */
function zoomOnWalker(factor) {
  const seesWalker = hasRoute && isInView(walkerCentre(position), 0);
  zoom(factor);
  if (seesWalker) bring(walkerCentre(position), 0);
}

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  first: () => seek(0),
  back: () => seek(position - 1),
  play: togglePlay,
  forward: () => seek(position + 1),
  last: () => seek(lastMoment),
  in: () => zoomOnWalker(1.5),
  out: () => zoomOnWalker(1 / 1.5),
  fit,
};

/** @type {Record<string, () => void>} */
const KEYS = {
  Home: BUTTONS.first,
  ArrowLeft: BUTTONS.back,
  " ": BUTTONS.play,
  ArrowRight: BUTTONS.forward,
  End: BUTTONS.last,
  "+": BUTTONS.in,
  "=": BUTTONS.in,
  "-": BUTTONS.out,
  0: BUTTONS.fit,
  "[": () => seek(momentOf((moments.events[Math.round(position) - 1] ?? 1) - 1)),
  "]": () => seek(hasRoute ? momentOf(moments.events[Math.round(position)]) : lastMoment),
  ArrowUp: () => changeSpeed(1),
  ArrowDown: () => changeSpeed(-1),
  a: () => overlay.click(),
  A: () => overlay.click(),
  "Shift ArrowLeft": () => pan(80, 0),
  "Shift ArrowRight": () => pan(-80, 0),
  "Shift ArrowUp": () => pan(0, 80),
  "Shift ArrowDown": () => pan(0, -80),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = (event.shiftKey && KEYS[`Shift ${event.key}`]) || KEYS[event.key];
  const pressesControl = event.key === " " && /** @type {Element} */ (event.target).matches("button, select, #overlay");
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  redraw();
}

/** @param {PointerEvent} event */
function describeCell({ offsetX, offsetY }) {
  const cell = cellAt(offsetX, offsetY);
  const parts = cell === undefined ? [] : [cellName(cell)];
  if (cell !== undefined && overlay.checked) {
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
  else if (hasRoute && camera.follows) bring(walkerCentre(position), 0.3);
  redraw();
}

function applyTheme() {
  forgetTheme();
  buildPanel();
  buildEvents(visit);
  moveTo(position);
}

function writeWords() {
  document.documentElement.lang = language.tag;
  const withoutOverlay = data.hasStart ? "overlay-stopped" : "overlay-no-start";
  element("overlay-label").textContent = word(data.arrivals ? "overlay" : withoutOverlay);
  for (const worded of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-word], [data-tip]"))) {
    if (worded.dataset.word) worded.textContent = word(worded.dataset.word);
    if (worded.dataset.tip) worded.title = worded.ariaLabel = word(worded.dataset.tip);
  }
}

writeWords();
scrub.max = String(lastMoment);
overlay.disabled = !data.arrivals;
overlay.checked = !overlay.disabled && !hasRoute;
element("transport").hidden = lastMoment === 0;
element("stage").style.setProperty("--map-height", `calc(${(88 * rows) / columns}vw + 48px)`);
applyTheme();

for (const [id, action] of Object.entries(BUTTONS)) {
  element(id).addEventListener("click", action);
  element(id).addEventListener("click", redraw);
}
scrub.oninput = () => seek(Number(scrub.value));
overlay.onchange = toggleOverlay;
backdrop.onload = redraw;
// A browser may put back the controls as they were left.
window.onpageshow = () => setTimeout(() => isPlaying || seek(Number(scrub.value)));
document.onkeydown = onKey;
watchGestures(map, redraw);
map.addEventListener("pointermove", describeCell);
map.addEventListener("pointerdown", describeCell);
map.addEventListener("pointerleave", () => element("readout").replaceChildren());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTheme);
new ResizeObserver(resize).observe(map);
