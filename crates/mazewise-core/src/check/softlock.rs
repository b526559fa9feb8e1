//! Decides whether a player can get stuck, and chooses the method that does it.
//!
//! A *soft-lock* is a state that the walker can reach, and from which it can't finish. [`Strictness`] says which of
//! them count. Every method below is exact, so the choice changes only the speed.
//!
//! | Method | Suits | File |
//! |---|---|---|
//! | No search | Levels in which every action can be undone | `shortcuts` |
//! | A search over regions | Many keys and coins | `region_search` |
//! | A search over states, in order of time | Long shields, and finding the quickest way in | `stuck` |
//! | Sets of times, passed along a graph | Hazards with long periods, and much energy | `timed` |
//!
//! A search of an easier maze is used only to prove that there is no soft-lock, or to suggest a route. A soft-lock is
//! reported only with a route that holds under the true rules.

use std::sync::Arc;

use super::dodging::dodge;
use super::facts::Blunder;
use super::judge::Criteria;
use super::reachability::Aim;
use super::region_search::RegionSearch;
use super::shortcuts::{always_ends, can_undo_everything};
use super::stuck::{FatalMove, in_order_of_time};
use super::timed::{Energy, Forward, Verdicts};
use super::waits::with_waits;
use crate::action::Action;
use crate::budget::{Budget, Limit, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Metadata};
use crate::route::facts::NamedCell;
use crate::route::{EventKind, Route};
use crate::rules::{self, ReplayStore};
use crate::search::state_astar::{Tracked, Walk};
use crate::time::Time;

/// Which soft-locks count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strictness {
    /// Those where the game doesn't end either. With its climbs refilled once, the walker can go on acting for ever
    /// and can't finish even with unlimited energy, or it can keep moving on limited energy and can't finish.
    #[default]
    Hard,
    /// All of them, running out of energy and being cornered too.
    Strict,
    /// The hard ones that there would be with unlimited energy, and without pulses, patrols, timed traps and fire. This
    /// easier question has far fewer states, but its answer proves nothing about the level itself.
    Eased,
}

/// A way to get stuck. It prints as a sentence about the action that does it.
#[derive(Clone, Debug)]
pub struct SoftLock {
    start: Cell,
    route: Route,
    time: Time,
    pub(crate) blunder: Blunder,
}

impl SoftLock {
    /// A route into the soft-lock. Its last action is the one that can't be undone.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Where the route begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// When the route ends.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Where it ends.
    pub fn cell(&self) -> Cell {
        self.blunder.on.cell
    }

    /// The caller has proved that the last action of `route` is the one that gets the walker stuck.
    #[doc(hidden)]
    pub fn new(maze: &Maze, start: Cell, route: Route) -> Self {
        let trace = maze.replay_from(start, &route);
        let last = trace.last();
        let events = trace.events().iter().filter(|event| event.step == trace.steps().len() - 1);
        let telling = events.filter(|event| !matches!(event.kind, EventKind::Wait | EventKind::Turn));
        let blunder = Blunder {
            entrance: (maze.starts().len() > 1).then(|| NamedCell::new(maze, start)),
            on: NamedCell::new(maze, last.cell),
            action: last.action,
            facts: telling.map(|event| event.fact().clone()).collect(),
            shield: Some(last.shield).filter(|_| !maze.guarantees(Guarantees::NO_SHIELD)),
            energy: last.energy,
            climbs: Some(last.climbs).filter(|_| !maze.guarantees(Guarantees::NO_CLIMBS)),
        };
        Self { start, route, time: last.time, blunder }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SoftLockVerdict {
    /// One for each fatal move, the quickest first.
    pub softlocks: Vec<SoftLock>,
    /// The first may not be the quickest that there is.
    pub is_slow: bool,
    /// There may be other fatal moves.
    pub is_partial: bool,
}

impl SoftLockVerdict {
    const MOST_LISTED: usize = 200;
    /// What may be done for the other fatal moves, by each method, once one is known.
    const WORK_FOR_OTHERS: u64 = 4_000_000;

    /// Keeps it unless a quicker one has its fatal move, and says whether there is room for more.
    fn add(&mut self, softlock: SoftLock) -> bool {
        let fatal_move = |it: &SoftLock| -> FatalMove { (it.cell(), it.blunder.action) };
        if self.softlocks.iter().all(|known| fatal_move(known) != fatal_move(&softlock) || softlock.time <= known.time)
        {
            self.softlocks.retain(|known| fatal_move(known) != fatal_move(&softlock));
            // Of equally quick ways, one that only waits shows best that the time is to blame.
            let rank = |it: &SoftLock| (it.time, it.blunder.action != Some(Action::Wait));
            self.softlocks.insert(self.softlocks.partition_point(|known| rank(known) <= rank(&softlock)), softlock);
        }
        self.is_partial |= self.softlocks.len() > Self::MOST_LISTED;
        self.softlocks.truncate(Self::MOST_LISTED);
        self.softlocks.len() < Self::MOST_LISTED
    }

    /// Adds the ways from another start.
    pub fn absorb(&mut self, other: Self) {
        self.is_slow |= other.is_slow;
        self.is_partial |= other.is_partial;
        other.softlocks.into_iter().for_each(|way| _ = self.add(way));
    }

    /// Joins the ways into two kinds of soft-lock. A way that is slower than the other kind's first is dropped, since
    /// it may pass through that kind, and then its last action isn't the one to blame.
    fn with(self, other: Self) -> Self {
        let first = |it: &Self| it.softlocks.first().map(SoftLock::time);
        let mut joined = Self {
            softlocks: Vec::new(),
            is_slow: self.is_slow || other.is_slow,
            is_partial: self.is_partial || other.is_partial,
        };
        for (latest, ways) in [(first(&other), &self.softlocks), (first(&self), &other.softlocks)] {
            for way in ways {
                match latest {
                    Some(latest) if way.time > latest => joined.is_partial = true,
                    _ => _ = joined.add(way.clone()),
                }
            }
        }
        joined
    }
}

/// `maze` can be finished, and has no deadline. If the walker `goes_on`, finishing doesn't end its game.
pub(super) fn find(
    maze: &Maze,
    start: Cell,
    goes_on: bool,
    kind: Strictness,
    budget: &Budget,
) -> Result<SoftLockVerdict, Limit> {
    let search = SoftLockSearch { maze, start, goes_on, budget };
    let mut verdict = match kind {
        _ if maze.metadata().accepts_softlocks => Ok(SoftLockVerdict::default()),
        Strictness::Strict => search.judged_in(maze, None),
        Strictness::Hard if always_ends(maze, start, budget)? => Ok(SoftLockVerdict::default()),
        Strictness::Hard => search.hard(),
        Strictness::Eased => {
            let _lease = budget.lease(maze.bytes())?;
            search.judged_in(&tireless(&maze.stilled()), Some(Aim::ActForEver))
        }
    }?;
    for softlock in &mut verdict.softlocks {
        // The verdict is proved by now, and stands even if a limit leaves a route as it was found.
        if let Ok(route) = with_waits(maze, start, softlock.route.clone(), budget) {
            softlock.route = route;
        }
    }
    Ok(verdict)
}

#[derive(Clone, Copy)]
struct SoftLockSearch<'a> {
    maze: &'a Maze,
    start: Cell,
    goes_on: bool,
    budget: &'a Budget<'a>,
}

impl SoftLockSearch<'_> {
    fn hard(self) -> Result<SoftLockVerdict, Limit> {
        let maze = self.maze;
        let _lease = self.budget.lease(if maze.guarantees(Guarantees::NO_ENERGY) { 0 } else { maze.bytes() })?;
        let shut_in = self.judged_in(&tireless(maze), Some(Aim::ActForEver))?;
        if !can_recharge(maze) {
            return Ok(shut_in);
        }
        match self.judged_in(maze, Some(Aim::MoveForEver)) {
            Err(_) if !shut_in.softlocks.is_empty() => {
                Ok(SoftLockVerdict { is_slow: true, is_partial: true, ..shut_in })
            }
            stranded => Ok(shut_in.with(stranded?)),
        }
    }

    /// `judged` is the maze, or an easier one. Only a hard soft-lock `lingers`, and has its climbs refilled.
    fn judged_in(self, judged: &Maze, lingers: Option<Aim>) -> Result<SoftLockVerdict, Limit> {
        if can_undo_everything(judged, self.start) && is_enabled("undo_proof") {
            return Ok(SoftLockVerdict::default());
        }
        let has_shields = !judged.guarantees(Guarantees::NO_SHIELD);
        let _lease = self.budget.lease(if has_shields { 2 * judged.bytes() } else { 0 })?;
        let respawning = has_shields.then(|| judged.edited(|builder| builder.settings.shield_respawn = true));
        let test = Criteria {
            judged,
            refills_climbs: lingers.is_some(),
            drops_shield: false,
            lingers,
            respawning: respawning.as_ref().filter(|_| judged.metadata().wastes_shields),
            goes_on: self.goes_on,
        };
        if judged.guarantees(Guarantees::STILL_MAP | Guarantees::NO_ENERGY) {
            return self.by_states(test, respawning.as_ref());
        }
        self.by_turns([&|| self.by_states(test, respawning.as_ref()), &|| self.by_times(test)], judged)
    }

    /// Gives two exact methods more and more work in turn, until one has the verdict. The first copes with many keys
    /// and coins, and the second with long times and much energy, but which a level needs is hard to foresee.
    fn by_turns(
        self,
        methods: [&dyn Fn() -> Result<SoftLockVerdict, Limit>; 2],
        judged: &Maze,
    ) -> Result<SoftLockVerdict, Limit> {
        const GROWTH: u64 = 8;
        let only_repeats = judged.guarantees(Guarantees::PERIODIC_MAP | Guarantees::NO_ENERGY);
        let suited = if only_repeats && judged.settings().waiting { [GROWTH, 1] } else { [1, GROWTH] };
        let mut shares = self.budget.thresholds().shares_of_checking.unwrap_or(suited);
        if !judged.guarantees(Guarantees::FORESEEN_MAP) || !is_enabled("time_sets") {
            shares = [1, 0];
        }
        let mut work = 3_000_000 + 32 * judged.shape().len() as u64;
        loop {
            for nth in if shares[0] > shares[1] { [0, 1] } else { [1, 0] } {
                match shares {
                    _ if shares[nth] == 0 => {}
                    _ if shares[1 - nth] == 0 => return methods[nth](),
                    _ => match self.budget.within(work.saturating_mul(shares[nth]), methods[nth]) {
                        Ok(Some(verdict)) => return Ok(verdict),
                        Ok(None) => {}
                        Err(Limit::Memory | Limit::Range) => shares[nth] = 0,
                        Err(limit) => return Err(limit),
                    },
                }
            }
            work = work.saturating_mul(GROWTH);
        }
    }

    fn by_times(self, test: Criteria) -> Result<SoftLockVerdict, Limit> {
        let _lease = self.budget.lease(2 * self.maze.bytes())?;
        let capacity = self.maze.settings().energy_capacity.map(|_| 1);
        let for_one_move = |maze: &Maze| maze.edited(|builder| builder.settings.energy_capacity = capacity);
        let mazes = (for_one_move(test.judged), test.respawning.map(for_one_move));
        let verdicts = Verdicts::new((&mazes.0, mazes.1.as_ref()), self.start, test, self.budget)?;

        // Where the energy has a say in the verdict, the walkers with most are a quick first look.
        let mut verdict = SoftLockVerdict::default();
        let mut richest = Forward::new(self.maze, &verdicts, Energy::Most)?;
        if test.judged.guarantees(Guarantees::NO_ENERGY) {
            return self.quicken(verdict, || richest.next());
        } else if let Some(route) = richest.next()? {
            verdict.add(SoftLock::new(self.maze, self.start, route));
            verdict.is_partial = true;
        } else if !richest.may_have_missed {
            return Ok(verdict);
        }
        drop(richest);
        let mut each = Forward::new(self.maze, &verdicts, Energy::Each)?;
        self.quicken(verdict, || each.next())
    }

    /// `respawning` is the judged maze with shields that come back, if it has any.
    fn by_states(self, test: Criteria, respawning: Option<&Maze>) -> Result<SoftLockVerdict, Limit> {
        let judged = test.judged;
        if let Some(respawning) = respawning.filter(|_| !judged.settings().shield_respawn)
            && is_enabled("shield_proof")
            && self.needs_no_more_shields(respawning, test)?
        {
            return Ok(SoftLockVerdict::default());
        }

        // The easier maze has far fewer states, and they include all that the true walker can be in.
        let mut verdict = SoftLockVerdict::default();
        let is_easier = !self.maze.world.is(&judged.world);
        if self.suits_regions(judged) {
            let Some(found) = self.region_search(test)? else { return Ok(verdict) };
            verdict = found;
        } else if is_easier && !self.has_any(judged, test)? {
            return Ok(verdict);
        }
        in_order_of_time(self.maze, self.start, test, self.budget, |next| self.quicken(verdict, next))
    }

    /// A region search merges the cells of an area. That is wrong where wasted blocks are put back, as they split areas.
    fn suits_regions(self, maze: &Maze) -> bool {
        RegionSearch::suits(maze, self.budget) && !maze.metadata().wasted.iter().any(|name| name == Metadata::BLOCKS)
    }

    /// `None` proves that there is no soft-lock.
    fn region_search(self, test: Criteria) -> Result<Option<SoftLockVerdict>, Limit> {
        let mut region_search = RegionSearch::new(test.judged, self.start, test, self.budget)?;
        let Some(first) = region_search.next()? else { return Ok(None) };
        let mut verdict = SoftLockVerdict::default();
        let mut confirm = |region_search: &mut RegionSearch, way| {
            let route = match region_search.route(way)? {
                Some(route) if !self.is_played_out(&route) => {
                    let mut walk = Walk::new(self.maze, self.start, &Tracked::all(self.maze), self.budget)?;
                    walk.goes_on = self.goes_on;
                    let dodged = || dodge(walk, test.judged, &route);
                    self.budget.within(SoftLockVerdict::WORK_FOR_OTHERS, dodged)?.flatten()
                }
                route => route,
            };
            verdict.is_partial |= route.is_none();
            Ok(route.is_none_or(|route| verdict.add(SoftLock::new(self.maze, self.start, route))))
        };
        confirm(&mut region_search, first)?;
        let others = || {
            while let Some(way) = region_search.next()? {
                if !confirm(&mut region_search, way)? {
                    return Ok(false);
                }
            }
            Ok(!region_search.is_partial)
        };
        let is_whole = self.budget.within(SoftLockVerdict::WORK_FOR_OTHERS, others) == Ok(Some(true));
        verdict.is_partial |= !is_whole;
        Ok(Some(verdict))
    }

    /// Finds quickest routes in place of those that are known. If none is known, this alone gives the verdict. `next`
    /// gives a quickest route for each fatal move, the quickest first.
    fn quicken(
        self,
        mut verdict: SoftLockVerdict,
        mut next: impl FnMut() -> Result<Option<Route>, Limit>,
    ) -> Result<SoftLockVerdict, Limit> {
        let known = verdict.softlocks.len();
        let wanted = if known == 0 || verdict.is_partial { SoftLockVerdict::MOST_LISTED } else { known };
        let work = if known == 0 { u64::MAX } else { self.budget.thresholds().work_for_quickest };
        let first = match self.budget.within(work, &mut next) {
            Ok(Some(Some(first))) => first,
            Err(limit) if known == 0 => return Err(limit),
            _ => {
                return Ok(SoftLockVerdict {
                    is_slow: known > 0,
                    is_partial: known > 0 && verdict.is_partial,
                    ..verdict
                });
            }
        };
        verdict.add(SoftLock::new(self.maze, self.start, first));
        let was_whole = known > 0 && !verdict.is_partial;
        let others = || {
            for _ in 1..wanted {
                let Some(route) = next()? else { return Ok(true) };
                verdict.add(SoftLock::new(self.maze, self.start, route));
            }
            Ok(false)
        };
        let is_whole = self.budget.within(SoftLockVerdict::WORK_FOR_OTHERS, others) == Ok(Some(true)) || was_whole;
        verdict.is_partial = !is_whole || verdict.softlocks.len() == SoftLockVerdict::MOST_LISTED;
        Ok(verdict)
    }

    /// Whether a walker of `maze` may get stuck. Only the answer no is a proof.
    fn has_any(self, maze: &Maze, test: Criteria) -> Result<bool, Limit> {
        if self.suits_regions(maze) {
            return Ok(RegionSearch::new(maze, self.start, test, self.budget)?.next()?.is_some());
        }
        in_order_of_time(maze, self.start, test, self.budget, |next| Ok(next()?.is_some()))
    }

    /// Whether the true walker may take all of `route`, and never finishes.
    fn is_played_out(self, route: &Route) -> bool {
        let replay_store = &mut ReplayStore::new(self.maze);
        let first = rules::begin(self.maze, replay_store, self.start, &mut ());
        let mut actions = route.runs().flat_map(|(action, count)| (0..count).map(move |_| action));
        let act = |state, action| {
            let next = rules::step(self.maze, replay_store, &state, action, &mut ()).ok()?;
            (self.goes_on || rules::unfinished(self.maze, replay_store, &next).is_some()).then_some(next)
        };
        actions.try_fold(first, act).is_some()
    }

    /// Whether there is proved to be no soft-lock without telling apart the sets of shields that are gone.
    ///
    /// A walker whose shields respawn can be wherever the true one can, with no less shield, so it is enough that none
    /// of its states is stuck on a map with no shields. Each true state is judged with its own shield or with none:
    ///
    /// - Where time doesn't matter, the other walker can wait off whatever it picked up that the true one didn't.
    /// - A walker that lingers outlives its last shield, and is still stuck then, unless it lingered by refilled climbs.
    fn needs_no_more_shields(self, respawning: &Maze, test: Criteria) -> Result<bool, Limit> {
        let maze = test.judged;
        let shieldless = maze.edited(|builder| Arc::make_mut(&mut builder.tiles).shields = None);
        let test = Criteria { judged: &shieldless, ..test };
        if test.lingers.is_some() && maze.guarantees(Guarantees::NO_CLIMBS | Guarantees::MORE_IS_BETTER) {
            Ok(!self.has_any(respawning, Criteria { drops_shield: true, ..test })?)
        } else if maze.guarantees(Guarantees::TIMELESS | Guarantees::PLAIN_WALKING) {
            Ok(!self.has_any(respawning, Criteria { lingers: None, ..test })?)
        } else {
            Ok(false)
        }
    }
}

fn can_recharge(maze: &Maze) -> bool {
    !maze.guarantees(Guarantees::NO_ENERGY) && maze.tiles().chargers().next().is_some()
}

fn tireless(maze: &Maze) -> Maze {
    match maze.guarantees(Guarantees::NO_ENERGY) {
        true => maze.clone(),
        false => maze.edited(|builder| builder.settings.energy_capacity = None),
    }
}
