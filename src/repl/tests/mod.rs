//! The REPL driven by hand, with a clock that moves only when a test says so.

mod clocks;
mod company;
mod evening;
mod fuzz;
mod harness;
mod machine_pair;
mod turns;
mod two_machines;
