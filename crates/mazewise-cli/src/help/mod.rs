//! Help and usage errors in the reader's language.
//!
//! The English is in the doc comments of the commands and their flags. Nothing here runs until the parser has stopped,
//! so a sound command line pays nothing for it.

mod chinese;
mod mistakes;

use std::ffi::OsString;
use std::io::Write;

use clap::builder::{StyledStr, Styles};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, CommandFactory};
use mazewise::Language;

use crate::failure::Failure;
use crate::{Cli, words};

/// Prints the help or the usage error that the parser stopped with, and ends the process.
pub fn exit(first: clap::Error) -> ! {
    let (chosen, arguments) = find_language(std::env::args_os().collect());
    chosen.into_iter().for_each(words::choose);
    let is_chinese = words::language() == Language::Chinese;
    let command = if is_chinese { translated(Cli::command()) } else { Cli::command() };
    let error = command.try_get_matches_from(arguments).err().unwrap_or(first);
    match error.kind() {
        _ if !is_chinese => error.exit(),
        ErrorKind::DisplayVersion => error.exit(),
        ErrorKind::DisplayHelp => drop(write!(anstream::stdout(), "{}", framed(&error.render()))),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            drop(write!(anstream::stderr(), "{}", framed(&error.render())))
        }
        _ => {
            let (cause, fix) = mistakes::in_chinese(&error);
            Failure::usage(cause, fix).report();
            if let Some(ContextValue::StyledStr(usage)) = error.get(ContextKind::Usage) {
                let _ = writeln!(anstream::stderr(), "\n{}", framed(usage));
            }
        }
    }
    std::process::exit(error.exit_code())
}

/// What `--lang` says, since the parser may have stopped before it. The `help` command takes no flags, so its arguments
/// come back without this one.
fn find_language(arguments: Vec<OsString>) -> (Option<Language>, Vec<OsString>) {
    let (mut language, mut others) = (None, Vec::new());
    let mut rest = arguments.iter().take_while(|&word| word != "--").peekable();
    while let Some(word) = rest.next() {
        let is_apart = word == "--lang";
        let tag = if is_apart {
            rest.peek().and_then(|it| it.to_str())
        } else {
            word.to_str().and_then(|it| it.strip_prefix("--lang="))
        };
        match tag.and_then(Language::of) {
            Some(found) => {
                language = Some(found);
                rest.next_if(|_| is_apart);
            }
            None => others.push(word.clone()),
        }
    }
    let is_help = language.is_some() && others.get(1).is_some_and(|word| word == "help");
    (language, if is_help { others } else { arguments })
}

/// What has no entry keeps its English.
fn translated(mut command: Command) -> Command {
    let name = command.get_name().to_owned();
    if let Some(&(_, about)) = chinese::COMMANDS.iter().find(|(own, _)| *own == name) {
        command = command.about(about).long_about(None);
    }
    command.mut_subcommands(translated).mut_args(|argument| {
        match chinese::arguments().find(|&(owner, id, _)| owner == name && argument.get_id() == id) {
            Some((.., help)) => argument.help(help).long_help(None),
            None => argument,
        }
    })
}

/// Translates what stands around the descriptions. Clap has no setting for most of it.
fn framed(text: &StyledStr) -> String {
    let style = *Styles::default().get_usage();
    // A full-width colon brings its own space.
    let text = text.ansi().to_string().replace(&format!("Usage:{style:#} "), &format!("用法：{style:#}"));
    chinese::FRAME.iter().fold(text, |text, (english, chinese)| text.replace(english, chinese))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands() -> Vec<Command> {
        let program = Cli::command();
        program.get_subcommands().chain([&program]).cloned().collect()
    }

    fn assert_same(mut wanted: Vec<String>, written: Vec<String>) {
        for entry in written {
            let place = wanted.iter().position(|it| *it == entry);
            wanted.remove(place.unwrap_or_else(|| panic!("`{entry}` is idle, or is written twice")));
        }
        assert!(wanted.is_empty(), "help/chinese.rs lacks {wanted:?}");
    }

    #[test]
    fn every_command_and_argument_has_one_entry_and_none_is_idle() {
        let commands = commands();
        let names = commands.iter().map(|command| command.get_name().to_owned());
        assert_same(names.collect(), chinese::COMMANDS.iter().map(|(name, _)| name.to_string()).collect());
        let ids = commands.iter().flat_map(|it| it.get_arguments().map(move |arg| format!("{it} {}", arg.get_id())));
        assert_same(ids.collect(), chinese::arguments().map(|(command, id, _)| format!("{command} {id}")).collect());
    }

    #[test]
    fn no_part_of_the_frame_is_idle() {
        let help = |name| Cli::command().try_get_matches_from(["mazewise", "help", name]).unwrap_err().to_string();
        let program = Cli::command();
        let mut all = String::from_iter(program.get_subcommands().map(Command::get_name).chain(["help"]).map(help));
        all += &Cli::command().render_help().to_string();
        for (english, _) in chinese::FRAME {
            assert!(all.contains(english), "`{english}` is idle");
        }
    }
}
