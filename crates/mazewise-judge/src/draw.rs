//! Draws a maze of a family for a problem file, and has the solver confirm that it is of that family.

use mazewise_core::budget::Limits;
use mazewise_core::{Error, told};

use crate::climb::{self, Aim};
use crate::dice::Dice;
use crate::oracle::{Oracle, Reference};
use crate::problem::{Instance, Problem};
use crate::{Family, Generator};

/// A larger maze gets few tries, and its numbers aren't tuned, since each costs a search.
const SMALL: usize = 2500;

impl Problem {
    /// The families that it may have. Whether one can be made is known only by trying.
    pub fn families(&self) -> Vec<Family> {
        use Family::*;
        if let Some(format) = self.format() {
            return Family::of(format).into();
        }
        let may_lack_route = !self.has_route() && !self.asks_every_cell();
        let all = [Random, Open, Winding, Long, Edge, Cramped, NoRoute, Worst].into_iter();
        all.filter(|&family| (family != NoRoute || may_lack_route) && (family != Cramped || !self.is_square()))
            .collect()
    }

    /// A maze whose longer side is `size`, as far as the bounds allow. `ticks` is for each number that isn't a place.
    pub fn draw(&self, seed: u64, size: u32, family: Family, ticks: Option<u64>) -> Result<Instance, Error> {
        self.draw_with(seed, size, family, ticks, None)
    }

    /// The same, with a program to ask if the rules aren't known.
    pub fn draw_with(
        &self,
        seed: u64,
        size: u32,
        family: Family,
        ticks: Option<u64>,
        reference: Option<Reference>,
    ) -> Result<Instance, Error> {
        if let Some(format) = self.format() {
            return Generator { problem: self.clone(), format, seed, size, ticks, family }.instance();
        }
        if !self.families().contains(&family) {
            let names: Vec<String> = self.families().iter().map(Family::to_string).collect();
            return Err(told!("error-family", "fix-family", name = family.to_string(), names = names.join("`, `")));
        }
        let (dice, knows_rules) = (&mut Dice::new(seed), self.knows_rules());
        let oracle = Oracle { problem: self, reference: reference.filter(|_| !knows_rules), knows_rules };
        let is_blind = !knows_rules && reference.is_none();
        let climbed = |aim, dice: &mut Dice| {
            climb::search(&oracle, aim, self.pick_size(size as usize, family, dice), ticks, dice)
        };
        let aim = match family {
            _ if !self.layout.has_map && self.layout.lists.is_empty() => None,
            Family::Long if !is_blind => Some(Aim::Time),
            Family::Worst if knows_rules && !self.asks_every_cell() => Some(Aim::States),
            _ => None,
        };
        if let Some(instance) = aim.and_then(|aim| climbed(aim, dice)) {
            return Ok(instance);
        }

        let is_small = (size as usize).pow(2) <= SMALL;
        // At an edge, one side of a limit often has no route.
        let may_lack_route = family == Family::Edge && !self.has_route() && dice.chance(30);
        let mut tries = match (is_small, knows_rules) {
            (false, _) => 4,
            (true, false) => 12,
            (true, true) => 40,
        };
        let (mut routeless, mut error) = (None, None);
        for attempt in 0..200 {
            // Some rules need a symbol that an open map hasn't got, such as a key to collect.
            let pattern = if family == Family::Open && attempt >= 2 { Family::Worst } else { family };
            let Some(mut instance) = self.scattered(self.pick_size(size as usize, family, dice), pattern, ticks, dice)
            else {
                continue;
            };
            if family == Family::Edge && ticks.is_none() && is_small && knows_rules {
                self.tune(&mut instance, dice);
            }
            match oracle.time(&instance) {
                // A walker that has finished at the start tests very little.
                Ok(Some(0.0)) if knows_rules && ![Family::Open, Family::NoRoute].contains(&family) && tries > 1 => {}
                Ok(time) if time.is_none() == (family == Family::NoRoute) || may_lack_route || is_blind => {
                    return Ok(instance);
                }
                Ok(time) => routeless = time.is_none().then_some(instance),
                Err(cause) => error = error.or(Some(cause)),
            }
            tries -= 1;
            if tries == 0 {
                break;
            }
        }
        let found = (family != Family::NoRoute).then(|| climbed(Aim::Route, dice)).flatten();
        let error = || error.unwrap_or_else(|| told!("error-no-maze", "fix-no-maze", size = size));
        found.or(routeless.filter(|_| !self.has_route())).ok_or_else(error)
    }

    /// Moves a number to where one more or one less changes the answer, if the answer depends on it.
    fn tune(&self, instance: &mut Instance, dice: &mut Dice) {
        let numbers: Vec<usize> = (0..instance.numbers.len()).filter(|&nth| !self.is_place(nth)).collect();
        if numbers.is_empty() {
            return;
        }
        let nth = dice.pick(&numbers);
        let (mut low, mut high) = self.number_bounds(instance).swap_remove(nth).into_inner();
        let mut answer_at = |value| {
            instance.numbers[nth] = value;
            self.answer(std::slice::from_ref(instance), &Limits::new()).ok()
        };
        // Either where the answer first differs from the lowest's, or where it becomes the highest's.
        let from_below = dice.chance(50);
        let mark = answer_at(if from_below { low } else { high });
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            *(if (answer_at(middle) == mark) == from_below { &mut low } else { &mut high }) = middle;
        }
        instance.numbers[nth] = dice.pick(&[low, high]);
    }
}
