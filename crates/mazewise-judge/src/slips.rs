//! The slips that a problem's rules invite: a visited flag that forgets something, a limit that is one off, and a rule
//! that is left out. Each can say what a program that makes it would print.

use crate::naive::{self, ORDERS, order_of_sides};
use crate::problem::symbols::Count;
use crate::problem::wording::Table;
use crate::problem::{Instance, Problem};
use mazewise_core::budget::Limits;
use mazewise_core::language::Message;
use mazewise_core::maze::{Deadline, Maze, MazeBuilder, Motion, Tile};
use mazewise_core::rules::State;

/// A way to get a problem wrong.
#[derive(Clone)]
pub struct Slip {
    /// It follows "your answers match".
    pub name: Message,
    kind: SlipKind,
}

#[derive(Clone)]
enum SlipKind {
    /// Takes out of a state what the visited set leaves out.
    Forgets(fn(&mut State)),
    OneOff(Quantity, i64),
    /// Takes these symbols for floor.
    Ignores(Vec<u8>),
    /// The visited set leaves out this field of a script's state.
    ForgetsField(usize),
    /// A script's header has this number, and it is taken as one more or less.
    Misreads(usize, i64),
}

#[derive(Clone)]
enum Quantity {
    Deadline,
    Climbs,
    Shield,
    Energy,
    Shrinking,
    Fire,
    Counter(String),
}

impl Problem {
    /// None if its rules aren't all known.
    pub fn slips(&self) -> Vec<Slip> {
        if self.has_script() {
            return self.slips_of_script();
        }
        let Some(maze) = self.sample().filter(|_| self.knows_rules()) else { return Vec::new() };
        let mut slips = Vec::new();
        let mut add = |name, kind| slips.push(Slip { name, kind });
        for (what, forget) in remembered(&maze).into_iter().filter(|_| self.asks_only_time()) {
            add(Message::new("slip-forgets").with("what", Message::new(what)), SlipKind::Forgets(forget));
        }
        for (what, limit) in limits(&maze) {
            add(Message::new("slip-one-more").with("what", what.clone()), SlipKind::OneOff(limit.clone(), 1));
            add(Message::new("slip-one-less").with("what", what), SlipKind::OneOff(limit, -1));
        }
        for symbols in self.kinds_of_symbol() {
            let shown: String = symbols
                .iter()
                .take(3)
                .map(|&symbol| char::from(symbol))
                .chain((symbols.len() > 3).then_some('…'))
                .collect();
            add(Message::new("slip-ignores").with("symbols", shown), SlipKind::Ignores(symbols));
        }
        slips
    }

    fn slips_of_script(&self) -> Vec<Slip> {
        let slip = |id: Message, what: Message, kind| Slip { name: id.with("what", what), kind };
        let fields = self.field_names().into_iter().enumerate().skip(2).filter(|_| self.asks_only_time());
        let mut slips = Vec::from_iter(fields.map(|(nth, name)| {
            slip(
                Message::new("slip-forgets"),
                Message::new("slip-field").with("name", name),
                SlipKind::ForgetsField(nth),
            )
        }));
        for (nth, name) in self.number_names().enumerate() {
            let what = Message::new("slip-number").with("name", name);
            slips.push(slip(Message::new("slip-taken-more"), what.clone(), SlipKind::Misreads(nth, 1)));
            slips.push(slip(Message::new("slip-taken-less"), what, SlipKind::Misreads(nth, -1)));
        }
        slips
    }

    /// Whether it has rules, and all that they need. If it hasn't, only a reference program can answer.
    pub fn knows_rules(&self) -> bool {
        let is_playable = |maze: Maze| match self.layout.wording.table {
            Some(Table::ToGo) => maze.check_finish().is_ok(),
            Some(Table::Earliest) => maze.needed_starts().is_ok(),
            None => maze.playable().is_ok(),
        };
        // Rules that are wrong are left to say so when they are used.
        self.has_script() || self.check_complete().is_ok() && self.sample().is_none_or(is_playable)
    }

    /// A maze with every symbol, and each number as high as it goes.
    fn sample(&self) -> Option<Maze> {
        let twice = |count| if count == Count::NoneOrTwo { 2 } else { 1 };
        let all: Vec<u8> = self.layout.symbols.iter().flat_map(|it| vec![it.byte; twice(it.count)]).collect();
        let mut instance = self.blank([all.len().max(8); 2], 1);
        instance.cells[..all.len()].copy_from_slice(&all);
        instance.numbers = self.number_bounds(&instance).into_iter().map(|bounds| *bounds.end()).collect();
        for nth in 0..instance.lists.len() {
            instance.lists[nth] = vec![self.item(&instance, nth, |bounds| *bounds.end())];
        }
        Some(self.loaded(&instance).ok()?.maze)
    }

    /// All the doors are one kind, and so are all the links. A key is nothing without its door.
    fn kinds_of_symbol(&self) -> Vec<Vec<u8>> {
        let mut kinds = vec![Vec::new(); 2];
        for (byte, tile) in
            self.layout.symbols.iter().filter_map(|symbol| Some((symbol.byte, symbol.meaning.as_ref()?)))
        {
            match (tile, &tile.properties().motion) {
                (Tile::Floor | Tile::Wall | Tile::Key(_), _) => {}
                (Tile::Door(_), _) => kinds[0].push(byte),
                (_, Some(Motion::Link(_))) => kinds[1].push(byte),
                _ => kinds.push(vec![byte]),
            }
        }
        kinds.retain(|symbols| !symbols.is_empty() && self.layout.symbol_for(&Tile::Floor).is_some());
        kinds
    }
}

type Forget = fn(&mut State);

fn remembered(maze: &Maze) -> Vec<(&'static str, Forget)> {
    let settings = maze.settings();
    let all: [(bool, &str, Forget); 8] = [
        (!maze.locks().all.is_empty(), "slip-keys", |state| state.items = 0),
        (maze.tiles().shields.is_some(), "slip-shield", |state| (state.shield, state.gone) = (0, 0)),
        (settings.energy_capacity.is_some(), "slip-energy", |state| state.spent = 0),
        (settings.climbs > 0, "slip-climbs", |state| state.climbed = 0),
        (!settings.counters.is_empty(), "slip-counters", |state| (state.counters, state.gone) = (0, 0)),
        (settings.turning.is_some(), "slip-facing", |state| state.facing = None),
        (settings.body.sizes.len() > 1, "slip-size", |state| state.stage = 0),
        (maze.world.movers.is_some(), "slip-time", |state| state.time = 0),
    ];
    all.into_iter().filter(|(is_in_play, ..)| *is_in_play).map(|(_, what, forget)| (what, forget)).collect()
}

fn limits(maze: &Maze) -> Vec<(Message, Quantity)> {
    let settings = maze.settings();
    let all = [
        (settings.deadline.is_some(), "slip-deadline", Quantity::Deadline),
        (settings.climbs > 0, "slip-climbs", Quantity::Climbs),
        (maze.tiles().shields.is_some(), "slip-shield", Quantity::Shield),
        (settings.energy_capacity.is_some(), "slip-energy", Quantity::Energy),
        (settings.body.every.is_some(), "slip-shrinking", Quantity::Shrinking),
        (maze.tiles().kinds().any(|tile| tile.properties().fire), "slip-fire", Quantity::Fire),
    ];
    let fixed =
        all.into_iter().filter(|(is_in_play, ..)| *is_in_play).map(|(_, what, limit)| (Message::new(what), limit));
    let stocks = settings.counters.iter().filter(|(_, counter)| counter.start > 0);
    fixed
        .chain(
            stocks
                .map(|(name, _)| (Message::new("slip-counter").with("name", &**name), Quantity::Counter(name.clone()))),
        )
        .collect()
}

impl Slip {
    /// How many ways there are to make it, whose answers may differ: the orders of the four directions.
    pub fn ways(&self) -> usize {
        match self.kind {
            SlipKind::Forgets(_) => ORDERS,
            // And the script's own.
            SlipKind::ForgetsField(_) => ORDERS + 1,
            _ => 1,
        }
    }

    /// What a program prints that makes it in this way. `None` if that can't be told.
    pub fn output(&self, problem: &Problem, instances: &[Instance], way: usize) -> Option<String> {
        problem.questions(instances).map(|(number, question)| self.answer(problem, number, question, way)).collect()
    }

    fn answer(&self, problem: &Problem, number: u64, mut question: Instance, way: usize) -> Option<String> {
        let (limits, maze) = (Limits::new().memory(64 << 20), |question| Some(problem.loaded(question).ok()?.maze));
        match &self.kind {
            SlipKind::Forgets(forget) => {
                let outcome = naive::search(&maze(&question)?, *forget, way).filter(|it| !it.gave_up)?;
                return Some(problem.spelled(number, outcome.time) + "\n");
            }
            SlipKind::ForgetsField(field) => {
                let sides = if way < ORDERS { &order_of_sides(way)[..] } else { &[] };
                return problem.answer_forgetting(number, &question, *field, sides);
            }
            SlipKind::OneOff(limit, change) => {
                let changed = one_off(&maze(&question)?, limit, *change).build().ok()?;
                return problem.answer_by(number, &*problem.built_in(changed, &limits)).ok();
            }
            SlipKind::Ignores(symbols) => {
                question
                    .cells
                    .iter_mut()
                    .filter(|cell| symbols.contains(cell))
                    .for_each(|cell| *cell = problem.floor());
            }
            SlipKind::Misreads(nth, change) => {
                question.numbers[*nth] = question.numbers[*nth].saturating_add_signed(*change)
            }
        }
        problem.answer_to(number, &question, &limits).ok()
    }
}

fn one_off(maze: &Maze, limit: &Quantity, change: i64) -> MazeBuilder {
    let changed = |value: u64| value.saturating_add_signed(change);
    let mut builder = maze.to_builder();
    let settings = &mut builder.settings;
    match limit {
        Quantity::Deadline => {
            if let Some(Deadline::Whole(ticks)) = &mut settings.deadline {
                *ticks = changed(*ticks);
            }
        }
        Quantity::Climbs => settings.climbs = changed(settings.climbs),
        Quantity::Shield => settings.shield_ticks = settings.shield_ticks.map(changed),
        Quantity::Energy => settings.energy_capacity = settings.energy_capacity.map(changed),
        Quantity::Shrinking => settings.body.every = settings.body.every.map(changed),
        Quantity::Fire => {
            for fire in maze.world.schedule.iter().flat_map(|schedule| &schedule.fire) {
                for cell in maze.tiles().open.cells() {
                    let arrival = fire.arrival(maze.shape().index(cell));
                    let from = (arrival < u64::MAX).then(|| changed(arrival));
                    builder.edit([cell], |tile| (tile.fire, tile.trap_from) = (false, from));
                }
            }
        }
        Quantity::Counter(name) => {
            for (_, counter) in settings.counters.iter_mut().filter(|(own, _)| own == name) {
                (counter.start, counter.max) = (changed(counter.start), counter.max.map(changed));
            }
            let refills = maze.tiles().specials_that(|tile| !tile.properties().set.is_empty()).map(|(cell, _)| cell);
            builder.edit(refills, |tile| {
                tile.set.iter_mut().filter(|(own, _)| own == name).for_each(|it| it.1 = changed(it.1))
            });
        }
    }
    builder
}
