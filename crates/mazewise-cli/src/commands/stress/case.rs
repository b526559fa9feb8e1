//! One input for a program: how it is made, and its right answer.

use mazewise::Error;
use mazewise::generate::Family;
use mazewise_judge::Instance;

use mazewise_judge::Problem;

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

impl Recipe {
    pub fn instances(&self, problem: &Problem) -> Result<Vec<Instance>, Error> {
        let earlier =
            (1..self.cases).map(|nth| problem.draw(!self.seed ^ (nth << 40), self.size.min(8), Family::Random, None));
        earlier.chain([problem.draw(self.seed, self.size, self.family, self.ticks)]).collect()
    }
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
        let lacks_route =
            (1..).zip(expected.lines()).map(|(number, line)| line == problem.spelled(number, None)).collect();
        Self { input: problem.write(&instances), instances, expected, lacks_route, follows_rules: true }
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
