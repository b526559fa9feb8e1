//! Merges the nodes that can all reach each other into *regions*. This is the condensation of the graph into its
//! strongly connected components.
//!
//! A *collectible* is a key or coin that it never hurts to have. Where more can hurt, nothing counts as one.
//!
//! Taking a key can't be undone, so each key would begin a new component. To avoid that, components are found as if
//! every collectible were left lying on the map. If some move within a component would take one, the walker can go and
//! take it and come back. So that component is replaced by the region of the richer walker, which may be larger, and
//! this repeats until there is nothing more to take.
//!
//! ```text
//!   S . a . A . b . > .      With no key, the component ends at the door A, and holds the key a. With a, it reaches b.
//!                            So the region of S is that of a walker with a and b. Past the one-way tile > is another.
//! ```
//!
//! The richer walker can do all that the poorer can, and the poorer can become the richer, so the two get the same
//! verdict. Moves that use something up, such as a climb or a spent key, or that push a block, are never counted within
//! a region.

use std::ops::Range;

use super::canonical::{Move, StateGraph};
use super::collectibles::{Collectible, Collectibles};
use super::components::components;
use crate::budget::{Dictionary, Limit, Table};
use crate::maze::Guarantees;
use crate::rules::State;

struct Component {
    /// Its range in the list of all members. It is empty if `richer` replaces the component.
    members: Range<u32>,
    /// If collectibles lie in the component, its first node with all of them taken.
    richer: Option<State>,
}

pub(in crate::check) struct Regions<'a> {
    pub graph: StateGraph<'a>,
    pub collectibles: Collectibles<'a>,
    /// For each node that has been explored, the position of its component.
    numbers: Dictionary<State, u32>,
    components: Table<Component>,
    members: Table<State>,
}

impl<'a> Regions<'a> {
    pub fn new(graph: StateGraph<'a>, collectibles: Collectibles<'a>) -> Self {
        let budget = graph.walk.budget;
        let numbers = Dictionary::new(budget);
        Self { graph, collectibles, numbers, components: Table::new(budget), members: Table::new(budget) }
    }

    /// Begins again, with these as the collectibles.
    pub fn forget(&mut self, collectibles: Collectibles<'a>) {
        self.collectibles = collectibles;
        self.numbers = Dictionary::new(self.graph.walk.budget);
        self.components.clear();
        self.members.clear();
    }

    /// The node that stands for the region of `state`. An error leaves the tables half written, so nothing may be asked
    /// after one.
    pub fn of(&mut self, state: State) -> Result<State, Limit> {
        let mut node = self.graph.canonical(state)?;
        while self.may_merge(&node) {
            let Some(&number) = self.numbers.get(&node) else {
                self.explore(node)?;
                continue;
            };
            let component = &self.components[number as usize];
            match component.richer {
                Some(richer) => node = richer,
                None => return Ok(self.members[component.members.start as usize]),
            }
        }
        Ok(node)
    }

    /// Appends the nodes of a region.
    pub fn members(&self, region: &State, members: &mut Table<State>) -> Result<(), Limit> {
        let number = self.may_merge(region).then(|| self.numbers[region]);
        match number.map(|number| &self.components[number as usize].members) {
            Some(range) => members.extend(self.members[range.start as usize..range.end as usize].iter().copied()),
            None => members.push(*region),
        }
    }

    /// Appends the moves from `node`. A walker that has finished has none. But if it finished only thanks to its
    /// collectibles, a real one might stand here without them and play on, so the moves are kept.
    pub fn moves(&mut self, node: &State, moves: &mut Table<Move>) -> Result<(), Limit> {
        if self.graph.walk.has_finished(node) {
            let poorest = self.collectibles.stripped(&mut self.graph.walk.sets, node)?;
            if self.graph.walk.has_finished(&poorest) {
                return Ok(());
            }
        }
        self.graph.moves(node, moves)
    }

    /// `after` without the collectibles that it has gained since `before`, and those collectibles.
    pub fn less_gains(&mut self, before: &State, after: &State) -> Result<(State, Table<Collectible>), Limit> {
        let sets = &mut self.graph.walk.sets;
        if (before.items, before.gone) == (after.items, after.gone) {
            return Ok((*after, Table::new(self.graph.walk.budget)));
        }
        let gains = self.collectibles.gained(sets, before, after)?;
        Ok((self.collectibles.changed(sets, after, &gains, false)?, gains))
    }

    /// Whether `node` is worth merging with others. A walker with a shield that drains, or in a maze with energy,
    /// seldom comes back to the same state, so it is left as a region of its own. Merging less is always right, and
    /// only slower.
    #[inline]
    fn may_merge(&self, node: &State) -> bool {
        self.graph.maze().guarantees(Guarantees::NO_ENERGY) && self.graph.is_settled(node)
    }

    /// Finds the components of all the new nodes that `origin` can reach without using anything up.
    fn explore(&mut self, origin: State) -> Result<(), Limit> {
        let budget = self.graph.walk.budget;
        // Until their components are known, the new nodes have the numbers from here on.
        let base = u32::try_from(self.components.len()).map_err(|_| Limit::Memory)?;
        let mut nodes = Table::of([origin], budget)?;
        self.numbers.insert(origin, base)?;
        // The edges from the nth node lead to `targets[starts[n]..starts[n + 1]]`.
        let mut starts = Table::of([0], budget)?;
        let mut targets = Table::new(budget);
        let mut gains = Table::new(budget);
        let mut moves = Table::new(budget);
        while let Some(&node) = nodes.get(starts.len() - 1) {
            moves.clear();
            self.moves(&node, &mut moves)?;
            for Move { to, .. } in
                moves.iter().filter(|it| (it.to.climbed, it.to.blocks) == (node.climbed, node.blocks))
            {
                let (to, gained) = self.less_gains(&node, to)?;
                if (to.items, to.gone, to.stage) != (node.items, node.gone, node.stage) {
                    continue;
                }
                let next = self.graph.canonical(to)?;
                let number = match self.numbers.get(&next) {
                    Some(&number) => number,
                    None if self.may_merge(&next) => {
                        let number = base.checked_add(nodes.len() as u32).ok_or(Limit::Memory)?;
                        nodes.push(next)?;
                        self.numbers.insert(next, number)?;
                        number
                    }
                    None => continue,
                };
                if let Some(target) = number.checked_sub(base) {
                    targets.push(target)?;
                    gains.extend(gained.iter().map(|&collectible| (starts.len() - 1, target as usize, collectible)))?;
                }
            }
            starts.push(u32::try_from(targets.len()).map_err(|_| Limit::Memory)?)?;
        }
        self.record(&nodes, &components(&starts, &targets, budget)?, &gains)
    }

    /// Stores the components. For each of `nodes`, `firsts` has the position of the first node in its component. Each
    /// of `gains` is an edge, as its two ends and the collectible that it takes.
    fn record(&mut self, nodes: &[State], firsts: &[u32], gains: &[(usize, usize, Collectible)]) -> Result<(), Limit> {
        let budget = self.graph.walk.budget;
        let inner = gains.iter().filter(|&&(from, to, _)| firsts[from] == firsts[to]);
        let mut gains = Table::of(inner.map(|&(from, _, collectible)| (firsts[from], collectible)), budget)?;
        gains.sort_unstable();
        let mut order = Table::of(0..nodes.len(), budget)?;
        order.sort_unstable_by_key(|&node| (firsts[node], node));

        let mut gains = &gains[..];
        for group in order.chunk_by(|&one, &other| firsts[one] == firsts[other]) {
            let own = gains.split_off(..gains.partition_point(|gain| gain.0 == firsts[group[0]])).unwrap_or_default();
            let collectibles = Table::of(own.chunk_by(PartialEq::eq).map(|same| same[0].1), budget)?;
            let first = nodes[group[0]];
            let richer = self.collectibles.changed(&mut self.graph.walk.sets, &first, &collectibles, true)?;
            let start = self.members.len() as u32;
            for &node in group {
                self.numbers.insert(nodes[node], self.components.len() as u32)?;
                if collectibles.is_empty() {
                    self.members.push(nodes[node])?;
                }
            }
            let members = start..u32::try_from(self.members.len()).map_err(|_| Limit::Memory)?;
            self.components.push(Component { members, richer: (richer != first).then_some(richer) })?;
        }
        Ok(())
    }
}
