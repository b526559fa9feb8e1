//! Which cells are connected, so that an unreachable goal is refused at once.

use crate::budget::{Budget, Limit, Table};
use crate::search::graph::GridGraph;

/// For each index, its component from 1, or 0 if it can't be entered.
#[derive(Debug)]
pub(super) struct Components(Table<u32>);

/// Some of the indices of each component that isn't tiny, outermost first.
pub(super) type Samples = Table<Table<u32>>;

impl Components {
    pub fn new(graph: &GridGraph, budget: &Budget) -> Result<(Self, Samples), Limit> {
        const ONE_IN: usize = 13;
        let mut components = Table::zeroed(graph.moves.len(), budget)?;
        let mut samples = Table::new(budget);
        let mut members = Table::new(budget);
        let mut count = 0;
        for first in graph.enterable.indices() {
            if components[first] != 0 {
                continue;
            }
            count += 1;
            components[first] = count;
            members.clear();
            members.push(first as u32)?;
            let mut done = 0;
            while let Some(&index) = members.get(done) {
                done += 1;
                budget.spend(1)?;
                for (_, next) in graph.from(index as usize) {
                    if std::mem::replace(&mut components[next], count) == 0 {
                        members.push(next as u32)?;
                    }
                }
            }
            if members.len() > ONE_IN {
                samples.push(Table::of(members.iter().copied().rev().step_by(ONE_IN), budget)?)?;
            }
        }
        Ok((Self(components), samples))
    }

    pub fn connect(&self, from: usize, to: usize) -> bool {
        self.0[from] == self.0[to]
    }
}
