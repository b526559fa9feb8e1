//! The rules written a second time, a tick at a time, and searched with no pruning.
//! It shares nothing with the library but the names of actions and settings.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use crate::{Action, Corners, Diagonals, Route};

pub type Spot = (i32, i32);

/// Symbols are those of the default legend, and `^` and `v` for the two pulses.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub map: Vec<Vec<char>>,
    pub start: Spot,
    pub goals: Vec<Spot>,
    pub diagonals: Diagonals,
    pub corners: Corners,
    pub deadline: Option<u64>,
    pub collect_keys: bool,
    pub consume_keys: bool,
    pub climbs: u64,
    pub sizes: Vec<i32>,
    pub every: u64,
    pub by_rest: bool,
    pub finish_size: Option<i32>,
    pub ticks: u64,
    pub respawn: bool,
    pub capacity: Option<u64>,
    pub pulses: [Vec<bool>; 2],
    pub patrols: Vec<Vec<Spot>>,
    /// A custom rule: a change of direction takes this many more ticks, and turning back is forbidden.
    pub turning: Option<u32>,
    /// A search gives up past this, to keep the tests quick.
    pub most_walkers: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walker {
    pub at: Spot,
    /// The time, wrapped round once nothing more depends on it.
    clock: u64,
    rests: usize,
    shield: u64,
    energy: u64,
    climbs: u64,
    /// The cells of the keys and shields taken, and of the doors opened.
    used: BTreeSet<Spot>,
    heading: Option<Action>,
}

/// Every reachable walker, in order of time.
pub struct Graph {
    pub walkers: Vec<(Walker, f64)>,
    pub numbers: HashMap<Walker, usize>,
}

impl Level {
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.map.len() as i32).flat_map(|row| (0..self.map[0].len() as i32).map(move |column| (row, column)))
    }

    pub fn symbol(&self, (row, column): Spot) -> Option<char> {
        self.map.get(row as usize)?.get(column as usize).copied()
    }

    fn size(&self, walker: &Walker) -> i32 {
        let stage =
            if self.by_rest { walker.rests } else { walker.clock.checked_div(self.every).unwrap_or(99) as usize };
        self.sizes[stage.min(self.sizes.len() - 1)]
    }

    fn body((row, column): Spot, size: i32) -> Vec<Spot> {
        let span = || -(size - 1) / 2..=size / 2;
        span().flat_map(|down| span().map(move |right| (row + down, column + right))).collect()
    }

    fn keys_taken(&self, walker: &Walker, name: char) -> usize {
        walker.used.iter().filter(|&&spot| self.symbol(spot) == Some(name)).count()
    }

    fn door(&self, spot: Spot) -> BTreeSet<Spot> {
        let (mut door, mut todo) = (BTreeSet::new(), vec![spot]);
        while let Some((row, column)) = todo.pop() {
            if self.symbol((row, column)) == self.symbol(spot) && door.insert((row, column)) {
                todo.extend([(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]);
            }
        }
        door
    }

    fn is_closed(&self, walker: &Walker, spot: Spot) -> bool {
        match self.symbol(spot) {
            Some('A'..='F') if self.consume_keys => !walker.used.contains(&spot),
            Some(door @ 'A'..='F') => self.keys_taken(walker, door.to_ascii_lowercase()) == 0,
            _ => false,
        }
    }

    fn fits(&self, walker: &Walker, at: Spot) -> bool {
        let is_free = |spot| !matches!(self.symbol(spot), None | Some('#')) && !self.is_closed(walker, spot);
        Self::body(at, self.size(walker)).into_iter().all(is_free)
    }

    fn make_room(&self, walker: &mut Walker, to: Spot) -> Option<()> {
        if walker.at.0 != to.0 && walker.at.1 != to.1 {
            let sides =
                [(walker.at.0, to.1), (to.0, walker.at.1)].into_iter().filter(|&side| self.fits(walker, side)).count();
            let needed =
                [Corners::Squeeze, Corners::Brush, Corners::Avoid].iter().position(|&it| it == self.corners)?;
            (self.diagonals != Diagonals::None && sides >= needed).then_some(())?;
        }
        if self.symbol(to) == Some('#') {
            walker.climbs = walker.climbs.checked_sub(1)?;
            return Some(());
        }
        for spot in Self::body(to, self.size(walker)) {
            if self.consume_keys && self.is_closed(walker, spot) {
                let door = self.symbol(spot)?;
                let opened = walker.used.iter().filter(|&&used| self.symbol(used) == Some(door));
                let spent = opened.map(|&used| self.door(used)).collect::<BTreeSet<_>>().len();
                (self.keys_taken(walker, door.to_ascii_lowercase()) > spent).then_some(())?;
                walker.used.extend(self.door(spot));
            }
        }
        self.fits(walker, to).then_some(())
    }

    fn is_hurt(&self, walker: &Walker, to: Spot) -> bool {
        let (before, after) = (Self::body(walker.at, self.size(walker)), Self::body(to, self.size(walker)));
        let (now, next) = (walker.clock as usize, walker.clock as usize + 1);
        let by_tile = after.iter().any(|&spot| match self.symbol(spot) {
            Some('X') => true,
            Some('^') => self.pulses[0][next % self.pulses[0].len()],
            Some('v') => self.pulses[1][next % self.pulses[1].len()],
            _ => false,
        });
        let mut patrols = self.patrols.iter().map(|path| (path[now % path.len()], path[next % path.len()]));
        by_tile || patrols.any(|(was, is)| after.contains(&is) || after.contains(&was) && before.contains(&is))
    }

    fn pick_up(&self, walker: &mut Walker) {
        match self.symbol(walker.at) {
            Some('a'..='f') => _ = walker.used.insert(walker.at),
            Some('$') => walker.energy = self.capacity.unwrap_or(0),
            Some('%') if self.respawn || walker.used.insert(walker.at) => walker.shield = self.ticks,
            _ => {}
        }
    }

    fn tick(&self, walker: &mut Walker, to: Spot) -> Option<()> {
        let moves = to != walker.at;
        if moves {
            self.make_room(walker, to)?;
            walker.energy = walker.energy.checked_sub(self.capacity.is_some().into())?;
        }
        (walker.shield > 0 || !self.is_hurt(walker, to)).then_some(())?;
        (walker.at, walker.shield, walker.clock) = (to, walker.shield.saturating_sub(1), walker.clock + 1);
        let settled = if self.by_rest { 0 } else { self.every * (self.sizes.len() as u64 - 1) };
        let mut lengths = self.pulses.iter().map(Vec::len).chain(self.patrols.iter().map(Vec::len));
        if walker.clock > settled && lengths.all(|length| (walker.clock - settled).is_multiple_of(length as u64)) {
            walker.clock = settled;
        }
        if moves {
            self.pick_up(walker);
        }
        Some(())
    }

    pub fn begin(&self) -> Walker {
        let mut walker =
            Walker { at: self.start, energy: self.capacity.unwrap_or(0), climbs: self.climbs, ..Walker::default() };
        self.pick_up(&mut walker);
        walker
    }

    /// The walker after `action`, and the time that it took.
    pub fn act(&self, walker: &Walker, action: Action) -> Option<(Walker, f64)> {
        let (mut next, [down, right]) = (walker.clone(), action.offset());
        let to = (walker.at.0 + down, walker.at.1 + right);
        let mut ticks = match action {
            Action::Wait => 1,
            Action::Rest => (self.by_rest && walker.rests + 1 < self.sizes.len()).then_some(self.every)?,
            _ => self.symbol(to)?.to_digit(10).unwrap_or(1).into(),
        };
        let length = if self.diagonals == Diagonals::Octile && down != 0 && right != 0 { 2f64.sqrt() } else { 1.0 };
        let mut took = ticks as f64 * length;
        if let Some(extra) = self.turning.filter(|_| action.is_move()) {
            (walker.heading.map(Action::offset) != Some([-down, -right])).then_some(())?;
            let extra = if next.heading.replace(action).is_some_and(|heading| heading != action) { extra } else { 0 };
            (ticks, took) = (ticks + u64::from(extra), took + f64::from(extra));
        }
        (0..ticks).try_for_each(|_| self.tick(&mut next, to))?;
        next.rests += usize::from(action == Action::Rest);
        Some((next, took))
    }

    /// Whatever the deadline.
    pub fn has_finished(&self, walker: &Walker) -> bool {
        let mut keys = self.map.iter().flatten().filter(|symbol| matches!(symbol, 'a'..='f'));
        (self.goals.is_empty() || self.goals.contains(&walker.at))
            && (!self.collect_keys || keys.all(|&key| self.keys_taken(walker, key) > 0))
            && self.finish_size.is_none_or(|most| self.size(walker) <= most)
    }

    pub fn in_time(&self, time: f64) -> bool {
        self.deadline.is_none_or(|deadline| time <= deadline as f64 + 1e-9)
    }

    pub fn follow(&self, route: &Route) -> Option<(Walker, f64)> {
        let mut actions = route.runs().flat_map(|(action, count)| (0..count).map(move |_| action));
        actions.try_fold((self.begin(), 0.0), |(walker, time), action| {
            self.act(&walker, action).map(|(next, took)| (next, time + took))
        })
    }

    /// Dijkstra's search from `sources`. `None` if there are too many walkers.
    pub fn explore(&self, sources: Vec<Walker>, stops_at_finish: bool) -> Option<Graph> {
        let mut graph = Graph { walkers: Vec::new(), numbers: HashMap::new() };
        let mut offered: Vec<(Walker, f64)> = sources.into_iter().map(|walker| (walker, 0.0)).collect();
        let mut heap: BinaryHeap<_> = (0..offered.len()).map(|number| Reverse((0, number))).collect();
        while let Some(Reverse((_, number))) = heap.pop() {
            let (walker, time) = std::mem::take(&mut offered[number]);
            if graph.numbers.contains_key(&walker) {
                continue;
            }
            (graph.walkers.len() < self.most_walkers).then_some(())?;
            graph.numbers.insert(walker.clone(), graph.walkers.len());
            let goes_on = !(stops_at_finish && self.has_finished(&walker));
            for (next, took) in Action::ALL.iter().filter(|_| goes_on).filter_map(|&action| self.act(&walker, action)) {
                heap.push(Reverse(((time + took).to_bits(), offered.len())));
                offered.push((next, time + took));
            }
            graph.walkers.push((walker, time));
        }
        Some(graph)
    }

    /// For each of `walkers`, whether it is stuck: at all, or if `is_hard`, even in the eased level.
    pub fn stuck(&self, walkers: &[Walker], is_hard: bool) -> Option<Vec<bool>> {
        let (mut level, mut walkers) = (self.clone(), walkers.to_vec());
        if is_hard {
            (level.capacity, level.patrols, level.pulses) = (None, Vec::new(), [vec![false], vec![false]]);
            walkers.iter_mut().for_each(|walker| (walker.energy, walker.climbs) = (0, self.climbs));
        }
        let graph = level.explore(walkers.clone(), true)?;
        let mut parents = vec![Vec::new(); graph.walkers.len()];
        let mut todo = Vec::new();
        for (number, (walker, _)) in graph.walkers.iter().enumerate() {
            if level.has_finished(walker) {
                todo.push(number);
            } else {
                let children = Action::ALL.iter().filter_map(|&action| level.act(walker, action));
                children.for_each(|(child, _)| parents[graph.numbers[&child]].push(number));
            }
        }
        let mut stuck = vec![true; parents.len()];
        while let Some(number) = todo.pop() {
            if std::mem::take(&mut stuck[number]) {
                todo.extend(&parents[number]);
            }
        }
        Some(walkers.iter().map(|walker| stuck[graph.numbers[walker]]).collect())
    }
}
