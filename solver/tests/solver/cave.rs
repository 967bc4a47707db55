//! The cave strategy: its wins replay, and its proofs are sound.

use mapc_solver::Verdict;
use mapc_testing::cave::{cave, play};
use mapc_testing::{build_file, corpus, root};
use mapc_vm::Outcome;

use crate::{proof, solve, win};

/// The verdict on a picture, whose win, if it has one, is replayed.
#[track_caller]
fn verdict(picture: &str, settings: &str) -> Verdict {
    let program = cave(picture, settings);
    let verdict = solve(&program, 100_000).verdict;
    if let Verdict::Solved(win) = &verdict {
        assert_eq!(play(&program, &win.text).outcome(), Outcome::Won);
    }
    verdict
}

#[test]
fn a_small_cave_gets_its_shortest_win() {
    assert_eq!(win(verdict("e:P::X", "set minscore 1;")).ticks as usize, "LlRRRR".len());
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
        assert_eq!(verdict(picture, settings).name(), "solved", "{picture}");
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
        let proof = proof(verdict(picture, settings));
        assert!(proof.contains(reason), "{picture}: {proof}");
    }
}

#[test]
fn a_cave_too_large_to_exhaust_is_not_called_impossible() {
    let picture = "P:::::### ::::::### ::::::### ::::::### ::::::OOX";
    assert_eq!(verdict(picture, "").name(), "unknown");
}

#[test]
fn the_first_example_is_solved() {
    let program = build_file(&root().join("examples/caves/first-dig.emdl")).level(0).unwrap();
    let end = play(&program, &win(solve(&program, 250_000).verdict).text);
    assert_eq!(end.outcome(), Outcome::Won);
}

#[test]
fn no_real_cave_is_called_impossible() {
    let Some(folder) = corpus("cave/maps") else { return };
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let answer = solve(&build_file(&path).level(0).unwrap(), 2000);
        assert_ne!(answer.verdict.name(), "impossible", "{path:?}: {answer:?}");
    }
}
