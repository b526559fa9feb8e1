//! A report for people.

use super::{LevelSource, Verdict};
use crate::failure::Exit;
use crate::review::{Group, Review};
use crate::words::said;

const MOST_LISTED: usize = 10;

/// One thing to tell: a sentence, and lines that go with it.
pub struct Paragraph {
    pub kind: Severity,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Failure,
    /// It fails the level under `--deny-warnings`.
    Warning,
    Remark,
}

pub fn report(subject: &LevelSource, verdict: &Verdict) -> String {
    let review = &verdict.review;
    let status = match review.exit() {
        Exit::Answered if verdict.is_excused => "known",
        Exit::Answered => "ok   ",
        Exit::Limit => "LIMIT",
        Exit::Failed => "FAIL ",
        Exit::BadInput => "ERROR",
    };
    let mut lines = Vec::from_iter(paragraphs(review).into_iter().flat_map(|paragraph| paragraph.lines));
    lines.extend((verdict.known > 0).then(|| say!("check-known", count = verdict.known as u64)));
    if let Some(quality) = &verdict.quality {
        lines.extend(quality.summary().into_iter().map(said));
        let spare = quality.spare.iter().take(2 * MOST_LISTED).map(|(piece, _)| said(piece.clone()));
        lines.extend(spare.chain(more(quality.spare.len(), 2 * MOST_LISTED)).map(|line| format!("  {line}")));
    }
    let lines = String::from_iter(lines.into_iter().map(|line| format!("      {line}\n")));
    format!("{status} {subject}: {}\n{lines}", said(review.headline.clone()))
}

fn more(count: usize, listed: usize) -> Option<String> {
    (count > listed).then(|| say!("check-more", count = (count - listed) as u64))
}

pub fn paragraphs(review: &Review) -> Vec<Paragraph> {
    let remark = |line| Paragraph { kind: Severity::Remark, lines: vec![line] };
    let mut paragraphs = Vec::new();
    for group in [Group::NoRoute, Group::Unmet, Group::SoftLock, Group::Warning, Group::Unreached] {
        let items = Vec::from_iter(review.items.iter().filter(|item| item.group == group));
        let kind =
            if matches!(group, Group::Warning | Group::Unreached) { Severity::Warning } else { Severity::Failure };
        for (number, item) in (1u32..).zip(&items).take(MOST_LISTED) {
            let mut lines = item.lines.clone();
            if group == Group::SoftLock && items.len() > 1 {
                lines[0] = message!("check-numbered", number = number, finding = lines[0].clone());
            }
            paragraphs.push(Paragraph { kind, lines: lines.into_iter().map(said).collect() });
        }
        let caveats = review.caveats.iter().filter(|_| group == Group::SoftLock).cloned().map(said);
        let endings = more(items.len(), MOST_LISTED).into_iter().chain(caveats);
        match paragraphs.last_mut().filter(|_| kind == Severity::Failure) {
            Some(last) => last.lines.extend(endings),
            None => paragraphs.extend(endings.map(remark)),
        }
    }
    paragraphs
}
