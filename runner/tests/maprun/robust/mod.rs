//! No file can crash it: seeded versions of the fuzzers, and what the fuzzers have found.

mod exercise;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mapc::Source;
use mapc_vm::Machine;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{build, bytes, root, seeded};

/// Each example level as a source of its own, and as the body of a pack.
static LEVELS: LazyLock<Vec<(Vec<u8>, Vec<u8>)>> = LazyLock::new(|| {
    let builds = mapc_examples::ALL
        .iter()
        .map(|example| build(Source::new(example.path, example.source), true));
    let programs = builds
        .flat_map(|build| (0..build.levels.len()).map(move |index| build.level(index).unwrap()));
    let both = |program| {
        let pack = bytes(&program);
        (mapc::decompile(&program).text.into(), pack[3..pack.len() - 4].into())
    };
    programs.map(both).collect()
});

static MACHINES: LazyLock<Vec<Machine>> = LazyLock::new(exercise::machines);

/// One of `originals` with a few bytes overwritten, cut out or repeated.
fn damaged(originals: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<[Index; 2]>(), 0..5, any::<u8>()), 1..4);
    (select(originals), edits).prop_map(|(mut bytes, edits)| {
        for ([at, other], how, byte) in edits {
            let (at, other) = (at.index(bytes.len()), other.index(bytes.len()));
            match how {
                0 => bytes[at] = byte,
                1 => bytes[at] ^= 1 << (byte % 8),
                2 => bytes[at] = bytes[other],
                3 => drop(bytes.drain(at + 1..bytes.len().min(at + 1 + usize::from(byte % 8)))),
                _ => drop(bytes.splice(
                    at..at,
                    bytes[other..].iter().take(usize::from(byte % 32)).copied().collect::<Vec<_>>(),
                )),
            }
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_source_gets_a_reason_or_plays(bytes in damaged(LEVELS.iter().map(|level| level.0.clone()).collect())) {
        exercise::source(&bytes);
    }

    #[test]
    fn a_damaged_pack_with_a_good_checksum_is_refused_or_plays(body in damaged(LEVELS.iter().map(|level| level.1.clone()).collect())) {
        exercise::pack(&body);
    }

    #[test]
    fn a_damaged_input_gets_a_reason_or_plays(bytes in damaged(vec!["RRd.L\nUU".into(), "9:107374190|34".into(), "p lamp\nf\nuse key".into()])) {
        exercise::input(&bytes, &MACHINES);
    }
}

#[test]
fn the_damaged_packs_are_of_every_version() {
    let versions: BTreeSet<u8> = LEVELS.iter().map(|(_, body)| body[0]).collect();
    assert_eq!(versions, (1..=mapc_spec::FORMAT_VERSION).collect());
}

/// Each file is a reduced case that once made the `source` target fail.
#[test]
fn what_the_fuzzers_found_stays_mended() {
    for find in std::fs::read_dir(root().join("fuzz/finds/source")).unwrap() {
        exercise::source(&std::fs::read(find.unwrap().path()).unwrap());
    }
}
