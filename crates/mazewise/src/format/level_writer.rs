//! Writes a maze as a level file.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::legend::{Meaning, default_meaning};
use super::lines::LONGEST_TEXT;
use crate::error::Error;
use crate::grid::Cell;
use crate::maze::{Corners, Diagonals, Maze, Numbering, Settings, Shrinks, Tile};

impl Maze {
    /// The text of a level file that reads back as this maze.
    ///
    /// Fails on what a level can't say: a [`Rule`](crate::Rule) of your own, or a contest maze's start or goal
    /// on a wall.
    ///
    /// ```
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
        let drawn_start = self.start.filter(|start| is_floor(start) && !drawn_goals.contains(start));

        let mut level = Text::default();
        if let Numbering::Tiled { x, y } = self.world.numbering
            && (x, y) != (0, 0)
        {
            level.0 += &format!("# Cell [0, 0] is x {x}, y {y} in Tiled.\n");
        }
        let legend = self.draw(&mut level.0, drawn_start, drawn_goals)?;
        level.key("start", self.start.filter(|_| drawn_start.is_none()));
        match self.goals() {
            _ if goals_drawn => {}
            [goal] => level.key("goal", Some(goal)),
            goals => level.key("goal", Some(list(goals))),
        }
        level.rules(self.settings());
        if !legend.is_empty() {
            level.table("[legend]");
            legend.iter().for_each(|(symbol, tile)| level.key(&format!("\"{symbol}\""), Some(described(tile))));
        }
        for path in &self.settings().patrols {
            level.table("[[patrol]]");
            level.key("path", Some(list(path)));
        }
        if level.0.len() as u64 > LONGEST_TEXT { Err(too_large()) } else { Ok(level.0) }
    }

    fn check_sayable(&self) -> Result<(), Error> {
        if !self.settings().custom.is_empty() {
            return Err(Error::new(
                "a level can't say a rule written in Rust",
                "write the maze before adding the rule",
            ));
        }
        let ends = self.start.iter().map(|cell| ("start", cell)).chain(self.goals.iter().map(|cell| ("goal", cell)));
        if let Some((end, cell)) = ends.into_iter().find(|(_, cell)| !self.tiles().open.has(**cell)) {
            let message = format!("a level can't have its {end} on a wall, as this maze has at {cell}");
            return Err(Error::new(message, format!("make that cell floor, or move the {end} (--{end} R,C)")));
        }
        if u64::from(self.rows()) * u64::from(self.columns() + 1) > LONGEST_TEXT { Err(too_large()) } else { Ok(()) }
    }

    /// Writes the `map` key, and returns the symbols that the default legend lacks.
    fn draw(&self, text: &mut String, start: Option<Cell>, goals: &[Cell]) -> Result<Vec<(char, &Tile)>, Error> {
        let defaults: Vec<(Tile, char)> = ('!'..='~')
            .filter_map(|symbol| match default_meaning(symbol)? {
                Meaning::Tile(tile) => Some((tile, symbol)),
                _ => None,
            })
            .collect();
        let mut symbols: FxHashMap<&Tile, char> = defaults.iter().map(|(tile, symbol)| (tile, *symbol)).collect();
        let (mut spare, mut legend, mut goals) = (spare_symbols(), Vec::new(), goals.iter().peekable());
        text.push_str("map = '''\n");
        for cell in self.shape().cells() {
            let tile = self.tiles().get(self.shape().index(cell));
            text.push(match symbols.get(tile) {
                _ if start == Some(cell) => 'S',
                _ if goals.next_if_eq(&&cell).is_some() => 'T',
                Some(&symbol) => symbol,
                None => {
                    let help = "a level has one symbol for each kind, and Unicode has about a million";
                    let symbol = spare.next().ok_or_else(|| Error::new("the maze has too many kinds of tile", help))?;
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
    Error::new("the maze is too large for a level", "the limit for a level file is 1 GiB")
}

/// The symbols that mean nothing by default and need no escape, most readable first.
fn spare_symbols() -> impl Iterator<Item = char> {
    let ascii = "ghijklmnopqruvwyzGHIJKLMNOPQRUVWYZ~^@&*+!?:;/|<>()[]{}_-0".chars();
    let letters = ('\u{c0}'..'\u{2b0}').chain('\u{4e00}'..'\u{a000}').chain('\u{ac00}'..'\u{d7a4}');
    ascii.chain(letters).chain('\u{10000}'..=char::MAX)
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn quoted(text: impl Display) -> String {
    let escaped = |symbol: char| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        _ if symbol.is_control() => format!("\\u{:04X}", u32::from(symbol)),
        _ => symbol.into(),
    };
    format!("\"{}\"", text.to_string().chars().map(escaped).collect::<String>())
}

/// A tile as a legend writes it.
fn described(tile: &Tile) -> String {
    match tile {
        Tile::Floor => quoted("floor"),
        Tile::Wall => quoted("wall"),
        Tile::Trap => quoted("trap"),
        Tile::Shield => quoted("shield"),
        Tile::Charger => quoted("charger"),
        Tile::Cost(cost) => format!("{{ cost = {cost} }}"),
        Tile::Pulse(beats) => format!("{{ pulse = {} }}", list(beats.iter().map(|&on| u8::from(on)))),
        Tile::Key(name) => format!("{{ key = {} }}", quoted(name)),
        Tile::Door(name) => format!("{{ door = {} }}", quoted(name)),
    }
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

    /// Writes the settings that differ from their defaults. A new one won't compile until it is written here.
    fn rules(&mut self, settings: &Settings) {
        let &Settings {
            diagonals,
            corners,
            deadline,
            collect_keys,
            consume_keys,
            climbs,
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
        self.key("consume_keys", consume_keys.then_some(true));
        self.key("climbs", (climbs > 0).then_some(climbs));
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
