mod addresses;
mod connections;
mod fuzz;
mod handshake;
mod invitation;
mod players;
#[path = "../../../tests/suite/support/proxy.rs"]
mod proxy;
mod refusals;
pub mod simulated;
mod strangers;
