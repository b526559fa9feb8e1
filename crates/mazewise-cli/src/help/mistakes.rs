//! Clap's usage errors in Chinese, from their kind and context. The English is clap's own, so it is in no word table.

use std::error::Error;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use mazewise::Language;

use super::chinese::BAD_VALUES;

const SEE_HELP: &str = "加上 `--help` 可以查看用法";

/// The cause and the fix.
pub fn in_chinese(error: &clap::Error) -> (String, String) {
    let quoted = |kind| match error.get(kind) {
        Some(ContextValue::String(one)) if !one.is_empty() => Some(format!("`{one}`")),
        Some(ContextValue::Strings(all)) if !all.is_empty() => Some(format!("`{}`", all.join("`、`"))),
        _ => None,
    };
    let argument = quoted(ContextKind::InvalidArg).unwrap_or_default();
    let (value, other) = (quoted(ContextKind::InvalidValue), quoted(ContextKind::PriorArg));
    let choices = |kind| quoted(kind).map(|all| format!("可用的有 {all}"));
    let (cause, fix) = match (error.kind(), value) {
        (ErrorKind::UnknownArgument, _) => (format!("无法识别参数 {argument}"), tip(error)),
        (ErrorKind::InvalidSubcommand, _) => {
            (format!("没有 {} 这个命令", quoted(ContextKind::InvalidSubcommand).unwrap_or_default()), None)
        }
        (ErrorKind::MissingSubcommand, _) => ("缺少命令".into(), choices(ContextKind::ValidSubcommand)),
        (ErrorKind::MissingRequiredArgument, _) => (format!("缺少必需的参数 {argument}"), None),
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, value) => (
            value.map_or_else(|| format!("{argument} 需要一个值"), |value| format!("{argument} 的值不能是 {value}")),
            error.source().map(bad_value).or_else(|| choices(ContextKind::ValidValue)),
        ),
        (ErrorKind::TooManyValues, Some(value)) => {
            (format!("{argument} 后面多了一个值 {value}"), Some("请把它去掉".into()))
        }
        (ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues, _) => (format!("{argument} 的值个数不对"), None),
        (ErrorKind::ArgumentConflict, _) => match other {
            Some(other) if other == argument => (format!("{argument} 只能使用一次"), Some("请只保留一个".into())),
            Some(other) => (format!("{argument} 不能与 {other} 同时使用"), Some("请去掉其中一方".into())),
            None => (format!("{argument} 不能与给出的其他参数同时使用"), None),
        },
        (ErrorKind::InvalidUtf8, _) => ("参数不是有效的 UTF-8 文本".into(), None),
        _ => ("命令行有误".into(), None),
    };
    let suggestions = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let nearest =
        suggestions.into_iter().find_map(quoted).map(|it| format!("是想写 {} 吗？", it.replace("`、`", "` 或 `")));
    (cause, nearest.or(fix).unwrap_or_else(|| SEE_HELP.into()))
}

/// Clap gives these only as sentences, which quote what to write.
fn tip(error: &clap::Error) -> Option<String> {
    let Some(ContextValue::StyledStrs(tips)) = error.get(ContextKind::Suggested) else { return None };
    tips.iter().find_map(|tip| match tip.to_string().split('\'').collect::<Vec<_>>()[..] {
        ["", words, " exists"] => Some(format!("请把它写在命令之后：`{words}`")),
        ["to pass ", _, _, words, ""] => Some(format!("{SEE_HELP}；如果它是一个值，请写成 `{words}`")),
        _ => None,
    })
}

/// What a value's parser said.
fn bad_value(refusal: &(dyn Error + 'static)) -> String {
    if let Some(error) = refusal.downcast_ref::<mazewise::Error>() {
        return error.in_language(Language::Chinese).join("；");
    }
    let text = refusal.to_string();
    let known = BAD_VALUES.iter().find(|(english, _)| *english == text).map(|(_, chinese)| chinese.to_string());
    known.or_else(|| out_of_range(&text)).unwrap_or(text)
}

/// As in `300 is not in 0..=255`.
fn out_of_range(text: &str) -> Option<String> {
    let (least, end) = text.split_once(" is not in ")?.1.split_once("..")?;
    let most = end.strip_prefix('=').map_or_else(|| end.parse().map(|end: i128| end - 1), str::parse).ok()?;
    Some(format!("请给出 {least} 到 {most} 之间的整数"))
}
