use super::*;

#[test]
fn every_command_is_in_a_group() {
    command().debug_assert();
    let game = Cli::command();
    let shown = game.get_subcommands().filter(|one| !one.is_hide_set());
    let mut shown: Vec<_> = shown.map(Command::get_name).collect();
    let mut grouped = GROUPS.map(|(_, names)| names).concat();
    shown.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(shown, grouped);
}
