//! What an action does.

use super::{Level, Spot, Walker, after};
use crate::{Action, Diagonals};

impl Level {
    /// By a tile, with the body on `at`.
    fn is_trapped(&self, walker: &Walker, at: Spot, time: u64) -> bool {
        Self::body(at, self.size(walker)).into_iter().any(|spot| {
            let traits = self.traits(spot);
            let by_symbol = match self.symbol(spot) {
                Some('X') => true,
                Some('^') => self.pulses[0][time as usize % self.pulses[0].len()],
                Some('v') => self.pulses[1][time as usize % self.pulses[1].len()],
                _ => false,
            };
            let mut closings = traits.trap_from.iter().chain(self.burns_at.get(&spot));
            by_symbol || time < traits.trap_until || closings.any(|&closing| time >= closing)
        })
    }

    fn is_hurt(&self, walker: &Walker, to: Spot, is_instant: bool) -> bool {
        let [before, after] = [walker.at, to].map(|at| Self::body(at, self.size(walker)));
        let now = walker.clock as usize;
        let next = now + usize::from(!is_instant);
        let mut patrols = self.patrols.iter().map(|path| (path[now % path.len()], path[next % path.len()]));
        let meets = |(was, is)| after.contains(&is) || after.contains(&was) && before.contains(&is);
        walker.shield == 0 && (self.is_trapped(walker, to, next as u64) || patrols.any(meets))
    }

    fn pick_up(&self, walker: &mut Walker) {
        match self.symbol(walker.at) {
            Some('a'..='f') => _ = walker.used.insert(walker.at),
            Some('$') => walker.energy = self.capacity.unwrap_or(0),
            Some('%') if self.respawn || walker.used.insert(walker.at) => walker.shield = self.ticks,
            _ => {}
        }
    }

    fn arrive(&self, walker: &mut Walker, to: Spot) -> Option<()> {
        if self.traits(walker.at).crumble {
            walker.crumbled.insert(walker.at);
        }
        walker.at = to;
        self.pick_up(walker);
        let traits = self.traits(to);
        if traits.once && !walker.spent.insert(to) {
            return Some(());
        }
        if let Some((counter, value)) = traits.set {
            walker.counters[counter] = value;
        }
        if let Some((counter, amount)) = traits.add {
            let count = self.counters[counter];
            let sum = walker.counters[counter].checked_add_signed(amount).filter(|&sum| sum >= count.min)?;
            walker.counters[counter] = sum.min(count.max.unwrap_or(sum));
        }
        if let Some(counter) = traits.toggle {
            walker.counters[counter] = u64::from(walker.counters[counter] == 0);
        }
        Some(())
    }

    fn tick(&self, walker: &mut Walker, to: Spot) -> Option<()> {
        (!self.is_hurt(walker, to, false)).then_some(())?;
        walker.shield = walker.shield.saturating_sub(1);
        for (value, count) in walker.counters.iter_mut().zip(&self.counters) {
            *value -= u64::from(count.fades && *value > count.min);
        }
        walker.clock += 1;
        let shrunk = if self.by_rest { 0 } else { self.every * (self.sizes.len() as u64 - 1) };
        let timings = self.traits.values().map(|it| it.trap_until.max(it.trap_from.unwrap_or(0)));
        let settled = timings.chain(self.burns_at.values().copied()).fold(shrunk, u64::max);
        let mut lengths = self.pulses.iter().map(Vec::len).chain(self.patrols.iter().map(Vec::len));
        if walker.clock > settled && lengths.all(|length| (walker.clock - settled).is_multiple_of(length as u64)) {
            walker.clock = settled;
        }
        if to == walker.at { Some(()) } else { self.arrive(walker, to) }
    }

    pub fn counts_ticks(&self) -> bool {
        self.diagonals != Diagonals::Octile && self.real_costs.is_empty()
    }

    fn wait(&self, walker: &mut Walker, ticks: u64) -> Option<f64> {
        let at = walker.at;
        (0..ticks).try_for_each(|_| self.tick(walker, at)).map(|()| ticks as f64)
    }

    fn timed_step(&self, walker: &mut Walker, action: Action) -> Option<f64> {
        let to = after(walker.at, action);
        let cost = self.traits(to).cost.unwrap_or(self.symbol(to)?.to_digit(10).unwrap_or(1));
        let paces =
            self.counters.iter().zip(&walker.counters).filter_map(|(it, &value)| it.pace.filter(|_| value > it.min));
        let pace = paces.min().unwrap_or(self.pace);
        let ticks = u64::from(cost) * pace;
        self.tick(walker, to)?;
        self.wait(walker, ticks - 1)?;
        let is_longer = self.diagonals == Diagonals::Octile && !action.offset().contains(&0);
        let took = self.real_costs.get(&to).map_or(ticks as f64, |ground| ground * f64::from(cost) * pace as f64);
        Some(took * if is_longer { 2f64.sqrt() } else { 1.0 })
    }

    fn instant_step(&self, walker: &mut Walker, to: Spot) -> Option<f64> {
        (!self.is_hurt(walker, to, true)).then_some(())?;
        self.arrive(walker, to).map(|()| 0.0)
    }

    fn turn(&self, walker: &mut Walker, action: Action) -> Option<f64> {
        let Some(((ticks, _), facing)) = self.turning.zip(walker.facing) else { return Some(0.0) };
        let angle = |action: Action| f64::from(action.offset()[0]).atan2(action.offset()[1].into()).to_degrees();
        let apart = (angle(facing) - angle(action)).abs().round() as u64;
        let ticks = ticks * apart.min(360 - apart) / if self.diagonals == Diagonals::None { 90 } else { 45 };
        if self.counts_ticks() { self.wait(walker, ticks) } else { Some(ticks as f64) }
    }

    /// Adds each cell that it steps onto to `path`.
    fn travel(&self, walker: &mut Walker, mut way: Action, path: &mut Vec<Spot>) -> Option<f64> {
        (self.diagonals != Diagonals::None || way.offset().contains(&0)).then_some(())?;
        let mut took = self.turn(walker, way)?;
        self.make_room(walker, way)?;
        walker.energy = walker.energy.checked_sub(self.capacity.is_some().into())?;
        took += self.timed_step(walker, way)?;

        let mut steps = vec![(walker.at, way)];
        let mut was_carried = false;
        loop {
            path.push(walker.at);
            let traits = self.traits(walker.at);
            let onward = traits.conveyor.or(traits.ice.then_some(way));
            let has_room = |&way: &Action| self.can_head(walker, way) && self.fits(walker, after(walker.at, way));
            if let Some(end) = traits.to.filter(|&end| !was_carried && self.fits(walker, end)) {
                self.instant_step(walker, end)?;
                was_carried = true;
            } else if let Some(onward) = onward.filter(has_room) {
                way = onward;
                let to = after(walker.at, way);
                (!steps.contains(&(to, way))).then_some(())?;
                steps.push((to, way));
                took += if self.is_instant { self.instant_step(walker, to) } else { self.timed_step(walker, way) }?;
                was_carried = false;
            } else {
                walker.facing = self.turning.filter(|turning| turning.0 > 0).map(|_| way);
                return Some(took);
            }
        }
    }

    /// Whether it may not wait, has no room for any move, and is where no hazard will come.
    pub(super) fn is_shut_in(&self, walker: &Walker) -> bool {
        let has_room = |&way: &Action| {
            let mut walker = walker.clone();
            self.turn(&mut walker, way).is_some() && self.make_room(&mut walker, way).is_some()
        };
        let ways = &Action::ALL[..if self.diagonals == Diagonals::None { 4 } else { 8 }];
        let body = Self::body(walker.at, self.size(walker));
        self.is_restless
            && !ways.iter().any(has_room)
            && !self.patrols.iter().flatten().any(|spot| body.contains(spot))
            && !(1..300).any(|ticks| self.is_trapped(walker, walker.at, walker.clock + ticks))
    }

    /// The walker with the blocks back where they began.
    pub fn with_blocks_reset(&self, walker: &Walker) -> Walker {
        Walker { blocks: self.begin().blocks, ..walker.clone() }
    }

    pub fn begin(&self) -> Walker {
        let mut walker = Walker {
            at: self.start,
            energy: self.capacity.unwrap_or(0),
            climbs: self.climbs,
            blocks: self.spots().filter(|&spot| self.traits(spot).block).collect(),
            counters: self.counters.iter().map(|count| count.start).collect(),
            facing: self.turning.filter(|turning| turning.0 > 0).and_then(|turning| turning.1),
            ..Walker::default()
        };
        self.pick_up(&mut walker);
        walker
    }

    /// The walker after `action`, and the time that it took.
    pub fn act(&self, walker: &Walker, action: Action) -> Option<(Walker, f64)> {
        self.act_along(walker, action, &mut Vec::new())
    }

    pub fn act_along(&self, walker: &Walker, action: Action, path: &mut Vec<Spot>) -> Option<(Walker, f64)> {
        let mut next = walker.clone();
        let mut took = match action {
            Action::Wait if self.is_restless => return None,
            Action::Wait => self.wait(&mut next, 1)?,
            Action::Rest if !self.by_rest || walker.rests + 1 == self.sizes.len() => return None,
            Action::Rest => self.wait(&mut next, self.every)?,
            _ => self.travel(&mut next, action, path)?,
        };
        next.rests += usize::from(action == Action::Rest);
        if let Some(extra) = self.steering.filter(|_| action.is_move()) {
            (walker.heading.map(Action::offset) != Some(action.offset().map(|step| -step))).then_some(())?;
            if next.heading.replace(action).is_some_and(|heading| heading != action) {
                took += self.wait(&mut next, extra.into())?;
            }
        }
        Some((next, took))
    }
}
