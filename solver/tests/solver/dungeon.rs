//! The strategy for dungeons.

use std::collections::BTreeSet;
use std::path::Path;

use mapc_solver::Verdict;
use mapc_testing::dungeon::random::{plain_dungeon, search};
use mapc_testing::dungeon::{type_line, view};
use mapc_testing::{build_file, compile, corpus, seeded};
use mapc_vm::dungeon::Room;
use mapc_vm::{Machine, Outcome, Program};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::{proof, solve, win};

/// The rooms that are still to be entered: with no goal, at first all that the dungeon names.
fn to_enter(machine: &Machine) -> BTreeSet<Room> {
    let plan = view(machine).plan();
    let sides = plan.start.doors.keys().chain(plan.riddles.keys()).map(|side| side.room);
    sides
        .chain(plan.start.items.iter().map(|item| item.0))
        .filter(|_| plan.goal.is_none())
        .collect()
}

fn is_done(machine: &Machine, left: &mut BTreeSet<Room>) -> bool {
    left.remove(&view(machine).room());
    left.is_empty() && (view(machine).plan().goal.is_none() || machine.outcome() == Outcome::Won)
}

/// Whether each is solved. All must be decided, and each walkthrough must do what it claims.
fn verdicts(programs: &[Program]) -> Vec<bool> {
    let is_solved = |program: &Program| {
        let input = match solve(program, None).verdict {
            Verdict::Solved(win) => win.text,
            Verdict::Impossible(_) => return false,
            Verdict::Unknown(reason) => panic!("{reason}"),
        };
        let mut machine = Machine::new(program);
        let mut left = to_enter(&machine);
        for line in input.lines() {
            assert!(!is_done(&machine, &mut left));
            type_line(&mut machine, line);
        }
        assert!(is_done(&machine, &mut left), "{input}");
        true
    };
    programs.iter().map(is_solved).collect()
}

#[test]
fn small_random_dungeons_agree_with_an_exhaustive_search() {
    let mut runner = TestRunner::new(seeded(1));
    let texts: Vec<_> =
        (0..300).map(|_| plain_dungeon().new_tree(&mut runner).unwrap().current()).collect();
    let programs: Vec<_> = texts.iter().map(|text| compile(text)).collect();
    let verdicts = verdicts(&programs);
    for ((text, program), &is_solved) in texts.iter().zip(&programs).zip(&verdicts) {
        let (start, mut can_be_done) = (Machine::new(program), false);
        search(start.clone(), to_enter(&start), |machine, left| {
            let mut left = left.clone();
            can_be_done |= is_done(machine, &mut left);
            left
        });
        assert_eq!(is_solved, can_be_done, "{text}");
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn the_order_of_one_way_doors_matters() {
    // Two slides lead to the locked room 1,1, and each passes one key.
    let slides = "<u,0,1,a,1,0,b><d,0,0,0,0,0,0,1,0,0,1,1,0,1,0,0,0,1,1,0,1>";
    let endings = ["<r,1,1,0,a,,,><w,1,2,>", "<r,1,1,0,b,,,><w,1,2,>", "<r,1,1,0,a,,,><w,1,2,b>"];
    assert_eq!(
        verdicts(&endings.map(|ending| compile(&format!("{slides}{ending}")))),
        [true, true, false]
    );
}

#[test]
fn a_walkthrough_leaves_what_it_does_not_need() {
    let text = "<u,0,0,spare,0,0,key><d,0,0,0,1,0,0,1,1><r,0,0,0,key,,,><r,0,0,1,spare,,,><w,0,1,>";
    assert_eq!(win(solve(&compile(text), None).verdict).text, "p key\nu key\nf\n");
}

#[test]
fn an_impossible_dungeon_says_what_stops_the_player() {
    let cases = [
        (
            "<u,0,1,key><d,0,0,0,1><r,0,0,0,key,,,>",
            "north side of room 0,0 is locked and its key \"key\" is out of reach",
        ),
        ("<d,0,0,1,1><w,1,0,>", "east side of room 0,0 is locked and has no key"),
        ("<u,5,5,gem><w,0,0,gem>", "from room 5,5, but no doors lead there"),
        ("<l,0,0><w,0,0,gem>", "there is no such item"),
        ("<u,0,1,gem><d,0,0,0,0><w,0,0,gem>", "one-way doors"),
    ];
    for (text, reason) in cases {
        let proof = proof(solve(&compile(text), None).verdict);
        assert!(proof.contains(reason), "{reason} in {proof}");
    }
}

#[test]
fn every_dungeon_in_the_corpus_is_decided() {
    let Some(folder) = corpus("dungeon/dungeons") else { return };
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let programs: Vec<_> = paths.iter().map(|path| build_file(path).level(0).unwrap()).collect();
    let is_told =
        |path: &Path, code| build_file(path).diagnostics.iter().any(|found| found.code == code);
    for (path, is_solved) in paths.iter().zip(verdicts(&programs)) {
        // Rooms behind a door that nothing opens are only counted, in the warning about that door.
        let is_cut_off = is_told(path, "unreachable-room");
        let may_be_cut_off = is_cut_off || is_told(path, "door-without-riddle");
        assert!(if is_solved { !is_cut_off } else { may_be_cut_off }, "{path:?}");
    }
}
