//! No file can crash the core: seeded versions of the fuzzers, and what the fuzzers have found. Each
//! test goes from the compiler to the picture, so it belongs to no one crate.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod exercise;
mod modded;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mapc::Source;
use mapc_testing::{build, bytes, root, seeded};
use mapc_vm::Machine;
use proptest::prelude::*;
use proptest::sample::{Index, select};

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

/// The tar inside a libTAS movie of three frames.
fn movie_archive() -> Vec<u8> {
    let member = |(name, text): (&str, &str)| {
        let mut bytes = vec![0; 1024];
        let mut put =
            |at: usize, text: &str| bytes[at..at + text.len()].copy_from_slice(text.as_bytes());
        let size = format!("{:011o}", text.len());
        [(0, name), (100, "0000644"), (124, &size), (148, "        0"), (512, text)]
            .into_iter()
            .for_each(|(at, text)| put(at, text));
        let checksum: u32 = bytes[..512].iter().map(|&byte| u32::from(byte)).sum();
        bytes[148..155].copy_from_slice(format!("{checksum:06o}\0").as_bytes());
        bytes
    };
    // Long enough for most damage to fall in the frames, and not in the padding.
    let inputs = format!("|K20|\n{}", "|Kff53:ffe1|\n|Kff51|\n|\n".repeat(21));
    [("inputs", &*inputs), ("config.ini", "[General]\nframe_count=64\n")].map(member).concat()
}

/// N's save file, with a run of level 00-0.
fn save_file() -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let object = |name, value: Vec<u8>| [vec![3], text(name), value, vec![0, 0, 9]].concat();
    let best = object("demo", [vec![2], text("9:107374190|34")].concat());
    let episodes = object("0", object("lev", object("0", best)));
    let body =
        [b"TCSO\0\x04\0\0\0\0".into(), text("n"), vec![0; 4], text("persBest"), episodes, vec![0]];
    let body = body.concat();
    [&[0, 0xbf][..], &(body.len() as u32).to_be_bytes(), &body].concat()
}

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
    fn a_damaged_input_gets_a_reason_or_plays(bytes in damaged(vec!["RRd.L\nUU".into(), "9:107374190|34".into(), "p lamp\nf\nplease use the key on it".into()])) {
        exercise::input(&bytes, &MACHINES);
    }

    #[test]
    fn a_damaged_movie_or_save_gets_a_reason_or_plays(bytes in damaged(vec![movie_archive(), exercise::gzip(&movie_archive()), save_file()])) {
        exercise::input(&bytes, &MACHINES);
    }
}

#[test]
fn the_damaged_packs_are_of_every_version() {
    let versions: BTreeSet<u8> = LEVELS.iter().map(|(_, body)| body[0]).collect();
    assert_eq!(versions, (1..=mapc_spec::FORMAT_VERSION).collect());
}

#[test]
fn the_movie_and_the_save_are_sound_before_they_are_damaged() {
    for file in [exercise::gzip(&movie_archive()), save_file()] {
        assert_eq!(exercise::run_file(&file, &MACHINES), 1);
    }
}

/// Each file is a reduced case that once made the `source` target fail.
#[test]
fn what_the_fuzzers_found_stays_mended() {
    for find in std::fs::read_dir(root().join("fuzz/finds/source")).unwrap() {
        exercise::source(&std::fs::read(find.unwrap().path()).unwrap());
    }
}
