//! Mistakes in what is printed, which any problem invites.

use super::super::case::Case;
use super::Mistake;
use crate::words::Message;

pub fn mistakes() -> Vec<Mistake> {
    let mistake = |name, needs_no_route, model: fn(&Case, Option<&str>) -> bool| Mistake {
        name: Message::new(name),
        models: vec![Box::new(model)],
        is_rare: needs_no_route,
        needs_no_route,
    };
    vec![
        mistake("mistake-zero", true, |case, reply| for_no_route(case, reply, |number| number == 0)),
        mistake("mistake-hangs", true, |case, reply| match case.lacks_route.contains(&true) {
            true => reply.is_none_or(|reply| reply.lines().count() < case.lacks_route.len()),
            false => reply == Some(&case.expected),
        }),
        Mistake {
            is_rare: false,
            ..mistake("mistake-infinity", true, |case, reply| for_no_route(case, reply, |it| it > 9000))
        },
        mistake("mistake-one-more", false, |case, reply| is_off_by(1, case, reply)),
        mistake("mistake-one-less", false, |case, reply| is_off_by(-1, case, reply)),
        mistake("mistake-extra-output", false, has_extra_output),
        mistake("mistake-letter-case", false, |case, reply| {
            reply.is_some_and(|it| it.eq_ignore_ascii_case(&case.expected))
        }),
    ]
}

fn last_number(line: &str) -> Option<i128> {
    line.rsplit(' ').next()?.parse().ok()
}

/// Whether each line `fits` its expected one, given whether that says that there is no route.
fn each_line(case: &Case, reply: Option<&str>, fits: impl Fn(&str, &str, bool) -> bool) -> bool {
    let Some(reply) = reply.filter(|reply| reply.lines().count() == case.lacks_route.len()) else { return false };
    let mut lines = reply.lines().zip(case.expected.lines()).zip(&case.lacks_route);
    lines.all(|((line, expected), &lacks_route)| fits(line, expected, lacks_route))
}

fn for_no_route(case: &Case, reply: Option<&str>, is_stand_in: fn(i128) -> bool) -> bool {
    each_line(case, reply, |line, expected, lacks_route| match lacks_route {
        true => line != expected && last_number(line).is_some_and(is_stand_in),
        false => line == expected,
    })
}

/// The sign for no route, and an answer of 0, may have been printed by another line of the program.
fn is_off_by(change: i128, case: &Case, reply: Option<&str>) -> bool {
    each_line(case, reply, |line, expected, lacks_route| {
        let right = last_number(expected);
        right.is_some() && last_number(line) == right.map(|right| right + change)
            || line == expected && (lacks_route || right == Some(0))
    })
}

/// Whether the expected words are all there, in order, among other things.
fn has_extra_output(case: &Case, reply: Option<&str>) -> bool {
    let is_gap = |symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '-';
    let Some(reply) = reply.filter(|&reply| reply != case.expected || case.lacks_route.contains(&true) || reply == "0")
    else {
        return false;
    };
    let mut printed = reply.split(is_gap);
    case.expected.split(is_gap).filter(|word| !word.is_empty()).all(|word| printed.any(|it| it == word))
}
