// The list of events. It follows the time, but holds still while someone points at it.

import { unpack } from "./column.js";
import { make, phrase, smallIcon } from "./elements.js";
import { data, element, happenedBy, hasRoute, lastMoment, momentOf, onLoad, timeText } from "./model.js";
import { word } from "./words.js";

/** The list holds this many events at a time, so that a long route stays smooth. */
const EVENTS_A_PAGE = 100;
/** @type {{ codes: Uint32Array, icons: Uint32Array, texts: Uint32Array }} */
let events;
/** A failure is told last, as one more event. */
let eventCount = 0;
onLoad(() => {
  events = { codes: unpack(data.events.codes), icons: unpack(data.events.icons), texts: unpack(data.events.texts) };
  eventCount = events.codes.length + Number(data.failure !== null);
});
const eventList = element("events");

let firstListed = -1;
let shownEvents = -1;
let pickedEvent = -1;
let isPointedAt = false;
/** @type {(moment: number) => void} */
let goTo;

/** @param {(moment: number) => void} visit what picking an event does */
export function buildEvents(visit) {
  goTo = visit;
  firstListed = shownEvents = -1;
  element("timeline").hidden = eventCount === 0;
  eventList.onpointerenter = () => (isPointedAt = true);
  eventList.onpointerleave = ({ pointerType }) => {
    isPointedAt = false;
    // A finger leaves at the end of each scroll and before each tap, when the list must stay put.
    if (pointerType !== "touch") revealCurrent();
  };
}

/**
 * @param {number} moment
 * @param {boolean} [insists] whether to bring the current event into view, even if it is the same or is pointed at
 */
export function showEvents(moment, insists = false) {
  const happened = moment === lastMoment ? eventCount : happenedBy(moment);
  if (happened === shownEvents && !insists) return;
  shownEvents = happened;
  pickedEvent = -1;
  if (isPointedAt && firstListed >= 0 && !insists) markEvents();
  else revealCurrent();
}

/** Of several events at one moment, it is the one that was picked, or else the last. */
const currentEvent = () => (pickedEvent < 0 ? Math.max(shownEvents - 1, 0) : pickedEvent);

function revealCurrent() {
  listEvents(currentEvent() - (currentEvent() % EVENTS_A_PAGE));
  const current = markEvents();
  if (!current) return;
  const top = current.offsetTop - eventList.scrollTop;
  if (top < 0 || top + current.offsetHeight > eventList.clientHeight) {
    eventList.scrollTop = current.offsetTop - eventList.clientHeight / 4;
  }
}

/** @param {number} event */
function eventButton(event) {
  const code = events.codes[event];
  const failure = event < events.codes.length ? null : data.failure;
  const moment = failure === null ? momentOf(event) : lastMoment;
  const onclick = () => {
    // A finger has left the list by the time of its click.
    const wasPointedAt = isPointedAt;
    isPointedAt = true;
    goTo(moment);
    isPointedAt = wasPointedAt;
    pickedEvent = event;
    markEvents();
  };
  const time = make("b", {}, hasRoute ? timeText(moment) : "");
  const told = [smallIcon(failure ?? events.icons[code]), phrase(failure === null ? events.texts[code] : data.caption)];
  return make("button", { value: event, className: failure === null ? "" : "failure", onclick }, time, ...told);
}

/** @param {number} first */
function listEvents(first) {
  if (first === firstListed) return;
  firstListed = first;
  const length = Math.min(EVENTS_A_PAGE, eventCount - first);
  const buttons = Array.from({ length }, (_, nth) => eventButton(first + nth));
  /** @type {(label: string, page: number) => HTMLElement} */
  const more = (label, page) => {
    const onclick = () => {
      listEvents(page);
      markEvents();
      eventList.scrollTop = page < first ? eventList.scrollHeight : 0;
    };
    return make("button", { className: "more", onclick }, word(label));
  };
  if (first > 0) buttons.unshift(more("earlier", first - EVENTS_A_PAGE));
  if (first + EVENTS_A_PAGE < eventCount) buttons.push(more("later", first + EVENTS_A_PAGE));
  eventList.replaceChildren(...buttons.map((button) => make("li", {}, button)));
}

/** Dims the events still to come, and marks the current one. */
function markEvents() {
  const buttons = [...eventList.querySelectorAll("button")].filter((button) => button.value);
  for (const button of buttons) {
    button.classList.toggle("later", Number(button.value) >= shownEvents);
    button.ariaCurrent = Number(button.value) === currentEvent() ? "step" : null;
  }
  return buttons.find((button) => button.ariaCurrent);
}
