//! Expands numbered states: with the kernel where it can, and else with the interpreter.

use mazewise_search::budget::{Budget, Lease};

use super::numbering::Numbering;
use super::{Attempt, Interrupt, Plan};
use crate::data::Number;
use crate::halt::Run;
use crate::interval::Interval;
use crate::layout::{Clock, Layout, Windows};
use crate::rules::Rules;
use crate::successors::Successors;

/// An array over every packed state is used while it has at most this many bytes, and this many more for each state met.
#[cfg(jit)]
const FREE_BYTES: usize = 32 << 20;
#[cfg(jit)]
const BYTES_FOR_A_STATE: usize = 128;

/// What a search needs of the states.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub stops_at_goals: bool,
    pub windows: Windows,
    /// The plainest clock that it can work with.
    pub clock: Option<Clock>,
    pub keeps_parents: bool,
    /// Whether it has a label for each state, and wants only the moves that improve one.
    pub has_labels: bool,
}

pub(crate) struct Space<'a> {
    pub rules: &'a Rules,
    pub plan: &'a mut Plan,
    pub budget: &'a Budget<'a>,
    pub question: Question,
    pub clock: Clock,
    pub out: Successors,
    layout: Layout,
    numbering: Numbering,
    /// How many interned states would justify an array over them all.
    enough_for_direct: usize,
    #[cfg(jit)]
    kernel: Option<crate::compile::Kernel>,
    rows: Vec<u64>,
    interpreted: u64,
    lease: Lease,
}

/// How many interned states would justify an array over every packed state.
#[cfg(jit)]
fn enough_for_direct(layout: &Layout, clock: Clock, question: Question, budget: &Budget) -> usize {
    let label = match clock {
        Clock::Even(_) => 1,
        Clock::Short => 4,
        Clock::Long | Clock::Real => 8,
    };
    let bytes = layout.count().map(|count| count * (label + 4 * usize::from(question.keeps_parents)));
    let fits = |bytes: &usize| budget.lease(bytes + bytes / 4).is_ok();
    bytes.filter(fits).map_or(usize::MAX, |bytes| bytes.saturating_sub(FREE_BYTES) / BYTES_FOR_A_STATE)
}

fn bits(time: Number, clock: Clock) -> u64 {
    // Adding 0 takes the sign off a negative zero.
    time.whole().filter(|_| clock != Clock::Real).map_or((time.as_f64() + 0.0).to_bits(), i64::cast_unsigned)
}

/// The bits of the first start's time.
pub(super) fn origin(rules: &Rules, clock: Clock) -> u64 {
    let first = rules.starts.iter().map(|start| start.1).reduce(|one, other| if other < one { other } else { one });
    first.map_or(0, |time| bits(time, clock))
}

impl<'a> Space<'a> {
    /// Runs `search` until it gets through without changing the plan.
    pub fn run<T>(
        rules: &Rules,
        plan: &mut Plan,
        question: Question,
        budget: &Budget,
        mut search: impl FnMut(&mut Space) -> Attempt<T>,
    ) -> Run<T> {
        loop {
            let mut space = Space::new(rules, plan, question, budget)?;
            let (method, interpreted) = (space.method(), &std::cell::Cell::new(0));
            let outcome = budget.logged(
                || format!("{method}; {} by the interpreter", interpreted.get()),
                || {
                    let outcome = search(&mut space);
                    interpreted.set(space.interpreted);
                    outcome
                },
            );
            match outcome {
                Ok(answer) => return Ok(answer),
                Err(Interrupt::Halt(halt)) => return Err(halt),
                Err(Interrupt::Restart) => {}
            }
        }
    }

    fn new(rules: &'a Rules, plan: &'a mut Plan, question: Question, budget: &'a Budget<'a>) -> Run<Self> {
        let clock_for = |plan: &Plan| question.clock.into_iter().chain(plan.clock).reduce(Clock::joined);
        let clock = clock_for(plan).unwrap_or(Clock::Long).joined(Clock::Long);
        let layout = Layout::new(&vec![Interval::ALL; plan.ranges.len()]);
        #[cfg(jit)]
        if plan.patience == Some(0) {
            use crate::compile::{Kernel, Program};
            if let Some(program) =
                Program::new(rules, &plan.ranges, question.stops_at_goals, &mut plan.constants, budget)
            {
                plan.need(program.clock());
                plan.ranges.clone_from(&program.ranges);
                let (layout, clock) = (&Layout::new(&program.room()), clock_for(plan).unwrap_or(clock));
                let enough_for_direct = enough_for_direct(layout, clock, question, budget);
                let filters = question.has_labels && plan.states >= enough_for_direct;
                let setting = crate::layout::Setting {
                    layout,
                    clock,
                    windows: question.windows,
                    origin: origin(rules, clock),
                    filters,
                };
                if let kernel @ Some(_) = Kernel::new(program, &setting) {
                    return Ok(Self {
                        kernel,
                        ..Self::plain(rules, plan, question, (layout.clone(), clock, enough_for_direct), budget)?
                    });
                }
            }
            budget.spend_overhead(0)?;
            plan.patience = None;
        }
        Self::plain(rules, plan, question, (layout, clock, usize::MAX), budget)
    }

    /// It has no kernel.
    fn plain(
        rules: &'a Rules,
        plan: &'a mut Plan,
        question: Question,
        (layout, clock, enough_for_direct): (Layout, Clock, usize),
        budget: &'a Budget<'a>,
    ) -> Run<Self> {
        let numbering = match layout.count().filter(|_| plan.states >= enough_for_direct) {
            Some(count) => Numbering::Direct(count),
            None => Numbering::interned(layout.sizes.len(), budget)?,
        };
        Ok(Self {
            rules,
            plan,
            budget,
            question,
            clock,
            out: Successors::default(),
            layout,
            numbering,
            enough_for_direct,
            #[cfg(jit)]
            kernel: None,
            rows: Vec::new(),
            interpreted: 0,
            lease: budget.empty_lease(),
        })
    }

    fn is_compiled(&self) -> bool {
        self.plan.patience == Some(0)
    }

    fn method(&self) -> String {
        let order = if matches!(self.clock, Clock::Even(_)) { "breadth-first search" } else { "Δ-stepping" };
        let store = if let Numbering::Direct(count) = self.numbering {
            format!("an array of {count}")
        } else {
            "a hash table".into()
        };
        format!("{order} of the {} script, with {store}", if self.is_compiled() { "compiled" } else { "interpreted" })
    }

    /// Every number so far is below this.
    #[inline]
    pub fn count(&self) -> usize {
        self.numbering.count()
    }

    #[inline]
    pub fn leaf(&self, number: u64, nth: usize) -> i64 {
        self.layout.leaf(self.numbering.words(&number), nth)
    }

    pub fn leaves(&self, number: u64) -> Vec<i64> {
        (0..self.layout.places.len()).map(|nth| self.leaf(number, nth)).collect()
    }

    #[inline]
    pub fn time(&self, bits: u64) -> Number {
        if self.clock == Clock::Real { Number::Real(f64::from_bits(bits)) } else { Number::Whole(bits.cast_signed()) }
    }

    /// Gives up this search for one with a clock that can count more.
    pub fn restart_with(&mut self, clock: Clock) -> Interrupt {
        self.plan.need(clock);
        Interrupt::Restart
    }

    /// `None` if a leaf is out of its range.
    fn push(&mut self, leaves: &[i64], time: Number) -> Run<Option<()>> {
        let (width, count, time) = (self.layout.sizes.len(), self.out.count, bits(time, self.clock));
        self.lease.cover(32 * width * (count + 1).next_power_of_two())?;
        self.out.cover(1, count + 1, width);
        (self.out.times[count], self.out.count) = (time, count + 1);
        Ok(self.layout.pack(leaves, &mut self.out.words[count * width..][..width]))
    }

    /// Puts the starts where successors go.
    pub fn starts(&mut self) -> Attempt<()> {
        self.out.count = 0;
        for (leaves, time) in &self.rules.starts {
            self.push(leaves, *time)?.expect("the ranges began with the starts");
        }
        Ok(self.numbering.number(&mut self.out.words, self.out.count, self.budget)?)
    }

    /// Expands one or more of the first states, and returns how many. It returns 0 if the first is a goal.
    #[inline]
    pub fn expand(&mut self, numbers: &[u64], times: &[u64], labels: &[u8]) -> Attempt<usize> {
        let done = match self.run_kernel(numbers, times, labels)? {
            0 => self.interpret(numbers[0], self.time(times[0]))?,
            done => done,
        };
        self.budget.spend(done)?;
        if !matches!(self.numbering, Numbering::Direct(_)) {
            self.numbering.number(&mut self.out.words, self.out.count, self.budget)?;
            self.plan.states = self.plan.states.max(self.count());
            if self.count() >= self.enough_for_direct {
                return Err(Interrupt::Restart);
            }
        }
        Ok(done)
    }

    #[cfg(not(jit))]
    fn run_kernel(&mut self, _: &[u64], _: &[u64], _: &[u8]) -> Run<usize> {
        Ok(0)
    }

    #[cfg(jit)]
    #[inline]
    fn run_kernel(&mut self, numbers: &[u64], times: &[u64], labels: &[u8]) -> Run<usize> {
        let Some(kernel) = &self.kernel else { return Ok(0) };
        let words = if let Numbering::Direct(_) = self.numbering {
            numbers
        } else {
            self.rows.clear();
            numbers.iter().for_each(|number| self.rows.extend(self.numbering.words(number).iter().copied()));
            &self.rows
        };
        let (done, turns) = kernel.run(words, times, labels, &mut self.out);
        self.out.count = done.checked_sub(1).map_or(0, |last| self.out.ends[last] as usize);
        self.budget.spend_overhead(turns / 4)?;
        Ok(done)
    }

    #[inline(never)]
    fn interpret(&mut self, number: u64, time: Number) -> Attempt<usize> {
        let (rules, budget, leaves, began) = (self.rules, self.budget, self.leaves(number), self.budget.work());
        self.out.count = 0;
        if self.question.stops_at_goals && rules.is_goal(&leaves, budget)? {
            return Ok(0);
        }
        self.interpreted += 1;
        let mut must_restart = false;
        // The layout may have room for a state that the kernel can't take.
        if self.is_compiled() && self.plan.ranges.iter().zip(&leaves).any(|(range, &leaf)| !range.contains(leaf)) {
            self.plan.grow(&leaves);
            must_restart = true;
        }
        rules.each_move(&leaves, budget, |mut made, next| {
            match self.question.windows {
                Windows::RefuseEarliest if made.earliest.is_some() => {
                    return Err(fault!("py-count-earliest", "py-fix-count-earliest"));
                }
                Windows::Ignore => (made.earliest, made.latest) = (None, None),
                _ => {}
            }
            let Some(arrival) = made.arrival(time, budget)? else { return Ok(()) };
            self.plan.note_cost(made.cost);
            let clock = match made.cost.whole().filter(|_| made.earliest.is_none_or(|it| it.whole().is_some())) {
                None => Clock::Real,
                Some(_) if arrival.whole().is_none() => Clock::Real,
                Some(cost @ 1..) if made.earliest.is_none() => Clock::Even(cost),
                Some(_) => Clock::Short,
            };
            self.plan.need(clock);
            must_restart |= self.clock.joined(clock) != self.clock;
            match self.push(next, arrival)? {
                None => {
                    self.plan.grow(next);
                    must_restart = true;
                }
                Some(()) if !self.is_compiled() => self.plan.note_leaves(next),
                Some(()) => {}
            }
            Ok(())
        })?;
        self.out.cover(1, 0, 1);
        self.out.ends[0] = self.out.count as u32;
        if let Some(patience @ 1..) = &mut self.plan.patience {
            *patience = patience.saturating_sub(budget.work() - began);
            must_restart |= *patience == 0;
        }
        if must_restart { Err(Interrupt::Restart) } else { Ok(1) }
    }
}
