//! What is worked out once for all the queries on a map.

use fearless_simd::Level;

use super::branches::Branches;
use super::components::Components;
use super::jump_points::JumpPoints;
use super::landmarks::Landmarks;
use super::stepping::{CostTerrain, Ground, TwoWayLandmarks};
use super::sweeps::Sweeps;
use crate::budget::{Budget, Limit, is_enabled};
use crate::maze::{Guarantees, Maze};
use crate::search::graph::GridGraph;

#[derive(Debug)]
pub(super) struct Tables {
    pub whole: GridGraph,
    /// The dead ends, and the graph without them, which the tables below are for.
    pub peeled: Option<(Branches, GridGraph)>,
    pub components: Option<Components>,
    /// These three are for even ground, and the next two for costly.
    pub landmarks: Option<Landmarks>,
    pub jump_points: Option<JumpPoints>,
    pub sweeps: Option<Sweeps>,
    pub ground: Option<Ground>,
    pub two_way_landmarks: Option<TwoWayLandmarks>,
}

impl Tables {
    pub fn bare(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            whole: GridGraph::smallest(maze, budget)?,
            peeled: None,
            components: None,
            landmarks: None,
            jump_points: None,
            sweeps: None,
            ground: (!maze.guarantees(Guarantees::EVEN_COSTS)).then(|| Ground::new(maze)),
            two_way_landmarks: None,
        })
    }

    pub fn prepared(maze: &Maze, budget: &Budget) -> Result<Self, Limit> {
        let mut tables = Self::bare(maze, budget)?;
        let _core_cells = budget.lease_planes(maze.shape(), 1)?;
        let (branches, core) = Branches::new(&tables.whole, budget)?;
        let core = GridGraph::over(maze, &core, budget)?;
        let (components, samples) = Components::new(&core, budget)?;
        if let Some(ground) = &tables.ground {
            let terrain = CostTerrain { maze, graph: &core, ground, level: Level::new() };
            if is_enabled("cost_landmarks") {
                tables.two_way_landmarks = Landmarks::two_way(terrain, &samples, budget)?;
            }
        } else {
            if is_enabled("landmarks") {
                tables.landmarks = Landmarks::new(maze, &core, &samples, budget)?;
            }
            if is_enabled("jump_points") {
                tables.jump_points = JumpPoints::new(maze, &core, budget)?;
            }
            if tables.jump_points.is_none() && is_enabled("sweeps") {
                tables.sweeps = Some(Sweeps::new(maze, &core, budget)?);
            }
        }
        Ok(Self { peeled: Some((branches, core)), components: Some(components), ..tables })
    }

    pub fn core(&self) -> &GridGraph {
        self.peeled.as_ref().map_or(&self.whole, |(_, core)| core)
    }
}
