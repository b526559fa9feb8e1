//! Writes a judge's input.

use super::instance::NUMBER;
use super::layout::Cases;
use super::{Instance, Problem};

impl Problem {
    /// The text that a judge would give a program.
    pub fn write(&self, instances: &[Instance]) -> String {
        let layout = &self.layout;
        let mut text = if layout.cases == Cases::Count { format!("{}\n", instances.len()) } else { String::new() };
        for instance in instances {
            self.write_numbers(&mut text, instance, &layout.header);
            for layer in (0..instance.layers()).filter(|_| layout.has_map) {
                let rows = (0..instance.size[0]).map(|row| self.row_text(instance, layer * instance.size[0] + row));
                match layout.is_json {
                    true => text += &format!("[{}]\n", Vec::from_iter(rows).join(",")),
                    false => rows.for_each(|row| text.extend([&row, "\n"])),
                }
            }
            self.write_numbers(&mut text, instance, &layout.footer);
        }
        if layout.cases == Cases::UntilZeros {
            text += &line(layout.header.iter().map(|_| 0));
        }
        text
    }

    /// Numbers that come together share a line, and each item of a list has its own.
    fn write_numbers(&self, text: &mut String, instance: &Instance, names: &[String]) {
        let numbers = self.numbers(instance);
        let list = |name: &String| self.layout.lists.iter().position(|list| list.name == *name);
        let word =
            |name: &str, value: i64| self.layout.word_for(name, value).cloned().unwrap_or_else(|| value.to_string());
        for run in names.chunk_by(|one, next| list(one).or(list(next)).is_none()) {
            match list(&run[0]).map(|nth| (&self.layout.lists[nth].fields, &instance.lists[nth])) {
                Some((fields, items)) => text.extend(
                    items.iter().map(|item| line(fields.iter().zip(item).map(|(name, &value)| word(name, value)))),
                ),
                None => *text += &line(run.iter().filter_map(|name| Some(word(name, numbers.value_of(name)? as i64)))),
            }
        }
    }

    fn row_text(&self, instance: &Instance, row: usize) -> String {
        let (layout, columns) = (&self.layout, instance.size[1]);
        let cells = &instance.cells[row * columns..][..columns];
        if !layout.is_spaced && !layout.is_json {
            return String::from_utf8_lossy(cells).into();
        }
        let is_numeric = layout.symbols.iter().all(|symbol| symbol.byte == NUMBER || symbol.byte.is_ascii_digit());
        let word = |(column, &byte): (usize, &u8)| match byte {
            NUMBER => instance.values[row * columns + column].to_string(),
            _ if layout.is_json && !is_numeric => format!("{:?}", char::from(byte).to_string()),
            _ => char::from(byte).into(),
        };
        let words = Vec::from_iter(cells.iter().enumerate().map(word));
        match layout.is_json {
            true if is_numeric || layout.is_spaced => format!("[{}]", words.join(",")),
            true => format!("{:?}", String::from_utf8_lossy(cells)),
            false => words.join(" "),
        }
    }
}

fn line(numbers: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(numbers.map(|number| number.to_string())).join(" ") + "\n"
}
