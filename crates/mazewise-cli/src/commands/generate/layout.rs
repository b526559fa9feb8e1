//! The files of a test set, as each judge's own manual asks for them.

use std::path::Path;

use mazewise_core::named;

use crate::commands::stress::case::Case;
use crate::commands::stress::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Plain,
    Hydro,
    Luogu,
    /// The version `legacy-icpc` of the problem package format.
    Icpc,
}

named!(Layout, message!("gen-judge"), Plain = "plain", Hydro = "hydro", Luogu = "luogu", Icpc = "icpc");

/// Each has its path within the set.
pub type Files = Vec<(String, Vec<u8>)>;

impl Layout {
    /// With notes on what is left for the coach to add.
    pub fn files(self, source: &Source, cases: Vec<Case>) -> (Files, Vec<String>) {
        let (problem, width) = (&source.problem, cases.len().to_string().len().max(2));
        let names = Vec::from_iter((1..=cases.len()).map(|number| format!("{number:0width$}")));
        let (seconds, megabytes) = problem.judge_limits();
        let milliseconds = (1000.0 * seconds).round();
        let (mut files, mut notes) =
            (Files::new(), Vec::from_iter(problem.takes_any_route().then(|| say!("gen-needs-checker"))));
        let mut add = |name: &str, text: String| files.push((name.into(), text.into()));
        match self {
            Self::Plain => {}
            Self::Hydro => add("config.yaml", format!("type: default\ntime: {milliseconds}ms\nmemory: {megabytes}m\n")),
            Self::Luogu => {
                let limits =
                    |name| format!("{name}.in:\n  timeLimit: {milliseconds}\n  memoryLimit: {}\n", megabytes << 10);
                add("config.yml", names.iter().map(limits).collect());
            }
            Self::Icpc => {
                let title = problem.names().first().cloned().unwrap_or_else(|| problem.stem());
                // A string of JSON is one of YAML too.
                let name = serde_json::Value::from(&*title);
                add(
                    "problem.yaml",
                    format!("name: {name}\nlimits:\n  memory: {megabytes}\nvalidator_flags: case_sensitive\n"),
                );
                add("domjudge-problem.ini", format!("timelimit='{seconds}'\n"));
                let plain = title.replace(|it: char| !it.is_alphanumeric(), " ");
                add("problem_statement/problem.en.tex", format!("\\problemname{{{plain}}}\n"));
                add("input_validators/layout.ctd", problem.validator());
                let sample = cases
                    .iter()
                    .find(|case| case.size() >= 4 && !case.lacks_route.contains(&true))
                    .unwrap_or(&cases[0]);
                add("data/sample/01.in", sample.input.clone());
                add("data/sample/01.ans", format!("{}\n", sample.expected));
                let solution = solution(source);
                notes.push(if solution.is_some() { say!("gen-needs-statement") } else { say!("gen-needs-solution") });
                files.extend(solution);
            }
        }
        let (folder, ending) = match self {
            Self::Plain => ("", "ans"),
            Self::Hydro | Self::Luogu => ("", "out"),
            Self::Icpc => ("data/secret/", "ans"),
        };
        for (name, case) in names.iter().zip(cases) {
            files.push((format!("{folder}{name}.in"), case.input.into()));
            files.push((format!("{folder}{name}.{ending}"), (case.expected + "\n").into()));
        }
        (files, notes)
    }
}

/// The reference program, if it is a source file. Only that is sure to be what gave the answers.
fn solution(source: &Source) -> Option<(String, Vec<u8>)> {
    let is_source =
        |path: &&Path| path.extension().is_some_and(|ending| ["py", "java", "js"].iter().any(|it| ending == *it));
    let path = source.reference.as_ref()?.words.iter().map(Path::new).find(is_source)?;
    Some((format!("submissions/accepted/{}", path.file_name()?.to_str()?), std::fs::read(path).ok()?))
}
