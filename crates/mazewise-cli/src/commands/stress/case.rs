//! One input for a program: how it is made, and its right answer.

use mazewise::Error;
use mazewise::for_the_program::Instance;
use mazewise::generate::{Family, Generator};

use crate::task::Task;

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
    pub fn input(&self, task: &Task) -> Result<String, Error> {
        let Task::Contest(format) = task else { return Ok(task.input(&self.instances(task)?)) };
        let generator = Generator::new(*format)?.seed(self.seed).family(self.family).size(self.size);
        self.ticks.into_iter().fold(generator, Generator::ticks).text()
    }

    pub fn instances(&self, task: &Task) -> Result<Vec<Instance>, Error> {
        let Task::Problem(problem) = task else {
            let text = self.input(task)?;
            let mut words = text.split_whitespace().skip(1);
            let numbers = Vec::from_iter(words.next().and_then(|ticks| ticks.parse().ok()));
            return Ok(vec![Instance {
                size: [self.size as usize; 2],
                numbers,
                cells: words.flat_map(str::bytes).collect(),
            }]);
        };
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
    pub fn new(task: &Task, instances: Vec<Instance>, expected: &str) -> Self {
        let expected = tidied(expected);
        let lacks_route = (1..).zip(expected.lines()).map(|(number, line)| line == task.no_route(number)).collect();
        Self { input: task.input(&instances), instances, expected, lacks_route, follows_rules: true }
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
