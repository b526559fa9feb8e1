//! Says a problem's input in the language of Checktestdata, which an ICPC package takes as an input validator.

use crate::Problem;
use crate::problem::instance::NUMBER;
use crate::problem::layout::Cases;

impl Problem {
    /// It checks the layout, the symbols and the bounds, but not how many of each symbol there are.
    pub fn validator(&self) -> String {
        let layout = &self.layout;
        let mut case = self.numbers_grammar(&layout.header);
        if layout.has_map {
            case += &self.map_grammar();
        }
        case += &self.numbers_grammar(&layout.footer);
        let zeros = vec!["0"; layout.header.len()].join(" ");
        match layout.cases {
            Cases::One => case,
            Cases::Count => format!("INT(1, 1000000, cases) NEWLINE\nREP(cases)\n{case}END\n"),
            Cases::UntilEnd => format!("WHILE(!ISEOF)\n{case}END\n"),
            Cases::UntilZeros => format!("WHILE(!MATCH(\"0\"))\n{case}END\nSTRING(\"{zeros}\") NEWLINE\n"),
        }
    }

    /// Its variables have only small letters and digits, so each name becomes `v` and its place among them all.
    fn in_variables(&self, sum: &str) -> String {
        let layout = &self.layout;
        let names = Vec::from_iter(
            layout.header.iter().chain(&layout.footer).chain(layout.lists.iter().flat_map(|list| &list.fields)),
        );
        let term = |word: &str| {
            let is_side = layout.is_side(word) || word == "n" && !names.iter().any(|name| *name == "n");
            let side = (
                usize::from(word == "columns"),
                if layout.is_square() {
                    "n"
                } else if word == "n" {
                    "rows"
                } else {
                    word
                },
            );
            let place = names.iter().position(|name| *name == if is_side { side.1 } else { word });
            place.map_or_else(
                || if is_side { self.sides()[side.0].end().to_string() } else { word.into() },
                |place| format!("v{place}"),
            )
        };
        let terms = sum.split_inclusive(['+', '-', '*']).map(|piece| {
            let word = piece.trim_end_matches(['+', '-', '*']);
            term(word.trim()) + &piece[word.len()..]
        });
        terms.collect()
    }

    fn number_grammar(&self, name: &String) -> String {
        let layout = &self.layout;
        if layout.words_of(name).is_some() {
            return "REGEX(\"[^ \\n]+\")".into();
        }
        let sides = &self.sides()[usize::from(name == "columns")];
        let usual = if layout.is_side(name) {
            [*sides.start(), *sides.end()].map(|it| it.to_string())
        } else {
            ["0".into(), "10^18".into()]
        };
        let [least, most] =
            layout.bounds_of(name).map_or(usual, |sums| sums.each_ref().map(|sum| self.in_variables(sum)));
        format!("INT({least}, {most}, {})", self.in_variables(name))
    }

    fn numbers_grammar(&self, names: &[String]) -> String {
        let list = |name: &String| self.layout.lists.iter().find(|list| list.name == *name);
        let line = |names: &[String]| {
            Vec::from_iter(names.iter().map(|name| self.number_grammar(name))).join(" SPACE ") + " NEWLINE\n"
        };
        let grammar = |run: &[String]| {
            list(&run[0]).map_or_else(
                || line(run),
                |list| format!("REP({}) {}END\n", self.in_variables(&list.count), line(&list.fields)),
            )
        };
        names.chunk_by(|one, next| list(one).or(list(next)).is_none()).map(grammar).collect()
    }

    fn map_grammar(&self) -> String {
        let layout = &self.layout;
        let mut bytes = Vec::from_iter(layout.symbols.iter().map(|it| it.byte).filter(|&byte| byte != NUMBER));
        // In brackets, `]` must come first, `^` anywhere else, and `-` last.
        bytes.sort_by_key(|byte| b"]\0^-".iter().position(|it| it == byte).unwrap_or(1));
        let symbols = String::from_utf8_lossy(&bytes).replace('\\', r"\\\\").replace('"', "\\\"");
        let symbol = format!("REGEX(\"[{symbols}]\")");
        let cell = match &layout.cell_bounds {
            Some([least, most]) if bytes.is_empty() => {
                format!("INT({}, {})", self.in_variables(least), self.in_variables(most))
            }
            Some(_) => format!("REGEX(\"-?[0-9]+|[{symbols}]\")"),
            None => symbol,
        };
        let [rows, columns] = ["rows", "columns"].map(|side| self.in_variables(side));
        let between = if layout.is_spaced { ", SPACE" } else { "" };
        let layer = match () {
            () if layout.is_json => "REGEX(\"[^\\n]+\") NEWLINE".into(),
            () if layout.gives_size() => format!("REP({rows}) REP({columns}{between}) {cell} END NEWLINE END"),
            () => format!("WHILE(!ISEOF) WHILE(!MATCH(\"\\n\"){between}) {cell} END NEWLINE END"),
        };
        layout
            .layer_count
            .as_ref()
            .map_or(format!("{layer}\n"), |count| format!("REP({}) {layer} END\n", self.in_variables(count)))
    }
}
