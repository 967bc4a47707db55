//! What a machine tells of its last tick, and of what ended its run.

use mapc_testing::cave::source;
use mapc_testing::compile;
use mapc_testing::platform::{level, view};
use mapc_vm::EventKind::{self, *};
use mapc_vm::cave::Action;
use mapc_vm::platform::Keys;
use mapc_vm::{Event, Input, Machine, Outcome};

use super::{EXAMPLES, allocations, state};

/// Plays with events on, and gives all of them.
fn record(machine: &mut Machine, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    machine.record_events(true);
    let mut events = Vec::new();
    for input in inputs {
        if machine.outcome() == Outcome::Running {
            machine.tick(input);
            events.extend(machine.events());
        }
    }
    events
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

fn cave(picture: &str, settings: &str, moves: &str) -> (Machine, Vec<Event>) {
    let mut machine = Machine::new(&compile(&(source(picture) + settings)));
    let events =
        record(&mut machine, moves.chars().map(|symbol| Action::from_symbol(symbol).into()));
    (machine, events)
}

fn platform(data: &str, keys: Keys, ticks: usize) -> (Machine, Vec<Event>) {
    let mut machine = Machine::new(&compile(&level(data)));
    let events = record(&mut machine, vec![keys.into(); ticks]);
    (machine, events)
}

#[test]
fn recording_changes_no_run_and_allocates_nothing() {
    for (fresh, win) in EXAMPLES.iter() {
        let (mut plain, mut recording) = (fresh.clone(), fresh.clone());
        recording.record_events(true);
        let mut fork = recording.clone();
        for &input in win {
            let count = allocations(|| {
                fork.clone_from(&recording);
                [&mut plain, &mut recording, &mut fork]
                    .into_iter()
                    .for_each(|machine| machine.tick(input));
            });
            assert_eq!((count, state(&recording)), (0, state(&plain)));
            assert_eq!((fork.events(), plain.events()), (recording.events(), &[][..]));
        }
        assert_eq!(kinds(recording.events()).last(), Some(&Won));
    }
}

#[test]
fn a_cave_tells_what_the_player_does_and_where() {
    let (_, events) = cave("P:erR.X", "set minscore 1;", "RRRRR");
    let told: Vec<_> = events.iter().map(|event| (event.kind, event.x as u8)).collect();
    let expected = [
        &[(Dug, 2), (Stepped, 2)][..],
        &[(Collected, 3), (Stepped, 3), (ExitOpened, 7)],
        &[(Collected, 4), (Stepped, 4)],
        &[(DoorOpened, 5), (Stepped, 6)],
        &[(Stepped, 7), (Won, 7)],
    ];
    assert_eq!(told, expected.concat());
}

#[test]
fn a_cave_names_what_killed_the_player() {
    for (picture, cause) in [
        ("O . P", "boulder"),
        ("e . P", "emerald"),
        ("s . P", "sapphire"),
        ("F . P", "flintstone"),
        ("P^", "peperon"),
        ("P8", "tomato"),
        ("P", "timeout"),
    ] {
        let (machine, events) = cave(picture, "set maxtime 1;", "........");
        assert_eq!(machine.cause(), Some(cause));
        assert_eq!(kinds(&events).last(), Some(if cause == "timeout" { &TimedOut } else { &Died }));
    }
}

#[test]
fn a_landslide_leaves_room_for_the_players_events() {
    let rows = ["O", ".", "#"].map(|tile| tile.repeat(30) + " ").concat().repeat(5);
    let (machine, _) = cave(&(rows + "P.X"), "", "RR");
    assert_eq!(kinds(machine.events()), [&[Thudded; 64][..], &[Stepped, Won]].concat());
}

#[test]
fn a_platform_level_tells_which_object_and_where() {
    let (_, events) = platform("|5^60,560!0^120,564!11^300,564,200,564", Keys::RIGHT, 200);
    assert_eq!(kinds(&events), [Landed, Collected, SwitchPressed, ExitOpened, Won]);
    let told: Vec<_> = events[1..4].iter().map(|event| (event.entity, event.x)).collect();
    assert_eq!(told, [(Some(1), 120.0), (Some(2), 200.0), (Some(2), 300.0)]);
    assert_eq!(events[0].y, 576.0);
}

#[test]
fn enemies_tell_of_their_attacks() {
    for (enemy, expected) in [
        ("3^156,564", &[Alerted, Charging, Fired, Died][..]),
        ("10^156,540", &[Charging, Fired, Died]),
        ("6^156,540,2,0,1,0", &[Charging, Fired, Died]),
        ("4^156,564,1", &[Alerted, Died]),
    ] {
        let (_, events) = platform(&format!("|5^60,566!{enemy}"), Keys::NONE, 400);
        let mut told = kinds(&events);
        told.retain(|&kind| kind != Landed);
        assert_eq!(told, expected, "{enemy}");
    }
}

#[test]
fn without_a_clock_the_score_stops_at_0_and_the_run_goes_on() {
    let mut machine = Machine::new(&compile(&level("|5^60,560!11^300,564,200,564")));
    machine.disable_clock();
    let mut fork = machine.clone();
    fork.play(&[Keys::NONE; 4000]);
    assert_eq!((fork.outcome(), fork.ticks(), fork.score()), (Outcome::Running, 4000, 0));
    fork.play(&[Keys::RIGHT; 200]);
    assert_eq!((fork.outcome(), fork.score()), (Outcome::Won, 0));
}

#[test]
fn an_inspector_sees_hitboxes_and_lines_of_sight() {
    let data = "10.23|5^60,566!12^500,300!11^300,100,200,100!3^156,564!3^396,564";
    let (machine, _) = platform(data, Keys::NONE, 1);
    let boxes = view(&machine).hitboxes();
    let mut boxes: Vec<_> =
        boxes.map(|each| (each.entity, each.centre.x, each.is_deadly)).collect();
    boxes.sort_by_key(|&(entity, ..)| entity);
    assert_eq!(boxes, [(1, 500.0, true), (2, 200.0, false)]);
    let lines = view(&machine).lines_of_sight();
    let lines: Vec<_> = lines.map(|line| (line.is_clear, line.to.x.round())).collect();
    assert_eq!(lines, [(true, 70.0), (false, 264.0)]);
}
