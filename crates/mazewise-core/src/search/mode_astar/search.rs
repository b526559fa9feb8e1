//! The search itself. Among scattered tiles no branch can be predicted, so it takes walkers a batch at a time, and
//! sifts them by counting rather than by jumping.
//!
//! ```text
//!   queue ── a batch ── those not dominated ──┬── moves in the table, unless dominated ───────┬── queue
//!                                             └── other moves: slide, or ask `step` ──────────┘
//! ```

use super::bound::Bound;
use super::kinds::{self, ACTIONS, ICE, Kinds, UNIQUE, WALL};
use super::late_start::{period, put_off};
use super::modes::{Modes, Plan};
use super::slide_ends::SlideEnds;
use super::waves;
use super::word::{DELAYS, Word};
use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::{Cell, Shape, ones};
use crate::maze::{Fire, Maze, Slides};
use crate::route::Route;
use crate::rules::{self, Hazard, Refusal, State};
use crate::search::outcome::{Found, Outcome};
use crate::search::queue::Queue;
use crate::search::state_astar::{Tracked, Walk};

const BATCH: usize = 32;
/// The most that is added to the delay of a move in the table: by the bound, or by a slide.
const MOST_RISE: u64 = 2 * Bound::MOST_PACE;

/// In the queue, whose key is a bound on its time at a goal.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Walker {
    word: Word,
    /// Its parent's place in `trails` times 8, and the number of the action from there.
    trail: u32,
}

/// The moves of one mode off one kind of exit, by action and by the kind of cell entered. The delay of each is its
/// ticks less the bound's pace, or for a wait all of them.
type Moves = [[Word; kinds::MOST]; ACTIONS.len()];

/// Where a mode's plane begins in `ranks`, and its moves in `moves`.
#[derive(Clone, Copy)]
struct Offsets {
    plane: u32,
    moves: u32,
}

/// A walker that has a move which the table can't give.
struct Asker {
    word: Word,
    trail: u32,
    cell: Cell,
    index: usize,
    time: u64,
}

pub(super) struct ModeSearch<'a> {
    walk: Walk<'a>,
    shape: Shape,
    kinds: Kinds,
    slide_ends: Option<SlideEnds>,
    fire: Option<&'a Fire>,
    modes: Modes<'a>,
    offsets: Table<Offsets>,
    moves: Table<Moves>,
    /// No move in the table takes longer.
    most_ticks: u64,
    /// For each cell of a slide but the first.
    slide_ticks: u64,
    /// By place: the highest that has been there.
    ranks: Table<u8>,
    bound: Bound,
    queue: Queue<Walker, { DELAYS / 64 }>,
    /// That of each walker that was kept, if a route is wanted.
    trails: Option<Table<u32>>,
    /// By trail, for the moves that a timed trap put off: how much later the walker must set out.
    late_starts: Dictionary<u32, u64>,
    may_finish: bool,
    /// Room for the known moves of a batch that aren't dominated.
    successors: [Walker; 256],
}

impl<'a> ModeSearch<'a> {
    pub fn new(maze: &'a Maze, start: Cell, may_finish: bool, budget: &'a Budget) -> Result<Self, Limit> {
        let shape = maze.shape();
        let plan = Plan::new(maze).expect("the engine accepts the maze");
        let kinds = Kinds::new(maze, budget)?;
        let has_ice = maze.tiles().kinds().any(|tile| kinds::is_slid_over(maze, tile));
        Ok(Self {
            walk: Walk::new(maze, start, &Tracked::all(maze), budget)?,
            shape,
            slide_ends: has_ice.then(|| SlideEnds::new(kinds.plane(shape, ICE), budget)).transpose()?,
            kinds,
            fire: maze.world.schedule.as_ref().and_then(|schedule| schedule.fire.as_ref()),
            modes: Modes::new(maze, plan, budget),
            offsets: Table::new(budget),
            moves: Table::new(budget),
            most_ticks: 0,
            slide_ticks: if maze.settings().slides == Slides::Tick { maze.settings().pace } else { 0 },
            ranks: Table::zeroed(plan.families * shape.len(), budget)?,
            bound: Bound::new(maze, may_finish, budget)?,
            queue: Queue::new(0, budget),
            trails: None,
            late_starts: Dictionary::new(budget),
            may_finish,
            successors: [Walker::default(); _],
        })
    }

    pub fn best(mut self, with_route: bool) -> Outcome {
        self.trails = with_route.then(|| Table::new(self.walk.budget));
        self.run(None)
    }

    pub fn earliest(mut self, times: &mut [u64]) -> Result<(), Limit> {
        self.run(Some(times)).map(drop)
    }

    fn run(&mut self, mut times: Option<&mut [u64]>) -> Outcome {
        let maze = self.walk.maze;
        let start = self.walk.start;
        let word = self.word_of(&start)?.plus(self.shape.index(start.cell), 0);
        self.queue.reset(self.bound.at(start.cell));
        self.queue.push(0, Walker { word, trail: 0 })?;
        let expand = match (kinds::ways(maze), self.slide_ends.is_some(), self.bound.pace > 0) {
            (4, false, false) => Self::expand::<4, false, false>,
            (4, false, true) => Self::expand::<4, false, true>,
            (4, true, false) => Self::expand::<4, true, false>,
            (4, true, true) => Self::expand::<4, true, true>,
            (_, false, _) => Self::expand::<5, false, true>,
            (_, true, _) => Self::expand::<5, true, true>,
        };
        let budget = self.walk.budget;
        let [for_each_word, for_each_tick] = budget.thresholds().states_before_waves;
        let mut patience = for_each_word * self.shape.len() as u64 / 64;
        let mut states = 0;
        let latest = rules::latest(maze);

        let mut batch = [Walker::default(); BATCH];
        loop {
            let mut count = 0;
            let ranks = &mut self.ranks[..];
            let sift = |walker: Walker| {
                let Walker { word, .. } = walker;
                let rank = &mut ranks[word.place()];
                batch[count % BATCH] = walker;
                count += usize::from(word.rank() > *rank);
                *rank = word.rank().max(*rank);
            };
            let Some(key) = self.queue.pop_some(BATCH, sift)?.filter(|&key| key <= latest) else { break };
            if key > maze.units().most {
                return Err(Limit::Range);
            }
            let news = &mut batch[..count];
            budget.spend(news.len())?;
            states += news.len() as u64;
            if states > patience {
                let is_wide = states / (key + 1 - self.bound.at(start.cell)) >= for_each_tick;
                patience = if is_wide { u64::MAX } else { 2 * states };
                let task = waves::WaveTask { with_route: self.trails.is_some(), times: times.as_deref_mut() };
                if is_wide
                    && is_enabled("waves")
                    && let Some(answer) = waves::search(maze, start.cell, &self.kinds, task, budget)?
                {
                    return Ok(answer);
                }
            }
            if let Some(times) = &mut times {
                for index in news.iter().map(|walker| self.index_of(walker.word)) {
                    times[index] = times[index].min(key);
                }
            }
            if let Some(trails) = &mut self.trails {
                let first = u32::try_from(8 * (trails.len() + BATCH)).map_err(|_| Limit::Memory)? - 8 * BATCH as u32;
                trails.extend(news.iter().map(|walker| walker.trail))?;
                for (walker, place) in news.iter_mut().zip((first..).step_by(8)) {
                    walker.trail = place;
                }
            }
            if let Some((time, place)) = expand(self, key, news)? {
                return Ok(Some(Found { time, route: self.route(place) }));
            }
        }
        if self.walk.overflowed { Err(Limit::Range) } else { Ok(None) }
    }

    #[inline(always)]
    fn index_of(&self, word: Word) -> usize {
        word.place() - self.offsets[word.mode()].plane as usize
    }

    /// Tries the first `WAYS` of the actions. Returns the time and the trail of a walker that has finished.
    #[inline(never)]
    fn expand<const WAYS: usize, const HAS_ICE: bool, const HAS_BOUND: bool>(
        &mut self,
        key: u64,
        walkers: &[Walker],
    ) -> Result<Option<(u64, u32)>, Limit> {
        let stride = self.shape.stride();
        let ranks = &self.ranks[..];
        let mut count = 0u8;
        let mut askers = self.in_doubt(key, walkers);
        // The move queued last is taken first, so the walker that was taken first goes last.
        for nth in (0..walkers.len()).rev().filter(move |nth| askers >> nth & 1 == 0) {
            let Walker { word, trail } = walkers[nth];
            let Offsets { plane, moves } = self.offsets[word.mode()];
            let index = word.place() - plane as usize;
            let around = &self.kinds.cells[index - stride..][..2 * stride + 1];
            let mut kinds = [around[0], around[2 * stride], around[stride - 1], around[stride + 1], around[stride]];
            let moves = &self.moves[moves as usize + usize::from(self.kinds.exits[usize::from(kinds[4])])];
            let mut rises = if HAS_BOUND { self.bound.rises(self.shape.cell(index)) } else { [0; _] };
            let mut nexts = [index - stride, index + stride, index - 1, index + 1, index];
            if HAS_ICE && let Some(slide_ends) = &self.slide_ends {
                let cell = self.shape.cell(index);
                // Written out, so that each direction gets its own code.
                (kinds[0], nexts[0], rises[0]) = self.slide::<0, HAS_BOUND>(slide_ends, cell, rises[0]);
                (kinds[1], nexts[1], rises[1]) = self.slide::<1, HAS_BOUND>(slide_ends, cell, rises[1]);
                (kinds[2], nexts[2], rises[2]) = self.slide::<2, HAS_BOUND>(slide_ends, cell, rises[2]);
                (kinds[3], nexts[3], rises[3]) = self.slide::<3, HAS_BOUND>(slide_ends, cell, rises[3]);
            }
            let mut any = Word::default();
            for way in 0..WAYS {
                let next = moves[way][usize::from(kinds[way]) % kinds::MOST].plus(nexts[way], rises[way]);
                self.successors[usize::from(count)] = Walker { word: next, trail: trail + way as u32 };
                count = count.wrapping_add((next.rank() > ranks[next.place()]).into());
                any = any.or(next);
            }
            askers |= u64::from(any.is_unknown()) << nth;
        }
        for &walker in &self.successors[..count.into()] {
            self.queue.push_near({ walker.word }.delay(), walker)?;
        }

        for Walker { word, trail } in ones(askers).map(|nth| walkers[nth]) {
            let index = self.index_of(word);
            let cell = self.shape.cell(index);
            let asker = Asker { word, trail, cell, index, time: key - self.bound.at(cell) };
            if self.has_finished(&asker) {
                return Ok(Some((asker.time, trail)));
            }
            self.try_each::<WAYS>(&asker)?;
        }
        Ok(None)
    }

    /// The kind that a move from `cell` enters, the index where it ends, and what it adds to the table's delay. A
    /// single step adds `rise`.
    #[inline(always)]
    fn slide<const WAY: usize, const HAS_BOUND: bool>(
        &self,
        slide_ends: &SlideEnds,
        cell: Cell,
        rise: u64,
    ) -> (u8, usize, u64) {
        let stride = self.shape.stride() as isize;
        let offset = [-stride, stride, -1, 1][WAY];
        let (kind, steps) = slide_ends.ahead(&self.kinds, cell, ACTIONS[WAY], offset);
        let end = self.shape.index(cell).wrapping_add_signed(offset * steps as isize);
        let mut rise = rise + (steps as u64 - 1) * self.slide_ticks;
        if HAS_BOUND && steps > 1 {
            let first = self.bound.at(cell.after(ACTIONS[WAY]));
            rise = rise + self.bound.at(self.shape.cell(end)) - first;
        }
        if rise > MOST_RISE { (UNIQUE, end, 0) } else { (kind, end, rise) }
    }

    /// A bit for each walker that the table mustn't move: one near the fire, or that could finish off a goal.
    #[inline(always)]
    fn in_doubt(&self, key: u64, walkers: &[Walker]) -> u64 {
        if self.may_finish && self.walk.maze.goals().is_empty() {
            return (1 << walkers.len()) - 1;
        }
        let Some(fire) = self.fire else { return 0 };
        let margin = self.most_ticks.saturating_add(self.walk.maze.settings().fire_every);
        let is_near = |walker: &Walker| {
            let index = self.index_of(walker.word);
            let time = key - self.bound.at(self.shape.cell(index));
            // The fire is at most a step nearer to a neighbour, unless it can't pass between the two.
            (time.saturating_add(margin) >= fire.arrival(index)) | (self.kinds.cells[index] == WALL)
        };
        walkers.iter().rev().fold(0, |doubts, walker| doubts << 1 | u64::from(is_near(walker)))
    }

    #[inline(always)]
    fn has_finished(&self, asker: &Asker) -> bool {
        let may_be_goal = self.kinds.cells[asker.index] == UNIQUE || self.walk.maze.goals().is_empty();
        self.may_finish && may_be_goal && self.walk.has_finished(&self.state(asker))
    }

    fn state(&self, asker: &Asker) -> State {
        self.modes.state(asker.word.mode(), asker.cell, asker.time)
    }

    /// Takes each action, with care for those that are unknown, long or near the fire.
    fn try_each<const WAYS: usize>(&mut self, asker: &Asker) -> Result<(), Limit> {
        let own = self.kinds.cells[asker.index];
        let moves = self.offsets[asker.word.mode()].moves as usize + usize::from(self.kinds.exits[usize::from(own)]);
        let stride = self.shape.stride() as isize;
        for (way, offset) in [-stride, stride, -1, 1, 0].into_iter().enumerate().take(WAYS) {
            let index_after = |steps: usize| asker.index.wrapping_add_signed(offset * steps as isize);
            let (kind, steps) = match self.slide_ends.as_ref().filter(|_| offset != 0) {
                Some(slide_ends) => slide_ends.ahead(&self.kinds, asker.cell, ACTIONS[way], offset),
                None => (self.kinds.cells[index_after(1)], 1),
            };
            let sliding = (steps as u64 - 1) * self.slide_ticks;
            let known = self.moves[moves][way][usize::from(kind) % kinds::MOST];
            let ticks = known.delay() as u64 + if offset == 0 { 0 } else { self.bound.pace };
            let mut word = known.plus(index_after(steps), 0);
            let mut time = asker.time + ticks + sliding;
            let may_burn = |fire: &Fire| time >= fire.arrival(asker.index).min(fire.arrival(index_after(1)));
            if known.is_unknown() || known.rank() > 0 && self.fire.is_some_and(may_burn) {
                let entry = (own != UNIQUE && kind != UNIQUE).then_some((moves, kind));
                (word, time) = self.ask(asker, way, entry, sliding)?;
            }
            if word.rank() > self.ranks[word.place()] {
                let bound = if self.bound.pace == 0 { 0 } else { self.bound.at(self.shape.cell(self.index_of(word))) };
                self.queue.push(time + bound, Walker { word, trail: asker.trail + way as u32 })?;
            }
        }
        Ok(())
    }

    /// The walker and its time after an action, by the rules. What it did, less the ticks of `sliding`, is written in
    /// the `entry` of the table.
    #[inline(never)]
    fn ask(
        &mut self,
        asker: &Asker,
        way: usize,
        entry: Option<(usize, u8)>,
        sliding: u64,
    ) -> Result<(Word, u64), Limit> {
        self.walk.budget.spend_overhead(6)?;
        let mut outcome = (Word::REFUSED, 0);
        let mut learnt = Word::REFUSED;
        match self.step_once_open(asker, way)? {
            Ok(next) => {
                let word = self.word_of(&next)?;
                outcome = (word.plus(self.shape.index(next.cell), 0), next.time);
                let ticks = (next.time - asker.time).saturating_sub(sliding);
                let delay = ticks.saturating_sub(if ACTIONS[way].is_move() { self.bound.pace } else { 0 });
                learnt = Word::UNKNOWN;
                if entry.is_some() && delay + MOST_RISE < DELAYS as u64 {
                    learnt = word.plus(0, delay);
                    self.most_ticks = self.most_ticks.max(ticks);
                }
            }
            Err(Refusal::Overflow | Refusal::Hazard { hazard: Hazard::Fire(_), .. }) => return Ok(outcome),
            Err(_) => {}
        }
        if let Some((moves, kind)) = entry {
            self.moves[moves][way][usize::from(kind)] = learnt;
        }
        Ok(outcome)
    }

    /// Takes an action, as late as the timed traps on its way need.
    fn step_once_open(&mut self, asker: &Asker, way: usize) -> Result<Result<State, Refusal>, Limit> {
        let maze = self.walk.maze;
        let mut state = self.state(asker);
        loop {
            let outcome = self.walk.step(&state, ACTIONS[way])?.outcome;
            let Err(Refusal::Hazard { hazard: Hazard::Early(cell), time, .. }) = outcome else { return Ok(outcome) };
            let opening = maze.tiles().get(self.shape.index(cell)).properties().trap_until;
            state.time += (opening - time).next_multiple_of(period(maze));
            if self.trails.is_some() {
                self.late_starts.insert(asker.trail + way as u32, state.time - asker.time)?;
            }
        }
    }

    /// For the first index of its plane.
    fn word_of(&mut self, state: &State) -> Result<Word, Limit> {
        let mode = self.modes.of(state, &self.walk.sets)?;
        let plane = usize::from(mode.family) * self.shape.len();
        if usize::from(mode.number) == self.offsets.len() {
            self.offsets.push(Offsets { plane: plane as u32, moves: self.moves.len() as u32 })?;
            self.moves.resize(self.moves.len() + self.kinds.exit_count, [[Word::UNKNOWN; _]; _])?;
        }
        Ok(Word::new(mode, plane))
    }

    /// The start has the first place in `trails`.
    fn route(&self, place: u32) -> Option<Route> {
        let trails = self.trails.as_ref()?;
        let mut backwards = Route::default();
        let mut place = place as usize / 8;
        let mut late_start = 0;
        while place > 0 {
            late_start += self.late_starts.get(&trails[place]).unwrap_or(&0);
            backwards.push(ACTIONS[trails[place] as usize % 8], 1);
            place = trails[place] as usize / 8;
        }
        Some(put_off(self.walk.maze, backwards.reversed(), late_start))
    }
}
