//! Giveaways and games of chance for live streams.
//!
//! A draw is decided by the [`engine`], recorded in the [`ledger`], committed, and only then announced.
//! `docs/dev/architecture.md` is the map. The modules are public for the binary, the tests and the
//! benchmarks; programs should rely on the command line and the HTTP API instead.

pub mod actions;
pub mod backup;
pub mod beacon;
pub mod chat;
pub mod cli;
pub mod engine;
pub mod host;
pub mod import;
pub mod ledger;
pub mod net;
pub mod obs;
#[cfg(test)]
pub mod page_types;
pub mod presets;
pub mod retention;
pub mod store;
pub mod text;
pub mod web;
