//! Finds the ways into a soft-lock, a state from which the walker can't finish, by searching regions, which are far
//! fewer than states. A *region* is a set of states that can all reach each other, and a *collectible* is a key or coin
//! that it never hurts to have.
//!
//! It follows a *greedy* walker, which takes every collectible that it can fetch. For each move between regions it asks
//! whether the walker is then stuck. That alone would miss a player who walks past a key and then can't go back for it.
//!
//! While every move so far can be undone, any player can still fetch what the greedy walker has, so the two get the
//! same verdict. After a move that can't be undone, the search also judges the poorest walker, which holds no
//! collectibles. If even that one can finish, so can every walker between the two. If it can't, the collectibles that
//! would save it become *optional*: they are tracked in the state like anything else, and the search begins again. This
//! is abstraction refinement, and it ends because each round makes at least one more optional.
//!
//! ```text
//!   a . S > A T      The greedy walker fetches a, and finishes. The poorest is stuck past the ledge >, for want of a.
//!                    The second round leaves a to the walker's choice, and finds the soft-lock.
//! ```
//!
//! Regions are taken nearest first, so that routes come out short. But a soft-lock may lie beyond very many sets of
//! spent keys. So after a while the search goes depth first, and leaves for last the regions in which the walker can
//! already finish. The order changes which ways are listed, but not whether there is one.
//!
//! If this search finds no way, that proves that there is none. A way that it finds is only a candidate, since it may
//! pass a state in which a real walker would have finished. The caller replays each, and if none holds, an exact search
//! over states decides.

use super::graph::{Collectible, Collectibles, Move, Regions, StateGraph};
use super::judge::{Assessor, Criteria, is_accepted};
use super::route_builder::RouteBuilder;
use super::stuck::FatalMove;
use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Shrinks};
use crate::route::Route;
use crate::rules::State;
use crate::search::queue::Queue;
use crate::search::state_astar::{Tracked, Walk};

#[derive(Clone, Copy)]
struct RegionVisit {
    region: State,
    /// Some move on the way here can't be undone, so a real player may have left collectibles behind for good.
    is_lossy: bool,
    /// Where the region was entered.
    cell: Cell,
    parent: Option<u32>,
}

/// A way into a soft-lock: a visit, and the move from there. It is valid only until [`RegionSearch::next`] is called
/// again, since a new round drops the visits.
#[derive(Clone, Copy)]
pub(super) struct WayIn {
    visit: u32,
    /// `None` if the walker is stuck from the start.
    last: Option<Move>,
}

pub(super) struct RegionSearch<'a> {
    regions: Regions<'a>,
    judge: Assessor<'a>,
    /// The collectibles that are left to the walker's choice.
    optional: Table<Collectible>,
    /// More have become optional since this round began.
    must_restart: bool,
    visits: Table<RegionVisit>,
    /// A rough length of the shortest way to each, so that routes come out short.
    lengths: Dictionary<(State, bool), u64>,
    queue: Queue<u32>,
    /// The visits to make before those of the queue, with their lengths.
    dive: Table<(u64, u32)>,
    /// The fatal moves that already have a way, so that each is reported once.
    fatal_moves: Dictionary<FatalMove, ()>,
    unreported: Table<WayIn>,
    /// Some ways may have been passed over. This is set only once a candidate has been found, so it never turns into a
    /// false proof that there is none.
    pub is_partial: bool,
}

impl<'a> RegionSearch<'a> {
    /// Whether this search is likely to be quick. Each tick of a shield, and each tick before the body shrinks, is a
    /// state here. So long countdowns are left to the search in `stuck`.
    pub fn suits(maze: &Maze, budget: &Budget) -> bool {
        let settings = maze.settings();
        let shield = settings.shield_ticks.filter(|_| !maze.guarantees(Guarantees::NO_SHIELD)).unwrap_or(0);
        let by_clock = settings.body.shrinks == Shrinks::Clock;
        let shrinking =
            if by_clock { settings.body.every().saturating_mul(settings.body.last_stage() as u64) } else { 0 };
        Some(shield.max(shrinking)) <= budget.thresholds().most_ticks_by_regions
            && maze.guarantees(Guarantees::PERIODIC_MAP)
            && is_enabled("region_search")
    }

    pub fn new(maze: &'a Maze, start: Cell, test: Criteria<'a>, budget: &'a Budget) -> Result<Self, Limit> {
        let mut graph = StateGraph::by_areas(Walk::new(maze, start, &Tracked::all(maze), budget)?)?;
        graph.walk.goes_on = test.goes_on;
        Ok(Self {
            regions: Regions::new(graph, Collectibles::new(maze, &[], budget)?),
            judge: Assessor::new(maze, start, test, budget)?,
            optional: Table::new(budget),
            must_restart: true,
            visits: Table::new(budget),
            lengths: Dictionary::new(budget),
            queue: Queue::new(0, budget),
            dive: Table::new(budget),
            fatal_moves: Dictionary::new(budget),
            unreported: Table::new(budget),
            is_partial: false,
        })
    }

    /// A candidate way for a fatal move that hasn't had one, or `None` if there are no more. A fatal move is an action
    /// with the cell that it ends on.
    pub fn next(&mut self) -> Result<Option<WayIn>, Limit> {
        loop {
            if let Some(way) = self.unreported.pop() {
                return Ok(Some(way));
            }
            if std::mem::take(&mut self.must_restart) {
                self.restart()?;
                continue;
            }
            let next = if self.dive.is_empty() { self.queue.pop()? } else { self.dive.pop() };
            let Some((length, number)) = next else {
                return if self.walk().overflowed { Err(Limit::Range) } else { Ok(None) };
            };
            let RegionVisit { region, is_lossy, .. } = self.visits[number as usize];
            if self.lengths[&(region, is_lossy)] == length {
                self.expand(number, length)?;
            }
        }
    }

    pub fn route(&mut self, way: WayIn) -> Result<Option<Route>, Limit> {
        let Some(last) = way.last else { return Ok(Some(Route::default())) };
        let chain = std::iter::successors(Some(way.visit), |&visit| self.visits[visit as usize].parent);
        let regions = Table::of(chain.map(|visit| self.visits[visit as usize].region), self.walk().budget)?;
        RouteBuilder::route(&mut self.regions, regions.iter().rev().copied(), &last)
    }

    fn walk(&self) -> &Walk<'a> {
        &self.regions.graph.walk
    }

    fn restart(&mut self) -> Result<(), Limit> {
        let Walk { maze, budget, start, .. } = *self.walk();
        self.regions.forget(Collectibles::new(maze, &self.optional, budget)?);
        self.visits.clear();
        self.lengths = Dictionary::new(budget);
        self.queue.reset(0);
        self.dive.clear();
        if self.is_stuck(start)? {
            return self.report((start.cell, None), WayIn { visit: 0, last: None });
        }
        let region = self.regions.of(start)?;
        self.offer(RegionVisit { region, is_lossy: false, cell: start.cell, parent: None }, 0)
    }

    fn expand(&mut self, number: u32, length: u64) -> Result<(), Limit> {
        let budget = self.walk().budget;
        let visit = self.visits[number as usize];
        let mut members = Table::new(budget);
        self.regions.members(&visit.region, &mut members)?;
        let mut moves = Table::new(budget);
        for node in members.iter() {
            moves.clear();
            self.regions.moves(node, &mut moves)?;
            for step in moves.iter() {
                if let Some(next) = self.follow(number, node, step)? {
                    self.offer(next, length + visit.cell.manhattan(step.from) + 1)?;
                }
            }
        }
        Ok(())
    }

    /// Judges the walkers that make a move, and returns where it takes those that go on.
    fn follow(&mut self, number: u32, node: &State, step: &Move) -> Result<Option<RegionVisit>, Limit> {
        let visit = self.visits[number as usize];
        let before = State { cell: step.from, ..*node };
        let fatal_move = (step.to.cell, Some(step.action));
        if self.is_stuck(step.to)? {
            if !is_accepted(self.walk().maze, &before, step.action, &step.to) {
                self.report(fatal_move, WayIn { visit: number, last: Some(*step) })?;
            }
            return Ok(None);
        }
        let region = self.regions.of(step.to)?;
        let mut is_lossy = visit.is_lossy;
        if !self.regions.collectibles.is_empty() {
            let can_undo = self.can_undo(&before, step)?;
            is_lossy |= !can_undo;
            // A step within a region that can be undone leaves every walker as it was, so it needs no new verdict.
            if is_lossy && !(can_undo && region == visit.region) {
                self.judge_poorer(&before, step, fatal_move)?;
            }
        }
        Ok(Some(RegionVisit { region, is_lossy, cell: step.to.cell, parent: Some(number) }))
    }

    fn offer(&mut self, visit: RegionVisit, length: u64) -> Result<(), Limit> {
        let key = (visit.region, visit.is_lossy);
        let is_diving =
            self.visits.len() >= self.walk().budget.thresholds().regions_before_diving && is_enabled("depth_first");
        // Out of order, a region might be improved on again and again.
        if self.lengths.get(&key).is_some_and(|&known| is_diving || known <= length) {
            return Ok(());
        }
        self.lengths.insert(key, length)?;
        let number = u32::try_from(self.visits.len()).map_err(|_| Limit::Memory)?;
        self.visits.push(visit)?;
        if is_diving && !self.holds_finish(&visit.region)? {
            self.dive.push((length, number))
        } else {
            self.queue.push(length, number)
        }
    }

    fn holds_finish(&self, region: &State) -> Result<bool, Limit> {
        let mut members = Table::new(self.walk().budget);
        self.regions.members(region, &mut members)?;
        Ok(members.iter().any(|node| self.walk().has_finished(node)))
    }

    fn report(&mut self, fatal_move: FatalMove, way: WayIn) -> Result<(), Limit> {
        if self.fatal_moves.insert(fatal_move, ())?.is_none() { self.unreported.push(way) } else { Ok(()) }
    }

    /// Whether `state` counts as a soft-lock: the walker can't finish, and its game doesn't end either, if the criteria
    /// ask for that.
    fn is_stuck(&mut self, state: State) -> Result<bool, Limit> {
        Ok(self.judge.waits_until_stuck(&mut self.regions.graph.walk.sets, state, 0)?.is_some())
    }

    /// Whether the walker can't finish, whether or not its game ends.
    fn is_lost(&mut self, state: State) -> Result<bool, Limit> {
        self.judge.is_lost(&mut self.regions.graph.walk.sets, state)
    }

    fn stripped(&mut self, state: &State) -> Result<State, Limit> {
        self.regions.collectibles.stripped(&mut self.regions.graph.walk.sets, state)
    }

    /// Whether every walker that makes the move can then still fetch all that it could before.
    fn can_undo(&mut self, before: &State, step: &Move) -> Result<bool, Limit> {
        if self.can_step_back(before, step)? {
            return Ok(true);
        }
        let [before, after] = [self.stripped(before)?, self.stripped(&step.to)?];
        let before = self.regions.of(State { time: before.time + step.waits, ..before })?;
        Ok(before == self.regions.of(after)?)
    }

    /// A quick test that a plain step can be undone by the opposite step. It is tried with the greedy walker's keys,
    /// but holds for poorer ones too: if going back onto the cell needs a key, then so did arriving on it before. The
    /// exception is a walker that began in a doorway.
    fn can_step_back(&mut self, before: &State, step: &Move) -> Result<bool, Limit> {
        let graph = &mut self.regions.graph;
        let is_plain_step = step.action.is_move()
            && step.to.cell == before.cell.after(step.action)
            && graph.maze().guarantees(Guarantees::GATES_ONLY_FORBID)
            && (before.cell != graph.walk.start.cell || graph.is_bare(before.cell))
            && graph.is_settled(&step.to);
        if !is_plain_step {
            return Ok(false);
        }
        let Ok(back) = graph.walk.step(&step.to, step.action.opposite())?.outcome else { return Ok(false) };
        // It may have opened a door.
        let expected = State { time: before.time + step.waits, items: step.to.items, ..*before };
        Ok(graph.canonical(back)? == graph.canonical(expected)?)
    }

    /// Judges the walker that makes `step` with no collectibles. If it can't finish, it is offered them one at a time.
    /// It keeps each with which it still can't, and each of the others becomes optional. Nothing is done if even the
    /// greedy walker's game must end, since a poorer one's must too.
    fn judge_poorer(&mut self, before: &State, step: &Move, fatal_move: FatalMove) -> Result<(), Limit> {
        let mut poor = self.stripped(&step.to)?;
        if self.must_restart
            || !self.is_lost(poor)?
            || !self.judge.lingers(&mut self.regions.graph.walk.sets, step.to)?
        {
            return Ok(());
        }
        // Once the verdict is known, each collectible would double the work for what is most likely the same way again.
        let poor_before = self.stripped(&State { time: before.time + step.waits, ..*before })?;
        if self.fatal_moves.contains_key(&fatal_move) || !self.fatal_moves.is_empty() && self.is_lost(poor_before)? {
            self.is_partial = true;
            return Ok(());
        }
        let held = self.regions.collectibles.held(&self.walk().sets, &step.to)?;
        for &collectible in held.iter() {
            let richer =
                self.regions.collectibles.changed(&mut self.regions.graph.walk.sets, &poor, &[collectible], true)?;
            if self.is_lost(richer)? {
                poor = richer;
            } else {
                self.optional.push(collectible)?;
                self.must_restart = true;
            }
        }
        Ok(())
    }
}
