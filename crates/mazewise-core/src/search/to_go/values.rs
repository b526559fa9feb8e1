//! The time to finish where each goal has a value of its own.
//!
//! For a walker that never changes, that is one search back from the goals, each of which begins at its value. For any
//! other, it is the best of one field for each value.

use super::{FieldMethod, FlowField, LaterActions, NO_ACTION, ToGo, by_best_method};
use crate::budget::{Budget, Limit, Limits, Table};
use crate::grid::Cell;
use crate::maze::Maze;
use crate::search::graph::GridGraph;
use crate::search::solution::{Solution, Status, Times};
use crate::search::{cell_astar, engine};
use crate::time::{NEVER, Time, Units};

#[derive(Clone, Debug)]
pub(super) struct ValueGroups {
    /// Each value, and the maze with only its goals.
    groups: Vec<(f64, Maze)>,
    /// For each index, the place of the best of them.
    best: Vec<u32>,
    limits: Limits,
    pub can_be_followed: bool,
}

impl ValueGroups {
    pub fn solve(&self, maze: &Maze, start: Cell) -> Solution {
        let budget = &Budget::new(&self.limits, Default::default());
        // The field has no time on a wall, so every group is tried from there.
        let best = self.best[maze.shape().index(start)] as usize;
        let groups = if maze.tiles().open.has(start) { &self.groups[best..=best] } else { &self.groups[..] };
        let solutions = groups.iter().map(|(value, maze)| {
            let solution = Solution::new(maze, start, engine::best(maze, start, true, budget));
            solution.with_time(|time| Time::real(time.as_f64() + value))
        });
        let rank = |it: &Solution| (!matches!(it.status(), Status::Limit(_)), it.time().is_none(), it.time());
        solutions.min_by_key(rank).expect("there is a goal")
    }
}

impl ToGo {
    /// `maze` has all of `goals`. With `is_real`, the times are to be real numbers.
    pub(in crate::search) fn valued(
        maze: &Maze,
        goals: Vec<(Cell, f64)>,
        is_real: bool,
        limits: &Limits,
        budget: &Budget,
    ) -> Self {
        let is_at_once = FieldMethod::Steps.accepts(maze) && maze.settings().deadline.is_none();
        let maze = if is_at_once && is_real { maze.with_real_times() } else { maze.clone() };
        let units = if is_real && !is_at_once { Units::real(1.0, false) } else { maze.units() };
        let outcome =
            if is_at_once { at_once(&maze, &goals, budget) } else { by_value(&maze, goals, units, limits, budget) };
        let (counts, actions, later_actions) = match outcome {
            Ok((field, later_actions)) => (Ok(field.times.into_vec()), field.actions.into_vec(), later_actions),
            Err(limit) => (Err(limit), Vec::new(), LaterActions::ByCell),
        };
        Self { times: Times::of(maze.shape(), units, counts), maze, actions, later_actions }
    }
}

fn at_once(maze: &Maze, goals: &[(Cell, f64)], budget: &Budget) -> Result<(FlowField, LaterActions), Limit> {
    let mut field = FlowField::new(maze, budget)?;
    let goals = goals.iter().map(|&(goal, value)| (goal, maze.units().count_of(value)));
    field.actions =
        cell_astar::to_go(maze, goals.clone(), &GridGraph::backwards(maze, budget)?, &mut field.times, budget)?;
    for (index, value) in goals.map(|(goal, value)| (maze.shape().index(goal), value)) {
        if field.times[index] == value {
            field.actions[index] = NO_ACTION;
        }
    }
    Ok((field, LaterActions::ByCell))
}

fn by_value(
    maze: &Maze,
    mut goals: Vec<(Cell, f64)>,
    units: Units,
    limits: &Limits,
    budget: &Budget,
) -> Result<(FlowField, LaterActions), Limit> {
    let mut field = FlowField::new(maze, budget)?;
    let mut best = Table::zeroed(maze.shape().len(), budget)?;
    let (mut groups, mut can_be_followed) = (Vec::new(), maze.settings().deadline.is_none());
    goals.sort_by(|one, other| one.1.total_cmp(&other.1).then(one.0.cmp(&other.0)));
    goals.dedup();
    for alike in goals.chunk_by(|one, other| one.1 == other.1) {
        let (value, part) = (alike[0].1, Maze { goals: alike.iter().map(|goal| goal.0).collect(), ..maze.clone() });
        let (own, later_actions) = by_best_method(&part, limits, budget)?;
        can_be_followed &= matches!(later_actions, LaterActions::ByCell);
        for (index, &time) in own.times.iter().enumerate().filter(|it| *it.1 != NEVER) {
            let time = if units.is_real() { maze.units().as_f64(time).to_bits() } else { time };
            let sum = units.sum(time, units.count_of(value));
            if sum < field.times[index] {
                (field.times[index], field.actions[index], best[index]) =
                    (sum, own.actions[index], groups.len() as u32);
            }
        }
        groups.push((value, part));
    }
    Ok((
        field,
        LaterActions::ByValue(ValueGroups { groups, best: best.into_vec(), limits: limits.clone(), can_be_followed }),
    ))
}
