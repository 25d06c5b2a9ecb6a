//! Black-box tests. Each starts the real binary on a free loopback port, in a folder of its own.

mod harness;
mod stand_ins;

mod access;
mod actions;
mod backup;
mod bingo;
mod chat;
mod crashes;
mod damage;
mod fairness;
mod faults;
mod formats;
mod fuzz;
mod giveaways;
mod history;
mod limits;
mod lists;
mod locales;
mod look;
mod obs;
mod picker;
mod presets;
mod prizes;
mod reels;
mod remotes;
mod ring;
mod shared;
mod simulation;
mod stage;
mod storage;
mod terminal;
mod wheel;
