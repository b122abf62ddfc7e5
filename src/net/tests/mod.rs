mod connections;
mod endpoint;
mod fuzz;
mod handshake;
mod invitation;
#[path = "../../../tests/suite/support/proxy.rs"]
mod proxy;
mod refusals;
pub mod simulated;
