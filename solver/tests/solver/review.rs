//! What a review finds in each game. Every run that it gives is played again from its text.

use std::cell::Cell;

use mapc_solver::{DoorKey, Host, Review, Verdict, difficulty};
use mapc_testing::dungeon::type_line;
use mapc_testing::platform::{level, view};
use mapc_testing::{compile, inputs};
use mapc_vm::platform::Phase;
use mapc_vm::{Machine, Outcome, Program, Rules};

fn review(program: &Program) -> Review {
    mapc_solver::review(program, 1_200_000, 0, &()).unwrap()
}

fn end(program: &Program, text: &str) -> Machine {
    let mut machine = Machine::new(program);
    match program.rules() {
        Rules::Dungeon => text.lines().for_each(|line| type_line(&mut machine, line)),
        _ => machine.play(&inputs(text, &machine)),
    }
    machine
}

#[track_caller]
fn won(program: &Program, verdict: &Verdict) -> Machine {
    let end = end(program, &verdict.win().unwrap().text);
    assert_eq!(end.outcome(), Outcome::Won);
    end
}

fn verdicts(keys: &[DoorKey]) -> Vec<([f64; 2], &'static str)> {
    keys.iter().map(|key| (key.at, key.without.name())).collect()
}

/// A wall in column 20 from a row down to a locked door, whose switch is the third object.
fn behind_a_door(top: usize, more: &str) -> Program {
    let wall: String = (top..23).map(|row| format!("20.{row} ")).collect();
    let things = "5^400,566!11^700,564,650,564!9^450,564,0,0,20,23,1,0,0";
    compile(&level(&format!("{wall}|{things}{more}")))
}

#[test]
fn a_switch_is_skipped_over_a_low_wall_and_not_through_a_high_one() {
    let low = behind_a_door(22, "");
    let found = review(&low);
    assert_eq!(verdicts(&found.keys), [([450.0, 564.0], "solved")]);
    assert_eq!(view(&won(&low, &found.keys[0].without)).phase(2), Some(Phase::Closed));

    assert_eq!(verdicts(&review(&behind_a_door(1, "")).keys), [([450.0, 564.0], "unknown")]);
}

#[test]
fn gold_in_rock_is_not_reached_and_that_is_no_proof() {
    let rock: String = (0..9).map(|cell| format!("{}.{} ", 4 + cell % 3, 4 + cell / 3)).collect();
    let things = "5^300,566!11^600,564,450,564!0^132,132!0^60,564!0^740,540";
    let found = review(&compile(&level(&format!("{rock}|{things}"))));
    let unreached = Vec::from_iter(found.unreached.iter().map(|it| (it.at, it.is_proved)));
    assert_eq!((found.gold_total, unreached), (3, vec![([132.0, 132.0], false)]));
    assert_eq!((found.verdict.name(), found.all_gold.name()), ("solved", "unknown"));
}

#[test]
fn gold_is_reached_in_a_level_with_no_exit() {
    let found = review(&compile(&level("|5^300,566!0^60,564")));
    assert_eq!((found.verdict.name(), found.difficulty), ("impossible", 10.0));
    assert_eq!(found.unreached, []);
}

#[test]
fn it_stops_when_every_question_is_answered() {
    let program = compile(&level("|5^300,566!11^400,564,350,564!0^260,564"));
    let found = mapc_solver::review(&program, Review::BUDGET, 0, &()).unwrap();
    assert_eq!(view(&won(&program, &found.all_gold)).gold(), 1);
    assert!(found.verdict.win().unwrap().ticks < found.all_gold.win().unwrap().ticks);
    assert!(found.searched < Review::BUDGET / 6, "{}", found.searched);
}

#[test]
fn mines_raise_the_difficulty_and_each_danger_has_its_death() {
    let safe = compile(&level("|5^100,566!11^700,564,650,564"));
    let mines: String = (0..6).map(|mine| format!("!12^{},570", 180 + 80 * mine)).collect();
    let mined = compile(&level(&format!("|5^100,566!11^700,564,650,564{mines}")));
    let (calm, found) = (review(&safe), review(&mined));
    assert!(calm.difficulty < 2.0 && found.difficulty > 4.0, "{calm:?} {found:?}");
    assert_eq!((calm.dangers.len(), found.dangers.len()), (0, 3));
    for danger in found.dangers {
        assert_eq!((danger.cause, end(&mined, &danger.input).cause()), ("mine", Some("mine")));
    }
    // The budget is no part of the measure, and the measure's own win counts.
    let hurried = mapc_solver::review(&mined, 0, 0, &()).unwrap();
    assert_eq!((hurried.difficulty, hurried.verdict.name()), (found.difficulty, "solved"));
    assert_eq!(difficulty(&mined, 0, &()).value, found.difficulty);
}

#[test]
fn a_cave_has_proofs_for_its_keys_and_gems() {
    let source = "rect steel (1,1)(30,30); rect empty (1,1)(2,8); put player (1,2); put exit (1,8);
        put red_key (2,1); put red_door (1,6); put steel (2,6);
        put blue_key (1,1); put blue_door (1,4); put green_key (2,2);
        put emerald (9,9); put emerald (2,3); set minscore 0;";
    let program = compile(source);
    let found = review(&program);
    assert_eq!(verdicts(&found.keys), [([1.0, 1.0], "solved"), ([2.0, 1.0], "impossible")]);
    won(&program, &found.keys[0].without);
    let unreached = Vec::from_iter(found.unreached.iter().map(|it| (it.at, it.is_proved)));
    assert_eq!((unreached, found.all_gold.name()), (vec![([9.0, 9.0], true)], "impossible"));
}

#[test]
fn a_dungeon_has_spare_keys_and_dead_ends() {
    let program = compile(
        "<l,0,0>\n<u,0,0,brass, 0,0,iron>\n<d,0,0,0,1, 0,1,2,0, 0,0,3,1, -1,0,1,0, 0,0,1,0>\n\
         <r,0,0,0,brass,,,>\n<r,0,0,3,iron,,,>\n<w,0,1,,Out!>\n<end>\n",
    );
    let found = review(&program);
    let keys = found.keys.iter().map(|key| (key.name.as_deref().unwrap(), key.without.name()));
    assert_eq!(Vec::from_iter(keys), [("brass", "impossible"), ("iron", "solved")]);
    won(&program, &found.keys[1].without);
    let [danger] = &found.dangers[..] else { panic!("{found:?}") };
    let room = mapc_testing::dungeon::view(&end(&program, &danger.input)).room();
    assert_eq!((danger.at, room.x, room.y), ([1.0, 0.0], 1, 0));
}

#[test]
fn only_a_door_after_which_no_win_is_left_is_a_dead_end() {
    let dead_ends = |text: &str| {
        let source = mapc::Source::new("dungeon", format!("<l,0,0>\n{text}\n<end>\n"));
        let program = mapc_testing::build(source, false).level(0).unwrap();
        Vec::from_iter(review(&program).dangers.iter().map(|danger| danger.at))
    };
    // The goal's own one-way door comes after the win.
    assert!(dead_ends("<d,0,0,0,0, 0,1,0,0>\n<w,0,1,,Out!>").is_empty());
    // The key can be forgotten.
    let forgetful = "<u,0,0,key>\n<d,0,0,0,0, 0,1,0,1>\n<r,0,1,0,key,,,>\n<w,0,2,,Out!>";
    assert_eq!(dead_ends(forgetful), [[0.0, 1.0]]);
    // The item that was taken for one lock fits the lock of the other way too.
    let two_ways = "<u,0,0,CO>\n<d,0,0,0,0, 0,1,2,0, 0,1,0,1, 0,1,1,0, 1,1,0,1, 1,2,3,0>\n\
        <r,0,1,0,CO,,,>\n<r,1,1,0,co,,,>\n<w,0,2,,Out!>";
    assert!(dead_ends(two_ways).is_empty());
}

#[test]
fn gems_are_reached_in_a_cave_that_cannot_be_won() {
    let cave =
        "put player (1,2); put exit (1,8); put emerald (1,1); put emerald (1,5); set minscore 9;";
    let found = review(&compile(cave));
    assert_eq!((found.verdict.name(), found.unreached), ("impossible", Vec::new()));
}

#[test]
fn a_cancelled_review_gives_nothing() {
    struct Impatient(Cell<bool>);
    impl Host for Impatient {
        fn progress(&self, _: u64) {
            self.0.set(true);
        }

        fn is_cancelled(&self) -> bool {
            self.0.get()
        }
    }
    let program = behind_a_door(1, "");
    assert_eq!(mapc_solver::review(&program, 1_000_000, 0, &Impatient(false.into())), None);
    assert_eq!(difficulty(&program, 0, &Impatient(false.into())).win, None);
}
