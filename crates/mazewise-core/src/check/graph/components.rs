//! Tarjan's search for strongly connected components, without recursion.

use crate::budget::{Budget, Limit, Table};

/// For each node, the least node of its component. Node `n` leads to `targets[starts[n]..starts[n + 1]]`, and all
/// can be reached from node 0.
pub(super) fn components(starts: &[u32], targets: &[u32], budget: &Budget) -> Result<Table<u32>, Limit> {
    const NONE: u32 = u32::MAX;
    let nodes = starts.len() - 1;
    budget.spend_overhead(nodes + targets.len())?;
    let mut component = Table::filled(nodes, NONE, budget)?;
    // The nodes met whose component isn't known yet, and where each is in that list.
    let mut open = Table::of([0], budget)?;
    let mut positions = Table::filled(nodes, NONE, budget)?;
    positions[0] = 0;
    // A node, its next edge, and the earliest open node that it is known to reach.
    let mut frames = Table::of([(0, starts[0], 0)], budget)?;
    while let Some((node, edge, lowest)) = frames.last_mut() {
        if *edge < starts[*node + 1] {
            let target = targets[*edge as usize] as usize;
            *edge += 1;
            if positions[target] == NONE {
                positions[target] = open.len() as u32;
                open.push(target as u32)?;
                frames.push((target, starts[target], positions[target]))?;
            } else if component[target] == NONE {
                *lowest = positions[target].min(*lowest);
            }
            continue;
        }
        let (position, lowest) = (positions[*node], *lowest);
        frames.pop();
        if lowest == position {
            let members = &open[position as usize..];
            let least = members.iter().copied().fold(NONE, u32::min);
            for &member in members {
                component[member as usize] = least;
            }
            open.truncate(position as usize);
        } else if let Some((_, _, parents)) = frames.last_mut() {
            *parents = lowest.min(*parents);
        }
    }
    Ok(component)
}
