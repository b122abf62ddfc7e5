//! The front page of `--help`: the game for two first, and the commands in groups.

use clap::builder::styling::Style;
use clap::{Command, CommandFactory};

use super::args::Cli;

const LEAD: &str = "\
  connect4                      play at once: type a column and Enter, or click
  connect4 --p1 Ada --p2 Bo --first-to 3 --clock 3+2
  connect4 --vs medium          against a bot

In the game, Tab opens a menu with names, bots, sizes, clocks and saved games.";

const GROUPS: [(&str, &[&str]); 5] = [
    ("Playing", &["resume", "rematch", "host", "join", "puzzle"]),
    (
        "Your games",
        &["games", "stats", "replay", "review", "export"],
    ),
    ("Solving", &["solve", "bench"]),
    ("For bot authors", &["match", "tournament", "starter"]),
    ("Other", &["completions"]),
];

/// clap lists commands under one heading, so the list is made here from their own descriptions.
pub fn with_front_page() -> Command {
    let command = Cli::command();
    let heading = Style::new().bold().underline();
    let literal = Style::new().bold();
    let mut groups = String::new();
    for (title, names) in GROUPS {
        groups += &format!("{heading}{title}:{heading:#}\n");
        for subcommand in names
            .iter()
            .filter_map(|name| command.find_subcommand(name))
        {
            let about = subcommand
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default();
            groups += &format!(
                "  {literal}{:12}{literal:#}{about}\n",
                subcommand.get_name()
            );
        }
        groups += "\n";
    }
    let template = format!(
        "{{about}}\n\n{heading}Examples:{heading:#}\n  {LEAD}\n\n{{usage-heading}} {{usage}}\n\n{groups}\
         {{all-args}}\n\n`connect4 COMMAND --help` says more about each command.\n"
    );
    let command = command.mut_subcommands(|subcommand| subcommand.hide(true));
    command
        .disable_help_subcommand(true)
        .override_usage("connect4 [OPTIONS] [COMMAND]")
        .help_template(template)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_a_group() {
        Cli::command().debug_assert();
        let command = Cli::command();
        let mut shown: Vec<_> = command
            .get_subcommands()
            .filter(|command| !command.is_hide_set())
            .map(Command::get_name)
            .collect();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        shown.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(shown, grouped);
    }
}
