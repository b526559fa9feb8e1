//! One input for a program: how it is made, and its right answer.

use mazewise::generate::Family;
use mazewise_judge::{Instance, Problem};

/// All that it takes to make an input again.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub seed: u64,
    pub size: u32,
    pub family: Family,
    pub ticks: Option<u64>,
    /// The last is as the rest says, and any before it are small ones of other families.
    pub cases: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub instances: Vec<Instance>,
    pub input: String,
    /// What the judge expects, [`tidied`].
    pub expected: String,
    /// For each line of that, whether it says that there is no route.
    pub lacks_route: Vec<bool>,
    /// Whether mazewise's own rules give that answer, where it comes from a reference program.
    pub follows_rules: bool,
}

impl Case {
    pub fn new(problem: &Problem, instances: Vec<Instance>, expected: &str) -> Self {
        let expected = tidied(expected);
        let signs = Vec::from_iter((1..=instances.len() as u64).map(|number| problem.spelled(number, None)));
        let lacks_route =
            expected.lines().map(|line| signs.iter().any(|sign| sign.lines().last() == Some(line))).collect();
        Self { input: problem.write(&instances), instances, expected, lacks_route, follows_rules: true }
    }

    /// The largest whole number in the answer.
    pub fn largest_number(&self) -> i128 {
        self.expected.split_whitespace().filter_map(|word| word.parse().ok()).max().unwrap_or(0)
    }

    /// The longest side of any of its maps.
    pub fn size(&self) -> usize {
        self.instances.iter().flat_map(|instance| instance.size).max().unwrap_or(0)
    }
}

/// As a judge compares it: without the white space at the end of each line, and of the whole.
pub fn tidied(output: &str) -> String {
    Vec::from_iter(output.trim_ascii_end().lines().map(str::trim_ascii_end)).join("\n")
}
