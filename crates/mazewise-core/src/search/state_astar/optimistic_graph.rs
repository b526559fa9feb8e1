//! The moves of the [`Optimistic`] walker and their lengths, from which the heuristic's fields are measured.
//!
//! To take every step at the quickest pace would be a poor bound where that pace lasts only a while after a speed pad.
//! So steps are taken at the level's own pace, and each pad gets a shortcut to every cell that its boost could last to.
//!
//! ```text
//!    .  q  .  .  .  .  .  T      The pace is 2, or 1 for three ticks after the pad q.
//!   11  9 10  8  6  4  2  0      These are the bounds. The pad's is 3 for its shortcut, and then 6.
//! ```

use super::optimistic::Optimistic;
use crate::budget::{Budget, Dictionary, Limit, Table, is_enabled};
use crate::grid::Cell;
use crate::maze::{Guarantees, Maze, Properties, Slides, Tally};
use crate::search::dijkstra::Shortcuts;
use crate::search::graph::GridGraph;
use crate::search::queue::Queue;

pub(super) struct OptimisticGraph {
    /// Each move is turned round, for a search from the ends. So is each shortcut.
    pub backwards: GridGraph,
    pub links: Option<Shortcuts>,
    /// The links, and the shortcuts from pads.
    boosted: Option<Shortcuts>,
    /// With this, lengths are at the level's pace. Without, they are at a pace of 1.
    pub boost: Option<Boost>,
    /// For each index near a pad, the most ticks of boost that a walker there can have left.
    boost_left: Dictionary<usize, u64>,
    pub slides_are_free: bool,
    has_costs: bool,
}

/// The counters that make the walker quicker, if all of them fade and none is there at first.
#[derive(Clone, Copy)]
pub(super) struct Boost {
    slow: u64,
    fast: u64,
    /// The most ticks for which it lasts.
    ticks: u64,
    highest_cost: u64,
}

impl Boost {
    fn of(maze: &Maze) -> Option<Self> {
        let hastening = || maze.counters().all.iter().filter(|tally| Self::hastens(maze, tally));
        let ticks = hastening().map(|tally| tally.ceiling - tally.counter.min).max()?;
        let is_passing = hastening().all(|tally| tally.counter.fades && tally.counter.start == tally.counter.min);
        let (slow, fast) = (maze.settings().pace, maze.quickest_pace());
        is_passing.then_some(Self { slow, fast, ticks, highest_cost: maze.most_ticks() })
    }

    pub fn hastens(maze: &Maze, tally: &Tally) -> bool {
        tally.counter.pace.is_some_and(|pace| pace < maze.settings().pace)
    }

    /// The most time that these ticks of it can save. A step that begins in the last of them is still a quick one.
    #[inline]
    pub fn saving(self, ticks: u64) -> u64 {
        let Some(before_last) = ticks.checked_sub(1) else { return 0 };
        (self.slow - self.fast).saturating_mul(before_last / self.fast + self.highest_cost)
    }
}

impl OptimisticGraph {
    pub fn new(optimistic: &Optimistic, budget: &Budget) -> Result<Self, Limit> {
        let maze = optimistic.maze;
        let shape = maze.shape();
        let has_slides = maze.tiles().kinds().any(|tile| tile.properties().slides());
        Ok(Self {
            backwards: GridGraph::over(maze, &optimistic.enterable, budget)?.heed_edges(maze, true, budget)?,
            links: (!maze.world.far_ends.is_empty())
                .then(|| Shortcuts::new(shape, links(optimistic, budget)?, budget))
                .transpose()?,
            boosted: None,
            boost: None,
            boost_left: Dictionary::new(budget),
            slides_are_free: has_slides && maze.settings().slides == Slides::Instant,
            has_costs: !maze.guarantees(Guarantees::EVEN_COSTS),
        })
    }

    /// The same, with shortcuts from the speed pads if that applies.
    pub fn boosted(optimistic: &Optimistic, budget: &Budget) -> Result<Self, Limit> {
        let (maze, shape) = (optimistic.maze, optimistic.maze.shape());
        let mut graph = Self::new(optimistic, budget)?;
        if let Some(boost) = Boost::of(maze).filter(|_| is_enabled("boost_shortcuts")) {
            let mut edges = links(optimistic, budget)?;
            let names = || maze.counters().all.iter().filter(|tally| Boost::hastens(maze, tally));
            let pads = maze.tiles().specials_that(|tile| names().any(|it| tile.properties().names_counter(&it.name)));
            for (pad, _) in pads.filter(|&(pad, _)| optimistic.enterable.has(pad)) {
                graph.add_pad(maze, boost, pad, &mut edges, budget)?;
                // Where boosts cover the map, the quickest pace is a fair bound.
                if edges.len() > 2 * shape.len() {
                    return Ok(graph);
                }
            }
            (graph.boost, graph.boosted) = (Some(boost), Some(Shortcuts::new(shape, edges, budget)?));
        }
        Ok(graph)
    }

    /// Adds a shortcut to each cell on which a boosted step can end, by Dijkstra's algorithm from the pad.
    fn add_pad(
        &mut self,
        maze: &Maze,
        boost: Boost,
        pad: Cell,
        edges: &mut Table<(u32, u32, u64)>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let shape = maze.shape();
        let mut settled = Dictionary::new(budget);
        let mut queue: Queue<usize> = Queue::new(0, budget);
        queue.push(0, shape.index(pad))?;
        while let Some((time, index)) = queue.pop()? {
            if settled.contains_key(&index) {
                continue;
            }
            budget.spend_overhead(8)?;
            settled.insert(index, ())?;
            edges.push((index as u32, shape.index(pad) as u32, time))?;
            let left = boost.ticks.saturating_sub(time);
            self.boost_left.insert(index, self.boost_left.get(&index).map_or(left, |&known| known.max(left)))?;
            if left == 0 {
                continue;
            }
            if let Some(&end) = maze.world.far_ends.get(&shape.cell(index)) {
                queue.push(time, shape.index(end))?;
            }
            for number in 0..maze.settings().diagonals.moves().len() {
                let next = self.backwards.after(index, number);
                if self.backwards.enterable.get(next) && self.backwards.moves[next] >> (number ^ 1) & 1 != 0 {
                    queue.push(
                        time.saturating_add(boost.fast.saturating_mul(self.length(maze, index, number, next))),
                        next,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// What each [`length`](Self::length) is multiplied by in a field.
    pub fn rate(&self) -> u64 {
        self.boost.map_or(1, |boost| boost.slow)
    }

    pub fn shortcuts(&self) -> &Option<Shortcuts> {
        if self.boost.is_some() { &self.boosted } else { &self.links }
    }

    /// The most that a walker on `cell` can save by a boost that it has already.
    pub fn saving_at(&self, maze: &Maze, cell: Cell) -> u64 {
        let left = self.boost_left.get(&maze.shape().index(cell));
        self.boost.zip(left).map_or(0, |(boost, &left)| boost.saving(left))
    }

    /// Of the step from the index `left` to `entered`, at a pace of 1. `number` is that of the move or of its opposite.
    #[inline(always)]
    pub fn length(&self, maze: &Maze, left: usize, number: usize, entered: usize) -> u64 {
        if self.slides_are_free && maze.tiles().properties(left).is_some_and(Properties::slides) {
            0
        } else if self.has_costs {
            maze.length(entered, number)
        } else {
            maze.units().of_move(number)
        }
    }
}

fn links(optimistic: &Optimistic, budget: &Budget) -> Result<Table<(u32, u32, u64)>, Limit> {
    let index = |cell| optimistic.maze.shape().index(cell) as u32;
    let links = optimistic.maze.world.far_ends.iter().filter(|&(&link, _)| optimistic.enterable.has(link));
    Table::of(links.map(|(&link, &end)| (index(end), index(link), 0)), budget)
}
