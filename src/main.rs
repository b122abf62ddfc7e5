//! The `connect4` command.

mod cli;
mod evening;
mod net;
mod repl;
mod session;
mod store;
mod ui;
mod words;

fn main() -> std::process::ExitCode {
    let result = cli::run();
    ui::signals::die_if_signalled();
    result.unwrap_or_else(|error| cli::report(&error))
}
