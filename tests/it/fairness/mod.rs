//! The verifiers, proofs, beacon draws and the dropping of old history.

mod beacon;
mod changes;
mod forge;
mod forgeries;
mod judge;
mod manual;
pub mod past;
mod played;
mod proofs;
mod relay;
mod retention;
