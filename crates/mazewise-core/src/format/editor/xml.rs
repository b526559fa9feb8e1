//! XML as a tree.

use roxmltree::{Document, ParsingOptions};

use super::tree::{Attribute, Element, MOST_DEPTH, Node, TEXT, too_deep};
use crate::error::Error;

pub(super) fn with_root<T>(text: &str, read: impl FnOnce(Element) -> Result<T, Error>) -> Result<T, Error> {
    check_depth(text)?;
    // A declaration must be the first thing that the parser sees.
    let skipped = text.len() - text.trim_start().len();
    let padded;
    let text = match text[skipped..].split_once("?>") {
        Some((declaration, rest)) if skipped > 0 && declaration.starts_with("<?xml") => {
            padded = format!("{}{}{rest}", &text[..skipped], " ".repeat(declaration.len() + 2));
            &padded
        }
        _ => text,
    };
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|cause| {
        let (number, column) = (cause.pos().row as usize, cause.pos().col as usize);
        let line = text.lines().nth(number - 1).unwrap_or("");
        let offset = line.char_indices().nth(column - 1).map_or(line.len(), |(offset, _)| offset);
        told!("level-xml", "level-fix-xml", cause = cause.to_string()).on_line(number, line, offset)
    })?;
    read(Element { node: &converted(document.root_element()), document: text })
}

fn converted<'a>(element: roxmltree::Node<'a, 'a>) -> Node<'a> {
    let attribute = |it: roxmltree::Attribute<'a, 'a>| Attribute {
        name: it.name().into(),
        value: it.value().into(),
        offset: it.range_value().start,
    };
    let text = element.first_child().zip(element.text());
    let text =
        text.map(|(child, text)| Attribute { name: TEXT.into(), value: text.into(), offset: child.range().start });
    Node {
        tag: element.tag_name().name().into(),
        offset: element.range().start,
        attributes: element.attributes().map(attribute).chain(text).collect(),
        children: element.children().filter(roxmltree::Node::is_element).map(converted).collect(),
    }
}

fn check_depth(text: &str) -> Result<(), Error> {
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|it| tag.starts_with(it.0));
        if let Some((opening, closing)) = skipped {
            rest = tag[opening.len()..].split_once(closing).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let closes = |symbol: char| {
            if matches!(symbol, '"' | '\'') && quote.is_none_or(|open| open == symbol) {
                quote = quote.xor(Some(symbol));
            }
            symbol == '>' && quote.is_none()
        };
        let (inside, after) = tag.split_once(closes).unwrap_or((tag, ""));
        match inside.bytes().next() {
            Some(b'/') => depth = depth.saturating_sub(1),
            _ => depth += usize::from(!inside.ends_with('/')),
        }
        if depth > MOST_DEPTH {
            return Err(too_deep().at(text, text.len() - tag.len() - 1));
        }
        rest = after;
    }
    Ok(())
}
