//! The cave strategy: its wins replay, and its proofs are sound.

use mapc_vm::Outcome;
use serde_json::Value;

use super::solve;
use crate::cave::{play, source};
use crate::support::{build_file, compile, corpus, root};

/// The answer for a picture, whose win, if it has one, is replayed.
#[track_caller]
fn answer(picture: &str, settings: &str) -> Value {
    let (folder, text) = (tempfile::tempdir().unwrap(), source(picture) + settings);
    let path = folder.path().join("cave.emdl");
    std::fs::write(&path, &text).unwrap();
    let answer = solve(&path, &["--budget", "100000"]).remove(0);
    if let Some(input) = answer["input"].as_str() {
        assert_eq!(play(&compile(&text), input).outcome(), Outcome::Won);
    }
    answer
}

#[test]
fn a_small_cave_gets_its_shortest_win() {
    assert_eq!(answer("e:P::X", "set minscore 1;")["ticks"], "LlRRRR".len());
}

#[test]
fn what_only_seems_impossible_is_solved() {
    for (picture, settings) in [
        // The only gems are in a tomato.
        ("::O:: P:::: ::2:: ::::X", "set minscore 4;"),
        // The wall must be blown up.
        ("PF.=X ##.=. ##.=.", ""),
        // Each key is behind the door of the one before.
        ("Py.Y.g.G.b.B.r.R.X", ""),
        // Doors cover more cells than there are ticks.
        ("PrR.R.R.R.R.R.X", "set maxtime 1;"),
    ] {
        assert_eq!(answer(picture, settings)["verdict"], "solved", "{picture}");
    }
}

#[test]
fn a_proof_names_its_ground() {
    for (picture, settings, reason) in [
        ("P=X", "", "walled off"),
        ("PR.rX", "", "walled off"),
        ("Pe:X#s", "set minscore 2;", "at most 1 can be reached"),
        ("P::::::::X", "set maxtime 1;", "too far away"),
        ("P::OOX", "", "exhaustive"),
        // The boulder shatters the gem before the player can be there.
        ("O#### .#### s::PX", "set minscore 3;", "exhaustive"),
    ] {
        let answer = answer(picture, settings);
        assert_eq!(answer["verdict"], "impossible", "{picture}");
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
}

#[test]
fn a_cave_too_large_to_exhaust_is_not_called_impossible() {
    let picture = "P:::::### ::::::### ::::::### ::::::### ::::::OOX";
    assert_eq!(answer(picture, "")["verdict"], "unknown");
}

#[test]
fn the_first_example_is_solved() {
    let path = root().join("examples/caves/first-dig.emdl");
    let answer = solve(&path, &["--budget", "250000"]).remove(0);
    let end = play(&build_file(&path).level(0).unwrap(), answer["input"].as_str().unwrap());
    assert_eq!(end.outcome(), Outcome::Won);
}

#[test]
fn no_real_cave_is_called_impossible() {
    let Some(folder) = corpus("cave/maps") else { return };
    for entry in std::fs::read_dir(folder).unwrap() {
        let answer = solve(&entry.unwrap().path(), &["--budget", "2000"]).remove(0);
        assert_ne!(answer["verdict"], "impossible", "{answer}");
    }
}
