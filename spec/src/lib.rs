//! The mapc format: instructions, kinds, properties, the container and the verifier.
//!
//! A [`Pack`] holds levels. Decoding one of them verifies it and gives a [`Program`], which is the
//! only thing that a machine accepts. A compiler goes the other way: it builds [`Code`] out of
//! [`Op`]s and pushes it onto a pack. `FORMAT.md`, beside this crate's manifest, defines the bytes.

mod bits;
mod code;
pub mod dungeon;
mod error;
mod identity;
mod kind;
pub mod limits;
mod op;
mod operand;
mod pack;
mod pool;
mod program;
mod property;
mod record;
mod rules;
mod scene;
mod setup;
pub mod tile;
mod value;
mod wire;

pub use code::Code;
pub use error::Error;
pub use identity::Identity;
pub use kind::{Field, Fields, Kind};
pub use op::{Event, Op, Opcode, Place, Turn};
pub use pack::{EncodedLevel, FORMAT_VERSION, Pack};
pub use program::Program;
pub use property::{Property, ValueType};
pub use rules::{Canvas, KnownRules, Rules};
pub use scene::{Entity, Owner, Scene, Settings};
pub use value::{Picture, Real, Value};
