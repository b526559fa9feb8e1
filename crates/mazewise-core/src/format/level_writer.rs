//! Writes a maze as a level file.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::cost_text;
use super::legend::default_meaning;
use super::lines::LONGEST_TEXT;
use super::metadata_keys::SHIELDS;
use super::spelling::{self, list, quoted};
use crate::error::Error;
use crate::grid::{Bits, Cell};
use crate::maze::{Consumed, Corners, Diagonals, Landmark, Maze, Metadata, Numbering, Settings, Shrinks, Slides, Tile};

impl Maze {
    /// The text of a level file that reads back as this maze.
    ///
    /// Fails on what a level can't say: a [`Rule`](crate::Rule) of your own, or a contest maze's start or goal
    /// on a wall.
    ///
    /// ```
    /// # use mazewise_core as mazewise;
    /// use mazewise::Maze;
    ///
    /// let maze: Maze = "2 3\n.#\n..".parse()?;
    /// assert_eq!(maze.to_level()?, "map = '''\nS#\n.T\n'''\n\n[shield]\nticks = 3\n");
    /// # Ok::<(), mazewise::Error>(())
    /// ```
    pub fn to_level(&self) -> Result<String, Error> {
        self.check_sayable()?;
        let is_floor = |cell: &Cell| self.tile(*cell) == Some(&Tile::Floor);
        let goals_drawn = self.goals.iter().all(is_floor);
        let drawn_goals = if goals_drawn { self.goals() } else { &[] };
        let drawn_start = self.start().filter(|start| is_floor(start) && !drawn_goals.contains(start));

        let mut level = Text::default();
        if let Numbering::Tiled { x, y } = self.world.numbering
            && (x, y) != (0, 0)
        {
            level.0 += &format!("# Cell [0, 0] is x {x}, y {y} in Tiled.\n");
        }
        let legend = self.draw(&mut level.0, drawn_start, drawn_goals)?;
        level.key("costs", cost_text::written(self));
        level.key("start", self.start().filter(|_| drawn_start.is_none()));
        level.key("starts", (self.starts().len() > 1).then(|| list(self.starts())));
        match self.goals() {
            _ if goals_drawn => {}
            [goal] => level.key("goal", Some(goal)),
            goals => level.key("goal", Some(list(goals))),
        }
        level.rules(self.settings());
        if !legend.is_empty() {
            level.table("[legend]");
            legend.iter().for_each(|(symbol, tile)| level.key(&format!("\"{symbol}\""), Some(spelling::tile(tile))));
        }
        level.metadata(self.metadata(), self.goals());
        for path in &self.settings().patrols {
            level.table("[[patrol]]");
            level.key("path", Some(list(path)));
        }
        if level.0.len() as u64 > LONGEST_TEXT { Err(too_large()) } else { Ok(level.0) }
    }

    fn check_sayable(&self) -> Result<(), Error> {
        if !self.settings().custom.is_empty() {
            return Err(told!("level-write-custom", "level-fix-write-custom"));
        }
        let goals = self.goals.iter().filter(|&&goal| !self.can_stand_on(goal)).map(|cell| ("goal", cell));
        let ends =
            self.starts().iter().filter(|_| !self.settings().blocked_start).map(|cell| ("start", cell)).chain(goals);
        if let Some((end, cell)) = ends.into_iter().find(|(_, cell)| !self.tiles().open.has(**cell)) {
            let name = if end == "start" { message!("level-start") } else { message!("level-goal") };
            let message = message!("level-write-walled-end", end = name.clone(), cell = *cell);
            return Err(Error::new(message, message!("level-fix-write-walled-end", end = name, flag = end)));
        }
        if u64::from(self.rows()) * u64::from(self.columns() + 1) > LONGEST_TEXT { Err(too_large()) } else { Ok(()) }
    }

    /// Writes the `map` key, and returns the symbols that the default legend lacks.
    fn draw(&self, text: &mut String, start: Option<Cell>, goals: &[Cell]) -> Result<Vec<(char, &Tile)>, Error> {
        let defaults = ('!'..='~').filter_map(|symbol| Some((default_meaning(symbol)?, symbol)));
        let defaults: Vec<_> = defaults.filter(|(meaning, _)| meaning.end.is_none()).collect();
        let mut symbols: FxHashMap<&Tile, char> =
            defaults.iter().map(|(meaning, symbol)| (&meaning.tile, *symbol)).collect();
        let (mut spare, mut legend, mut goals) = (spare_symbols(), Vec::new(), goals.iter().peekable());
        text.push_str("map = '''\n");
        for cell in self.shape().cells() {
            let tile = self.tiles().get(self.shape().index(cell));
            text.push(match symbols.get(tile) {
                _ if start == Some(cell) => 'S',
                _ if goals.next_if_eq(&&cell).is_some() => 'T',
                Some(&symbol) => symbol,
                None => {
                    let help = message!("level-fix-write-kinds");
                    let symbol = spare.next().ok_or_else(|| Error::new(message!("level-write-kinds"), help))?;
                    symbols.insert(tile, symbol);
                    legend.push((symbol, tile));
                    symbol
                }
            });
            if cell.column + 1 == self.columns() {
                text.push('\n');
            }
        }
        text.push_str("'''\n");
        Ok(legend)
    }
}

fn too_large() -> Error {
    told!("level-write-large", "level-fix-write-large")
}

/// The symbols that mean nothing by default and need no escape, most readable first.
fn spare_symbols() -> impl Iterator<Item = char> {
    let ascii = "ghijklmnopqruvwyzGHIJKLMNOPQRUVWYZ~^@&*+!?:;/|<>()[]{}_-0".chars();
    let letters = ('\u{c0}'..'\u{2b0}').chain('\u{4e00}'..'\u{a000}').chain('\u{ac00}'..'\u{d7a4}');
    ascii.chain(letters).chain('\u{10000}'..=char::MAX)
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn table(&mut self, header: &str) {
        self.0 += &format!("\n{header}\n");
    }

    fn key(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.0 += &format!("{key} = {value}\n");
        }
    }

    fn metadata(&mut self, metadata: &Metadata, goals: &[Cell]) {
        if metadata.time.is_some() || !metadata.must_visit.is_empty() || metadata.reach_all {
            self.table("[expect]");
            self.key("time", metadata.time.map(list));
            let landmarks = metadata.must_visit.iter().map(|landmark| list(&landmark.cells));
            self.key("must_visit", (!metadata.must_visit.is_empty()).then(|| list(landmarks)));
            self.key("reach_all", metadata.reach_all.then_some(true));
        }
        let counters = metadata.wasted.iter().map(String::as_str);
        let wasted: Vec<_> =
            metadata.wastes_shields.then_some(SHIELDS).into_iter().chain(counters).map(quoted).collect();
        if !metadata.accepted_cells.is_empty()
            || !wasted.is_empty()
            || metadata.accepts_softlocks
            || metadata.min_room > 0
        {
            self.table("[accept]");
            self.key("at", (!metadata.accepted_cells.is_empty()).then(|| list(&metadata.accepted_cells)));
            self.key("wasting", (!wasted.is_empty()).then(|| list(wasted)));
            self.key("softlocks", metadata.accepts_softlocks.then_some(true));
            self.key("min_room", (metadata.min_room > 0).then_some(metadata.min_room));
        }
        let is_goal = |target: &Landmark| target.cells.iter().any(|cell| goals.contains(cell));
        let has_a_say = metadata.reach_all
            || !metadata.entrances.is_empty()
            || metadata.lacks_walls
            || metadata.targets.iter().any(|it| !is_goal(it));
        if let Some(drawn) = metadata.drawn.as_ref().filter(|_| has_a_say) {
            self.table("[editor]");
            self.key("entrances", (!metadata.entrances.is_empty()).then(|| list(&metadata.entrances)));
            for (key, things) in [("targets", &metadata.targets), ("objects", &metadata.objects)] {
                let things =
                    things.iter().map(|it| format!("{{ name = {}, at = {} }}", quoted(&it.name), list(&it.cells)));
                self.key(key, (things.len() > 0).then(|| list(things)));
            }
            let undrawn = Vec::from_iter(Bits::full(drawn.shape).without(drawn).cells());
            let runs = undrawn.chunk_by(|one, next| one.row == next.row && one.column + 1 == next.column);
            self.key(
                "undrawn",
                (!undrawn.is_empty()).then(|| list(runs.map(|run| list([run[0], run[run.len() - 1]])))),
            );
            self.key("lacks_walls", metadata.lacks_walls.then_some(true));
        }
    }

    /// Writes the settings that differ from their defaults. A new one won't compile until it is written here.
    fn rules(&mut self, settings: &Settings) {
        let &Settings {
            diagonals,
            corners,
            deadline,
            collect_keys,
            ref consume_keys,
            climbs,
            waiting,
            blocked_start,
            slides,
            pace,
            fire_every,
            ref needs,
            turning,
            facing,
            ref counters,
            ref body,
            shield_ticks,
            shield_respawn,
            energy_capacity,
            patrols: _,
            custom: _,
        } = settings;
        self.key("diagonals", (diagonals != Diagonals::None).then(|| quoted(diagonals)));
        self.key("corners", (corners != Corners::Avoid).then(|| quoted(corners)));
        self.key("deadline", deadline);
        self.key("collect_keys", collect_keys.then_some(true));
        match consume_keys {
            Consumed::All => self.key("consume_keys", Some(true)),
            Consumed::Named(names) => {
                self.key("consume_keys", (!names.is_empty()).then(|| list(names.iter().map(quoted))))
            }
        }
        self.key("climbs", (climbs > 0).then_some(climbs));
        self.key("blocked_start", blocked_start.then_some(true));
        self.key("waiting", (!waiting).then_some(false));
        self.key("slides", (slides != Slides::Tick).then(|| quoted(slides)));
        self.key("pace", (pace != 1).then_some(pace));
        self.key("fire_every", (fire_every != 1).then_some(fire_every));
        self.key("needs", spelling::needs(needs));
        if turning.is_some() {
            self.table("[turning]");
            self.key("ticks", turning);
            self.key("facing", facing.map(quoted));
        }
        if !counters.is_empty() {
            self.table("[counters]");
        }
        for (name, counter) in counters {
            self.key(&spelling::name(name), Some(spelling::counter(*counter)));
        }
        if body.sizes != [1] || body.every.is_some() || body.shrinks != Shrinks::Clock || body.finish_size.is_some() {
            self.table("[body]");
            self.key("sizes", Some(list(&body.sizes)));
            self.key("every", body.every);
            self.key("shrinks", (body.shrinks != Shrinks::Clock).then(|| quoted(body.shrinks)));
            self.key("finish_size", body.finish_size);
        }
        if shield_ticks.is_some() {
            self.table("[shield]");
            self.key("ticks", shield_ticks);
            self.key("respawn", shield_respawn.then_some(true));
        }
        if energy_capacity.is_some() {
            self.table("[energy]");
            self.key("capacity", energy_capacity);
        }
    }
}
