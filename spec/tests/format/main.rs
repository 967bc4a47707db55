//! The format on its own: round trips, refusals, limits, and the reference in `FORMAT.md`.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod compression;
mod limits;
mod reference;
mod refusals;
mod round_trip;

use mapc_spec::{Code, Error, Kind, Op, Pack, Program, Rules};

fn push(rules: Rules, ops: Vec<Op>) -> Result<Pack, Error> {
    let mut pack = Pack::default();
    pack.push(&Code::new(rules, "", "", ops))?;
    Ok(pack)
}

/// A platform level with no tiles, through the bytes and back. `blocks` follow the `ready`.
fn platform(
    spawns: impl IntoIterator<Item = Op>,
    blocks: impl IntoIterator<Item = Op>,
) -> Result<Program, Error> {
    let ops = [Op::Painted].into_iter().chain(spawns).chain([Op::Ready]).chain(blocks);
    Pack::decode(&push(Rules::Platform, ops.collect())?.encode()?)?.level(0)
}

fn spawn(kind: Kind) -> Vec<Op> {
    vec![Op::Kind { stamp: (kind, [0; 3]) }, Op::AtCell { x: 1, y: 1 }]
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
