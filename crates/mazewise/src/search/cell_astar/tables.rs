//! What is worked out once for all the queries on a map.

use super::branches::Branches;
use super::components::Components;
use super::jump_points::JumpPoints;
use super::landmarks::Landmarks;
use super::sweeps::Sweeps;
use crate::budget::{Budget, Limit};
use crate::maze::{Guarantees, Maze};
use crate::search::graph::Graph;

#[derive(Debug)]
pub(super) struct Tables {
    pub whole: Graph,
    /// The dead ends, and the graph without them, which the tables below are for.
    pub peeled: Option<(Branches, Graph)>,
    pub components: Option<Components>,
    pub landmarks: Option<Landmarks>,
    pub jump_points: Option<JumpPoints>,
    pub sweeps: Option<Sweeps>,
}

impl Tables {
    pub fn bare(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let whole = Graph::smallest(maze, budget)?;
        Ok(Self { whole, peeled: None, components: None, landmarks: None, jump_points: None, sweeps: None })
    }

    pub fn prepared(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let whole = Graph::smallest(maze, budget)?;
        let _core_cells = budget.lease_planes(maze.shape(), 1)?;
        let (branches, core) = Branches::new(&whole, budget)?;
        let core = Graph::over(maze, &core, budget)?;
        let (components, samples) = Components::new(&core, budget)?;
        let landmarks = Landmarks::new(maze, &core, &samples, budget)?;
        let jump_points = JumpPoints::new(maze, &core, budget)?;
        let sweeps_apply = jump_points.is_none() && maze.guarantees(Guarantees::EVEN_COSTS);
        let sweeps = sweeps_apply.then(|| Sweeps::new(maze, &core, budget)).transpose()?;
        Ok(Self { whole, peeled: Some((branches, core)), components: Some(components), landmarks, jump_points, sweeps })
    }

    pub fn core(&self) -> &Graph {
        self.peeled.as_ref().map_or(&self.whole, |(_, core)| core)
    }
}
