// What `data.rs` puts in the page: the types of `render/scene`, whose comments say what they mean.

export interface Column {
  length: number;
  text: string;
}

/** The high and the low 32 bits of each number. */
export type Wide = [Column, Column];

/** Cells, each as its place in reading order. */
type Cells = Column;
/** A place in `icons`. */
type Icon = number;
/** A place in a language's `texts`. */
type Text = number;

/** In hundredths of a cell, from one cell before the map's corner. */
export interface Points {
  x: Column;
  y: Column;
}

export type Paint = [ink: string, percent: number];

export interface Shade {
  near: Paint;
  far: Paint;
}

export interface Length {
  cells: number;
  pixels: number;
}

export interface Pen {
  paint: Shade;
  width: Length;
  dash: Length;
}

/** Part of an icon: a path that is stroked if it has a width, or else filled; or some words. */
export interface Mark {
  paint: Paint;
  path?: string;
  width?: number;
  dash?: number;
  words?: { text: string; at: [number, number]; size: number };
}

export type When = { type: "beat"; beats: Column; is: boolean } | { type: "switch"; set: number; is: boolean };

export interface Kind {
  tint?: Paint;
  solid?: { paint: Paint; pale: Paint };
  label?: string;
  looks: { when: When[]; icon: Icon; isOver: boolean; speck: Paint | null }[];
}

export interface Frame {
  reach: [before: number, after: number];
  fill: Paint | null;
  pen: Pen;
}

export interface Sprite {
  frame: Frame | null;
  icons: Icon[];
  side: Length;
}

export interface Stroke {
  paint: Shade;
  weight: number;
  /** The first and the last point of each stretch. */
  firsts: Column;
  lasts: Column;
  isAhead: boolean;
}

export type Figure =
  | { type: "tiles"; isOver: boolean }
  | { type: "stamps"; sprite: Sprite; centres: Points }
  | { type: "lines"; pen: Pen; from: Points; to: Points }
  | { type: "movers"; sprite: Sprite; cycles: Cells[] }
  | { type: "pieces"; sprite: Sprite; pieces: { events: Column; cell: Cells }[] }
  | { type: "route"; strokes: Stroke[]; ink: string }
  | { type: "walker"; sprites: Sprite[]; picks: Column };

export interface Tally {
  type: "tally";
  items: { icon: Icon; name: string }[];
  changes: [event: number, item: number, amount: number][];
  empty: Text;
}

export type Reading =
  | { type: "time" }
  | { type: "cell" }
  | { type: "count"; counts: Wide }
  | { type: "choice"; options: Text[]; picks: Column }
  | Tally;

export interface Data {
  rows: number;
  columns: number;
  /** The cells to fit in the window, from the first row and column to just before the last. */
  view: { left: number; top: number; right: number; bottom: number };
  /** The address of a picture that lies under the map. */
  backdrop: string | null;
  firstNumber: number;
  /** Times are then in billionths, and arrivals are rounded to tenths. */
  hasFractions: boolean;
  /** Each time has been divided by this power of ten. */
  exponent: number;
  hasStart: boolean;
  icons: Mark[][];
  /** The first is for a reader who asks for none of them. */
  languages: { tag: string; texts: string[] }[];
  caption: Text;
  /** The icon for the caption, if that tells of something gone wrong. */
  failure: Icon | null;
  labels: Record<string, Text>;
  kinds: Kind[];
  /** Each cell's place in `kinds`. */
  codes: Column;
  /** For each set, its flips in the order of their cells. Those that all cells share are given as the first's. */
  switches: { isShared: boolean; cell: Cells; time: Wide; events: Column }[];
  landmarks: Cells;
  line: Points;
  lineWidth: number;
  layers: { isNear: boolean; figure: Figure }[];
  moments: { cell: Cells; point: Column; events: Column; time: Wide };
  fields: { label: Text; reading: Reading }[];
  /** Each event's code is a place in the other two. */
  events: { codes: Column; icons: Column; texts: Column };
  legend: { icon: Icon; label: Text }[];
  /** The colours of a heat map, from no time to the `most`. */
  scale: { paints: Paint[]; most: string } | null;
  arrivals: { hasSolids: boolean; ranks: Column; times: Wide } | null;
}
