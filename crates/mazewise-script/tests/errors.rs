//! What is refused and how, and that no script gets past the limits or makes anything panic.

use std::path::Path;
use std::time::Duration;

use mazewise_core::language::Language;
use mazewise_script::{Game, Script, Stop};
use mazewise_search::{Limit, Limits};
use rand::{RngExt, SeedableRng};

const MAP: &str = "S.1\n.#a\nMPT";
const START: &str = "start = find('S')\n";
const MOVES: &str = "def moves(r, c):\n    for dr, dc in SIDES:\n        if at(r + dr, c + dc) != '#':\n            yield r + dr, c + dc\n";
const GOAL: &str = "def goal(r, c):\n    return at(r, c) == 'T'\n";

fn solve(text: &str, limits: Limits, patience: Option<u64>) -> Result<Option<String>, Stop> {
    let game = Game::new(&Script::new(text), MAP, &[], limits)?;
    game.compile_after(patience);
    Ok(game.solve()?.map(|walk| walk.end().time.to_string()))
}

/// A sound script, after which `lines` come from line 8 on.
fn with(lines: &str) -> String {
    format!("{START}{MOVES}{GOAL}{lines}\n")
}

#[test]
fn each_mistake_is_told_with_its_line_and_its_fix() {
    for (lines, line, words) in [
        ("start = [0, 0]", 8, "use a tuple"),
        ("def moves(r, c):\n    yield [r, c + 1]", 9, "use a tuple"),
        ("def moves(r, c):\n    return r, c + 1", 8, "`yield` in place of `return`"),
        ("def moves(r, c):\n    yield r, c\n    return r + 1, c", 10, "is lost"),
        ("visited = set()\ndef moves(r, c):\n    visited.add((r, c))\n    yield r, c", 10, "remembers which states"),
        ("def moves(r, c):\n    global best\n    yield r, c", 9, "into the state"),
        ("seen = [[0]]\nseen[0][0] = 1", 9, "can't change"),
        ("print(grid)", 8, "--explain"),
        ("n = int(input())", 8, "already read"),
        ("from collections import deque", 8, "queue are ours"),
        ("import os", 8, "only `math`"),
        ("x = open('/etc/passwd')", 8, "no `open`"),
        ("x = ().__class__", 8, "no `.__class__`"),
        ("def far(n):\n    return near(n)\ndef near(n):\n    return far(n - 1)", 11, "recursion"),
        ("def twice(f):\n    return f(f)\ntwice(twice)", 9, "recursion"),
        ("x = colums", 8, "did you mean `columns`"),
        ("if rows\n    pass", 8, "colons"),
        ("x = f'{rows}'", 8, "f-string"),
        ("start = find('Q')", 8, "the map has no 'Q'"),
        ("def moves(r, c, keys):\n    yield r, c, keys", 8, "takes 3 parameters"),
        ("def goal(r, c):\n    at(r, c) == 'T'", 8, "returns nothing"),
        (
            "def moves(r, c):\n    yield r, c + (grid[r][c + 1] != '#')",
            9,
            "out of range for 3 items, in the state r=0, c=2",
        ),
        ("def moves(r, c):\n    yield r, c + ord(grid[r][c - 1])", 9, "below 0, in the state r=0, c=0"),
        (
            "def moves(r, c):\n    yield r, 1000 * c + 1",
            9,
            "overflows 64 bits, in the state r=0, c=1001001001001001001",
        ),
        ("def moves(r, c):\n    yield move((r, c + 1), 1 - c)", 9, "the cost -1 is negative, in the state r=0, c=2"),
        (
            "def moves(r, c):\n    yield move((r, c + 1), {0: 1}.get(c))",
            9,
            "None is not a number, in the state r=0, c=1",
        ),
        ("def moves(r, c):\n    yield r, c / 2", 9, "`//`"),
        ("def moves(r, c):\n    yield r, c, 0", 9, "not a state of 2 fields"),
        (
            "WAYS = zip((0, 1), (1, 0))\ndef moves(r, c):\n    for dr, dc in WAYS:\n        yield r + dr, c + dc",
            10,
            "already been used",
        ),
    ] {
        for patience in [None, Some(1)] {
            let Err(Stop::Error(error)) = solve(&with(lines), Limits::new(), patience) else { panic!("{lines}") };
            assert!(error.place().unwrap().line == line && error.to_string().contains(words), "{lines}: {error}");
        }
    }
}

#[test]
fn mistakes_are_told_in_chinese() {
    for (lines, words) in [
        ("start = [0, 0]", "[0, 0] 不能作为状态"),
        ("def moves(r, c):\n    return r, c + 1", "没有 `yield`"),
        ("def moves(r, c):\n    yield r, c + (grid[r][c + 1] != '#')", "只有 3 个元素，当时的状态是 r=0, c=2"),
        ("def moves(r, c):\n    yield r, c, 0", "2 个字段"),
        ("def moves(r, c, keys):\n    yield r, c, keys", "有 3 个参数"),
        ("def far(n):\n    return far(n)", "递归"),
        ("class Walker:\n    pass", "不能定义类"),
        ("seen = []\nseen.append(1)", "放进状态"),
        ("print(grid)", "没有 `print`"),
        ("import os", "不能导入"),
        ("x = colums", "是想写 `columns` 吗"),
        ("x = f'{rows}'", "不支持 f-string"),
        ("x = 1 // 0", "除数是 0"),
        ("x = 'a' + 1", "把字符转成数"),
        ("x = range('1')", "'1' 不是整数"),
        ("x = int('a')", "不是用数字写成的整数"),
        ("x = len(abs)", "<函数> 不是"),
        ("x = abs(range(3), [abs], 1)", "(<range 对象>, [<函数>], 1)"),
        ("x = at(1)", "缺少参数 `c`"),
        ("a, b = 1, 2, 3", "3 个元素"),
        ("if rows\n    pass", "应是 `:`，却遇到了 <换行>"),
        ("if rows：\n    pass", "半角"),
        ("if rows:\npass", "`if` 语句之后"),
        ("x = 1\n  y = 2", "不应缩进"),
        ("x = 'a", "引号"),
        ("x = 1 +", "表达式"),
    ] {
        let Err(Stop::Error(error)) = solve(&with(lines), Limits::new(), None) else { panic!("{lines}") };
        let told = error.in_language(Language::Chinese).join("；");
        let prose = String::from_iter(told.split('`').step_by(2));
        let has_english = prose.as_bytes().windows(3).any(|it| matches!(it, [b'a'..=b'z', b' ', b'a'..=b'z']));
        assert!(told.contains(words) && !has_english, "{lines}: {told}");
    }
}

#[test]
fn a_script_keeps_to_the_limits() {
    for (lines, wanted) in [
        ("while True:\n    pass", Limit::Time),
        ("x = sum(range(10**18))", Limit::Time),
        ("def moves(r, c):\n    while c:\n        pass\n    yield r, c + 1", Limit::Time),
        ("x = [0] * 10**15", Limit::Memory),
        ("x = 'a' * 10**15", Limit::Memory),
        ("x = list(range(10**12))", Limit::Memory),
        ("x = 'ab'\nwhile True:\n    x = x + x", Limit::Memory),
        ("def wrap(f):\n    return lambda: f\nf = 0\nwhile True:\n    f = wrap(f)", Limit::Memory),
        ("def moves(r, c):\n    while True:\n        yield r, c", Limit::Memory),
    ] {
        let limits = if wanted == Limit::Time {
            Limits::new().time(Duration::from_millis(50))
        } else {
            Limits::new().memory(8 << 20)
        };
        assert_eq!(solve(&with(lines), limits, Some(1)), Err(Stop::Limit(wanted, None)), "{lines}");
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let nested = |open: &str, close: &str, times| format!("x = {}1{}", open.repeat(times), close.repeat(times));
    for (lines, words) in [
        (nested("[", "]", 50_000), "nested too deeply"),
        (nested("", "+1", 100_000), "nested too deeply"),
        (nested("-", "", 100_000), "nested too deeply"),
        (nested("", " ", 300_000) + "#", "too long"),
        ("x = ()\nwhile True:\n    x = (x,)".into(), "nested too deeply"),
        ("x = ()\nwhile True:\n    x = (x, x, x)".into(), "too large"),
        ("start = (0,) * 100_000".into(), "too large"),
    ] {
        let stop = solve(&with(&lines), Limits::new(), None).unwrap_err().to_string();
        assert!(stop.contains(words), "{stop:.200}");
    }
}

#[test]
fn a_field_without_end_is_named() {
    let script =
        "start = 0, 0, 0\ndef moves(r, c, steps):\n    yield r, 1 - c, steps + 1\ndef goal(r, c, steps):\n    return r";
    for patience in [None, Some(1)] {
        let stop = solve(script, Limits::new().memory(4 << 20), patience).unwrap_err();
        assert!(matches!(&stop, Stop::Limit(Limit::Memory, Some((field, 1000..))) if field == "steps"), "{stop}");
    }
}

#[test]
fn damaged_scripts_give_one_outcome_compiled_or_not() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/scripts");
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "py"));
    paths.sort();
    let scripts = Vec::from_iter(paths.iter().map(|path| std::fs::read_to_string(path).unwrap()));
    let pieces =
        |text: &str| Vec::from_iter(text.split_inclusive([' ', '(', ')', ',', '[', ']', '\n']).map(String::from));
    let (all, mut rng, mut solved) = (pieces(&scripts.concat()), rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
    for round in 0..3000 * std::env::var("MAZEWISE_ROUNDS").map_or(1, |factor| factor.parse().unwrap()) {
        let mut text = pieces(&scripts[round % scripts.len()]);
        let place = rng.random_range(0..text.len());
        let ending = text[place].chars().last();
        let alike = Vec::from_iter(all.iter().filter(|it| round % 4 == 0 || it.chars().last() == ending));
        text[place] = alike[rng.random_range(0..alike.len())].clone();
        let limits = || Limits::new().time(Duration::from_millis(100)).memory(1 << 20);
        match [None, Some(1)].map(|patience| solve(&text.concat(), limits(), patience)) {
            [Ok(plain), Ok(compiled)] => {
                assert_eq!(plain, compiled, "{}", text.concat());
                solved += 1;
            }
            outcomes => assert!(
                outcomes.iter().all(|it| !matches!(it, Err(Stop::Error(error)) if error.place().is_none())),
                "{outcomes:?}"
            ),
        }
    }
    assert!(solved > 300);
}
