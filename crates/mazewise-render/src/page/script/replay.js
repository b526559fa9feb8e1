// The replay page: its caption, and the controls that move through time.

import { camera, clamp } from "./camera.js";
import { phrase, smallIcon } from "./elements.js";
import { data, element, hasRoute, lastMoment, momentOf, moments, timeText } from "./model.js";
import { isPlaying, openStage, playFrom, position, redrawSlowly, seek, stage } from "./stage.js";
import { word } from "./words.js";

const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const overlay = /** @type {HTMLInputElement} */ (element("overlay"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

// At normal speed a long route takes about a minute, unless the walker would then be too quick to follow.
stage.pace = () => Math.max(4, Math.min(lastMoment / 60, 1000 / camera.scale)) * Number(speed.value);

stage.changed = () => {
  scrub.value = String(Math.round(position));
  scrub.ariaValueText = timeText(Math.round(position));
  element("play").ariaPressed = String(isPlaying);
};

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
}

const BUTTONS = {
  first: () => seek(0),
  back: () => seek(position - 1),
  play: () => (isPlaying ? seek(position) : playFrom(position === lastMoment ? 0 : position)),
  forward: () => seek(position + 1),
  last: () => seek(lastMoment),
};

const KEYS = {
  Home: BUTTONS.first,
  ArrowLeft: BUTTONS.back,
  " ": BUTTONS.play,
  ArrowRight: BUTTONS.forward,
  End: BUTTONS.last,
  "[": () => seek(momentOf((moments.events[Math.round(position) - 1] ?? 1) - 1)),
  "]": () => seek(hasRoute ? momentOf(moments.events[Math.round(position)]) : lastMoment),
  ArrowUp: () => changeSpeed(1),
  ArrowDown: () => changeSpeed(-1),
  a: () => overlay.click(),
};

element("caption").replaceChildren(...(data.failure === null ? [] : [smallIcon(data.failure)]), phrase(data.caption));
element("caption").classList.toggle("failure", data.failure !== null);
element("help").textContent = word(lastMoment > 0 ? "help" : "help-map");
element("transport").hidden = lastMoment === 0;
element("overlay-switch").hidden = !data.hasStart;
element("overlay-label").textContent = word(data.arrivals ? "overlay" : "overlay-stopped");
scrub.max = String(lastMoment);
overlay.disabled = !data.arrivals;
stage.hasOverlay = overlay.checked = !overlay.disabled && !hasRoute;
openStage(BUTTONS, KEYS);
// With no route, the page opens on all that can be reached.
if (!hasRoute) seek(lastMoment);

scrub.oninput = () => seek(Number(scrub.value));
overlay.onchange = () => {
  stage.hasOverlay = overlay.checked;
  redrawSlowly();
};
// A browser may put back the controls as they were left.
window.onpageshow = () =>
  setTimeout(() => {
    stage.hasOverlay = overlay.checked;
    if (!isPlaying) seek(Number(scrub.value));
  });
