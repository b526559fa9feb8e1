//! The scene as JSON, which is all that the page knows. `script/data.d.ts` describes it.

use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};

use super::column::{column, wide};
use super::counting::Counting;
use super::style;
use super::table::Interner;
use crate::mark::Point;
use crate::picture::Picture;
use crate::scene::Scene;
use crate::scene::figure::{Badge, Figure, FigureLayer, FigureRole, Piece, Shown, Stroke};
use crate::scene::icons::Icon;
use crate::scene::look::{Kind, Level, Look, Switches, When};
use crate::scene::moments::Moment;
use crate::scene::panel::{Gauge, Inventory, PanelField, Readout};
use crate::scene::shading::HEAT;
use crate::scene::sign::Sign;
use crate::strings::data_url;
use mazewise_core::grid::{Area, Cell};
use mazewise_core::language::{Language, Message, message_ids};
use mazewise_core::time::Time;

/// Which page the data is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Replay,
    /// It gets new data after each move, so that leaves out all that is slow to make.
    Play,
}

pub(super) fn all(picture: &Picture, page: Page) -> Value {
    let scene = Scene::new(picture);
    let mut writer = Writer {
        scene: &scene,
        moments: &scene.moments(),
        counting: Counting::new(picture),
        icons: Interner::new(),
        texts: Interner::new(),
    };
    let mut data = writer.scene();
    if page == Page::Replay {
        data["arrivals"] = writer.arrivals(picture);
        data["backdrop"] = scene.backdrop.map(|image| data_url(image)).into();
    }
    data["scale"] = picture
        .field()
        .map(|(_, longest)| json!({"paints": HEAT.map(style::paint), "most": longest.to_string()}))
        .into();
    data["hasStart"] = (!picture.maze.starts().is_empty()).into();
    data["failure"] = picture.is_failure().then(|| writer.icons.number(Sign::Fault.into())).into();
    // Last, since all the rest adds to them.
    data["icons"] = writer.icons();
    data["languages"] = writer.languages(picture.language);
    data
}

struct Writer<'a> {
    scene: &'a Scene<'a>,
    moments: &'a [Moment],
    counting: Counting,
    icons: Interner<Icon>,
    texts: Interner<Message>,
}

/// In hundredths of a cell, from one cell before the map's corner.
fn points(points: impl Iterator<Item = Point> + Clone) -> Value {
    let hundredths = |at: f32| ((f64::from(at) + 1.0) * 100.0).round() as u64;
    let along = |axis: usize| column(points.clone().map(|point| hundredths(point[axis])));
    json!({"x": along(0), "y": along(1)})
}

fn stroke(stroke: &Stroke) -> Value {
    let ends = |end: usize| column(stroke.stretches.iter().map(|stretch| stretch[end].into()));
    json!({
        "paint": style::shade(stroke.paint),
        "weight": style::number(stroke.weight),
        "firsts": ends(0),
        "lasts": ends(1),
        "isAhead": stroke.role == FigureRole::Preview,
    })
}

impl Writer<'_> {
    fn scene(&mut self) -> Value {
        let scene = self.scene;
        let Area { first, last } = scene.view;
        let layers = scene.layers.iter().filter(|layer| layer.shown != Shown::Still);
        json!({
            "rows": scene.shape.rows,
            "columns": scene.shape.columns,
            "view": {"left": first.column, "top": first.row, "right": last.column + 1, "bottom": last.row + 1},
            "arrivals": null,
            "backdrop": null,
            "firstNumber": scene.first_number,
            "hasFractions": self.counting.has_fractions,
            "exponent": self.counting.exponent,
            "caption": self.texts.number(scene.caption.clone()),
            "labels": self.labels(),
            "kinds": scene.cells.kinds.iter().map(|kind| self.kind(kind)).collect::<Value>(),
            "codes": column(scene.shape.cells().map(|cell| scene.cells.code(cell) as u64)),
            "switches": scene.cells.switches.iter().map(|set| self.switches(set)).collect::<Value>(),
            "landmarks": self.cells(scene.cells.landmarks()),
            "line": points(scene.line.points.iter().copied()),
            "lineWidth": style::number(scene.line.width),
            "layers": layers.map(|layer| self.layer(layer)).collect::<Value>(),
            "moments": self.walk(),
            "fields": scene.panel.fields.iter().map(|field| self.field(field)).collect::<Value>(),
            "events": self.events(),
            "legend": self.legend(),
        })
    }

    fn icons(&self) -> Value {
        let drawn = |&icon: &Icon| self.scene.marks(icon).iter().map(style::mark).collect::<Value>();
        self.icons.items.iter().map(drawn).collect()
    }

    fn languages(&self, only: Option<Language>) -> Value {
        let worded = |language: Language| {
            let texts: Value = self.texts.items.iter().map(|message| message.text(language)).collect();
            json!({"tag": language.tag(), "texts": texts})
        };
        Language::ALL.into_iter().filter(|&language| only.is_none_or(|only| only == language)).map(worded).collect()
    }

    fn labels(&mut self) -> Value {
        let mut labels = Map::new();
        static IDS: LazyLock<Vec<&str>> = LazyLock::new(|| message_ids().collect());
        for &id in &*IDS {
            if let Some(name) = id.strip_prefix("page-") {
                labels.insert(name.into(), self.texts.number(Message::new(id)).into());
            }
        }
        labels.into()
    }

    /// Cells, by their place in reading order.
    fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> Value {
        let columns = u64::from(self.scene.shape.columns);
        column(cells.into_iter().map(|cell| u64::from(cell.row) * columns + u64::from(cell.column)))
    }

    fn times(&self, times: impl Iterator<Item = Time> + Clone) -> Value {
        wide(times.map(|time| self.counting.fine(time)))
    }

    /// It has only the parts that it uses, since a map of costs may have a million kinds.
    fn kind(&mut self, kind: &Kind) -> Value {
        let mut parts = json!({"looks": kind.looks.iter().map(|look| self.look(look)).collect::<Value>()});
        if let Some(tint) = kind.tint {
            parts["tint"] = style::paint(tint);
        }
        if let Some(solid) = kind.solid {
            parts["solid"] = json!({"paint": style::paint(solid.paint), "pale": style::paint(solid.pale)});
        }
        if let Some(label) = &kind.label {
            parts["label"] = label.as_str().into();
        }
        parts
    }

    fn look(&mut self, look: &Look) -> Value {
        let condition = |when: &When| match *when {
            When::Beat { beats, is } => {
                json!({"type": "beat", "beats": column(beats.iter().map(|&beat| beat.into())), "is": is})
            }
            When::Switch { set, is } => json!({"type": "switch", "set": set, "is": is}),
        };
        let when: Value = look.when.iter().map(condition).collect();
        json!({
            "when": when,
            "icon": self.icons.number(look.icon),
            "isOver": look.level == Level::Over,
            "speck": look.speck.map(style::paint),
        })
    }

    fn switches(&self, set: &Switches) -> Value {
        let flips = set.flips();
        let flips = flips.iter();
        json!({
            "isShared": matches!(set, Switches::Shared(_)),
            "cell": self.cells(flips.clone().map(|(cell, _)| *cell)),
            "time": self.times(flips.clone().map(|(_, cue)| cue.time)),
            "events": column(flips.map(|(_, cue)| cue.events as u64)),
        })
    }

    fn layer(&mut self, layer: &FigureLayer) -> Value {
        let figure = match &layer.figure {
            Figure::Tiles(level) => json!({"type": "tiles", "isOver": *level == Level::Over}),
            Figure::Stamps { sprite, centres } => {
                json!({"type": "stamps", "sprite": self.sprite(sprite), "centres": points(centres.iter().copied())})
            }
            Figure::Lines { pen, ends } => {
                let [from, to] = [0, 1].map(|end| points(ends.iter().map(move |line| line[end])));
                json!({"type": "lines", "pen": style::pen(*pen), "from": from, "to": to})
            }
            Figure::Movers { sprite, cycles } => {
                let cycles: Value = cycles.iter().map(|cycle| self.cells(cycle.iter().copied())).collect();
                json!({"type": "movers", "sprite": self.sprite(sprite), "cycles": cycles})
            }
            Figure::Pieces { sprite, pieces } => {
                let gone = Cell::new(self.scene.shape.rows, 0);
                let stops = |piece: &Piece| {
                    let stops = piece.0.iter();
                    let events = column(stops.clone().map(|stop| stop.0 as u64));
                    json!({"events": events, "cell": self.cells(stops.map(|stop| stop.1.unwrap_or(gone)))})
                };
                let pieces: Value = pieces.iter().map(stops).collect();
                json!({"type": "pieces", "sprite": self.sprite(sprite), "pieces": pieces})
            }
            Figure::Route { strokes, ink } => {
                let strokes: Value = strokes.iter().map(stroke).collect();
                json!({"type": "route", "strokes": strokes, "ink": style::ink_name(*ink)})
            }
            Figure::Walker { sprites, pick } => {
                let sprites: Value = sprites.iter().map(|sprite| self.sprite(sprite)).collect();
                let picks = column(self.moments.iter().map(|&moment| pick(moment) as u64));
                json!({"type": "walker", "sprites": sprites, "picks": picks})
            }
        };
        json!({"isNear": layer.shown == Shown::Near, "figure": figure})
    }

    fn sprite(&mut self, sprite: &Badge) -> Value {
        let icons: Value = sprite.icons.iter().map(|&icon| self.icons.number(icon)).collect();
        json!({"frame": sprite.frame.map(style::frame), "icons": icons, "side": style::length(sprite.side)})
    }

    fn walk(&self) -> Value {
        let scene = self.scene;
        let moments = self.moments.iter();
        json!({
            "cell": self.cells(moments.clone().map(|moment| scene.path[moment.visit].cell)),
            "point": column(moments.clone().map(|moment| scene.line.at[moment.visit].into())),
            "events": column(moments.clone().map(|moment| moment.events as u64)),
            "time": self.times(moments.map(|moment| moment.time)),
        })
    }

    fn field(&mut self, field: &PanelField) -> Value {
        let moments = self.moments;
        let readings = |gauge: &Gauge| Vec::from_iter(moments.iter().map(|&moment| gauge(moment)));
        let reading = match &field.reading {
            Readout::Time => json!({"type": "time"}),
            Readout::Cell => json!({"type": "cell"}),
            Readout::Count(gauge) => json!({"type": "count", "counts": wide(readings(gauge).iter().copied())}),
            Readout::Choice(gauge, options) => {
                let options: Value = options.iter().map(|option| self.texts.number(option.clone())).collect();
                json!({"type": "choice", "options": options, "picks": column(readings(gauge))})
            }
            Readout::Tally(tally) => self.tally(tally),
        };
        json!({"label": self.texts.number(field.label.clone()), "reading": reading})
    }

    fn tally(&mut self, tally: &Inventory) -> Value {
        let items = tally.items.iter().map(|(icon, name)| json!({"icon": self.icons.number(*icon), "name": name}));
        let items: Value = items.collect();
        let changes: Value = tally.changes.iter().map(|it| json!([it.event, it.item, it.amount])).collect();
        json!({"type": "tally", "items": items, "changes": changes, "empty": self.texts.number(tally.empty.clone())})
    }

    /// Each distinct fact is told once.
    fn events(&mut self) -> Value {
        let mut tellings = Vec::new();
        let mut codes = FxHashMap::default();
        let codes = column(self.scene.events.iter().map(|event| {
            *codes.entry((Arc::as_ptr(&event.shared), self.scene.ends_shield(event))).or_insert_with(|| {
                tellings.push(self.scene.telling(event));
                tellings.len() as u64 - 1
            })
        }));
        let icons = column(tellings.iter().map(|(icon, _)| self.icons.number(*icon) as u64));
        let texts = column(tellings.into_iter().map(|(_, message)| self.texts.number(message) as u64));
        json!({"codes": codes, "icons": icons, "texts": texts})
    }

    fn legend(&mut self) -> Value {
        let mut entries = Vec::new();
        for entry in self.scene.legend.iter().filter(|entry| !entry.is_still) {
            let icon = self.icons.number(entry.sign.into());
            entries.push(json!({"icon": icon, "label": self.texts.number(entry.label.clone())}));
        }
        entries.into()
    }

    /// The distinct earliest times in order, and for each cell how many of them it takes to reach it: 0 for never.
    /// Solid cells are left out unless one is reached, which keeps the differences small.
    fn arrivals(&self, picture: &Picture) -> Value {
        let Some(times) = picture.arrivals() else { return Value::Null };
        let scene = self.scene;
        let is_solid = |cell| scene.cells.kind(cell).solid.is_some();
        let has_solids = scene.shape.cells().any(|cell| is_solid(cell) && times.get(cell).is_some());
        let listed = scene.shape.cells().filter(|&cell| has_solids || !is_solid(cell));
        let counts: Vec<_> = listed.map(|cell| times.get(cell).map(|time| self.counting.coarse(time))).collect();
        let mut distinct = Vec::from_iter(counts.iter().flatten().copied().collect::<FxHashSet<_>>());
        distinct.sort_unstable();
        let rank = |count: u64| distinct.partition_point(|&other| other <= count) as u64;
        let ranks = column(counts.iter().map(|count| count.map_or(0, rank)));
        json!({"hasSolids": has_solids, "ranks": ranks, "times": wide(distinct.iter().copied())})
    }
}
