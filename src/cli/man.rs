//! The man page. Its commands and flags come from the same definitions as `--help`.

use clap::{Arg, Command, CommandFactory};
use jiff::civil::Date;
use roff::{Roff, bold, italic, roman};

use super::args::Cli;
use super::help::LEAD;

const VARIABLES: [(&str, &str); 2] = [
    (
        "CONNECT4_HOME",
        "The folder for saved games and progress \
         [default: $XDG_STATE_HOME/connect4, or ~/.local/state/connect4]",
    ),
    ("NO_COLOR", "Draw without colour, unless --color is always"),
];

/// One page for the game and all its commands, in roff.
pub fn page(date: Date) -> String {
    let mut game = Cli::command().disable_help_subcommand(true);
    game.build();
    let mut page = Roff::new();

    let version = game.render_version();
    page.control("TH", ["CONNECT4", "6", &date.to_string(), version.trim()]);
    // Flags and commands must not be hyphenated, or stretched.
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"]);
    page.text([roman(format!("connect4 - {}", about(&game)))]);
    page.control("SH", ["SYNOPSIS"]);
    usage(&mut page, &game);
    page.control("SH", ["DESCRIPTION"]);
    prose(&mut page, LEAD);

    page.control("SH", ["OPTIONS"]);
    options(&mut page, &game);
    page.control("SH", ["COMMANDS"]);
    for command in game.get_subcommands().filter(|one| !one.is_hide_set()) {
        subcommand(&mut page, command);
    }

    page.control("SH", ["ENVIRONMENT"]);
    for (name, meaning) in VARIABLES {
        page.control("TP", []).text([bold(name)]);
        page.text([roman(meaning)]);
    }
    page.control("SH", ["EXIT STATUS"]);
    page.text([roman("0 on success, 1 on a failure, 2 on wrong usage.")]);
    page.render()
}

/// The game's own flags, under the headings that `--help` gives them.
fn options(page: &mut Roff, game: &Command) {
    let mut flags: Vec<_> = game.get_arguments().collect();
    flags.sort_by_key(|flag| flag.get_help_heading().is_some());
    for group in flags.chunk_by(|a, b| a.get_help_heading() == b.get_help_heading()) {
        if let Some(heading) = group[0].get_help_heading() {
            page.control("SS", [heading]);
        }
        for flag in group {
            argument(page, flag);
        }
    }
}

/// The flags under a heading are the game's own, which `options` has listed.
fn subcommand(page: &mut Roff, command: &Command) {
    page.control("SS", [command.get_name()]);
    usage(page, command);
    page.control("PP", []);
    page.text([roman(format!("{}.", about(command)))]);
    let (shared, own): (Vec<_>, Vec<_>) = command
        .get_arguments()
        .filter(|arg| !arg.is_global_set() && arg.get_id() != "help")
        .partition(|arg| arg.get_help_heading().is_some());
    if let Some(heading) = shared.first().and_then(|arg| arg.get_help_heading()) {
        page.text([roman(format!("It also takes the options under {heading}."))]);
    }
    for arg in own {
        argument(page, arg);
    }
    if let Some(more) = command.get_after_help() {
        page.control("PP", []);
        prose(page, &more.to_string());
    }
}

fn about(command: &Command) -> String {
    command.get_about().unwrap_or_default().to_string()
}

fn usage(page: &mut Roff, command: &Command) {
    let usage = command.clone().render_usage().to_string();
    page.text([bold(usage.trim_start_matches("Usage: "))]);
}

fn argument(page: &mut Roff, arg: &Arg) {
    let mut names = Vec::new();
    if let (Some(short), Some(_)) = (arg.get_short(), arg.get_long()) {
        names.push(format!("-{short}"));
    }
    let aliases = arg.get_visible_aliases().unwrap_or_default();
    names.extend(aliases.iter().map(|alias| format!("--{alias}")));
    names.push(arg.to_string());
    let style = if arg.is_positional() { italic } else { bold };
    page.control("TP", []).text([style(names.join(", "))]);

    page.text([roman(arg.get_help().unwrap_or_default().to_string())]);
    if let [default] = arg.get_default_values()
        && arg.get_action().takes_values()
        && !arg.is_hide_default_value_set()
    {
        page.text([roman(format!("[default: {}]", default.display()))]);
    }
    let values = arg.get_possible_values();
    if !values.is_empty() && !arg.is_hide_possible_values_set() {
        let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        page.text([roman(format!("[one of: {}]", names.join(", ")))]);
    }
}

/// Text written for `--help`. Its indented lines are examples, which keep their layout.
fn prose(page: &mut Roff, text: &str) {
    for line in text.lines() {
        if line.is_empty() {
            page.control("PP", []);
        } else if let Some(example) = line.strip_prefix("  ") {
            page.control("nf", []).text([roman(example)]);
            page.control("fi", []);
        } else {
            page.text([roman(line)]);
        }
    }
}
