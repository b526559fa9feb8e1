// The side panel: the walker's state, the list of events and the legend.

import { iconCanvas } from "./brush.js";
import { unpack, unpackWide } from "./column.js";
import {
  cellName,
  codes,
  data,
  element,
  happenedBy,
  hasRoute,
  lastMoment,
  momentOf,
  moments,
  timeText,
} from "./model.js";
import { text, word } from "./words.js";

/** @import { Reading, Tally } from "./data" */

/** The list holds this many events at a time, so that a long route stays smooth. */
const EVENTS_A_PAGE = 100;
const events = { codes: unpack(data.events.codes), icons: unpack(data.events.icons), texts: unpack(data.events.texts) };

/**
 * Text goes in only as children, never as markup.
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} icon */
const smallIcon = (icon) => iconCanvas(icon, Math.ceil(22 * devicePixelRatio));

/**
 * @param {Tally} tally
 * @param {number} moment
 */
function itemsHeld({ items, changes, empty }, moment) {
  const counts = items.map(() => 0);
  for (const [event, item, amount] of changes) {
    if (event < happenedBy(moment)) counts[item] += amount;
  }
  const held = [];
  for (const [nth, { icon, name }] of items.entries()) {
    if (counts[nth] > 0) held.push(make("span", {}, smallIcon(icon), name, counts[nth] > 1 ? ` ×${counts[nth]}` : ""));
  }
  return held.length ? held : [text(empty)];
}

/**
 * @param {Reading} reading
 * @returns {(moment: number) => (Node | string)[]}
 */
function readerOf(reading) {
  switch (reading.type) {
    case "time":
      return (moment) => [timeText(moment)];
    case "cell":
      return (moment) => [cellName(moments.cell[moment])];
    case "count": {
      const count = unpackWide(reading.counts);
      return (moment) => [String(count(moment))];
    }
    case "choice": {
      const picks = unpack(reading.picks);
      return (moment) => [text(reading.options[picks[moment]])];
    }
    case "tally":
      return (moment) => itemsHeld(reading, moment);
  }
}

const fields = data.fields.map(({ label, reading }) => ({
  label,
  type: reading.type,
  read: readerOf(reading),
  value: make("dd", { className: reading.type }),
}));

/**
 * About how many characters a field needs at most, so that the panel keeps still while its values change.
 * @param {(typeof fields)[number]} field
 */
function longest({ type, read }) {
  if (type === "cell") return cellName(codes.length - 1).length;
  if (type === "tally") return 14;
  return Math.max(...[0, lastMoment].map((moment) => read(moment).join("").length));
}

let firstListed = -1;
let shownEvents = -1;

/** Builds what doesn't change with the moment. */
export function buildPanel() {
  const boxes = fields.map((field) =>
    make("div", { style: `--longest: ${longest(field)}` }, make("dt", {}, text(field.label)), field.value),
  );
  element("state").replaceChildren(...boxes);
  const entries = data.legend.map(({ icon, label }) => make("li", {}, smallIcon(icon), text(label)));
  element("legend").replaceChildren(...entries);
  element("timeline").hidden = !hasRoute;
  firstListed = shownEvents = -1;
}

/**
 * @param {number} moment
 * @param {(moment: number) => void} seek
 */
export function showMoment(moment, seek) {
  const happened = happenedBy(moment);
  for (const { type, read, value } of fields) {
    // A tally is slow to draw, and only an event changes it.
    if (type !== "tally" || happened !== shownEvents) value.replaceChildren(...read(moment));
  }
  if (!hasRoute || happened === shownEvents) return;
  shownEvents = happened;
  listEvents(happened - 1 - ((happened - 1) % EVENTS_A_PAGE), seek);
  const current = markEvents();
  const list = element("events");
  if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}

/**
 * @param {number} first
 * @param {(moment: number) => void} seek
 */
function listEvents(first, seek) {
  if (first === firstListed) return;
  firstListed = first;
  const buttons = Array.from(events.codes.subarray(first, first + EVENTS_A_PAGE), (code, nth) => {
    const moment = momentOf(first + nth);
    const phrase = make("span", {}, text(events.texts[code]));
    const parts = [make("b", {}, timeText(moment)), smallIcon(events.icons[code]), phrase];
    return make("button", { value: first + nth, onclick: () => seek(moment) }, ...parts);
  });
  /** @type {(label: string, page: number) => HTMLElement} */
  const more = (label, page) => {
    const onclick = () => {
      listEvents(page, seek);
      markEvents();
      element("events").scrollTop = page < first ? element("events").scrollHeight : 0;
    };
    return make("button", { className: "more", onclick }, word(label));
  };
  if (first > 0) buttons.unshift(more("earlier", first - EVENTS_A_PAGE));
  if (first + EVENTS_A_PAGE < events.codes.length) buttons.push(more("later", first + EVENTS_A_PAGE));
  element("events").replaceChildren(...buttons.map((button) => make("li", {}, button)));
}

/** Dims the events still to come, and returns the latest that has happened. */
function markEvents() {
  const buttons = [...element("events").querySelectorAll("button")].filter((button) => button.value);
  for (const button of buttons) {
    button.classList.toggle("later", Number(button.value) >= shownEvents);
    button.ariaCurrent = Number(button.value) === shownEvents - 1 ? "step" : null;
  }
  return buttons.find((button) => button.ariaCurrent);
}
