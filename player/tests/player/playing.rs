//! Rewinding, sound, rebound keys and the end of a run.

use std::time::Duration;

use mapc_player::Key::*;
use mapc_player::{Action, App, Canvas, Event, Key, Settings, Sound};
use mapc_vm::Outcome;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

#[test]
fn a_death_is_rewound_and_the_level_is_won() {
    let mut desk = Desk::play(DEADLY_CAVE);
    desk.walk(&[Right, Down]);
    desk.wait(CAVE_TICK, 4);
    assert_eq!(
        (desk.machine().outcome(), desk.machine().cause()),
        (Outcome::Dead, Some("boulder"))
    );

    desk.tap(&[Backspace]);
    desk.wait(CAVE_TICK, 9);
    assert_eq!(desk.result(), (Outcome::Running, 0), "it waits for the next key");
    desk.walk(&[Left, Left]);
    assert_eq!((desk.result(), desk.text()), ((Outcome::Won, 2), "LL".into()));
    let record = desk.app.record(0).unwrap();
    assert!(record.clean.is_none() && record.assisted.is_some());
}

#[test]
fn the_end_screen_of_a_cave_names_the_killer() {
    let end_screen = |killer: &str| {
        let mut desk = Desk::replay(&DEADLY_CAVE.replace("boulder", killer), "RD....");
        desk.wait(CAVE_TICK, 8);
        assert_eq!(desk.machine().cause(), Some(killer));
        desk.wait(CAVE_TICK, 8);
        desk.app.caption().unwrap().detail
    };
    assert!(
        end_screen("boulder").contains("boulder") && end_screen("sapphire").contains("sapphire")
    );
}

#[test]
fn a_death_is_left_uncovered_for_a_moment_and_jump_tries_again_at_once() {
    let mut desk = Desk::play(&n_level("a", "", "!12^90,570"));
    desk.app.handle(Event::Down(Right));
    while !desk.app.is_over() {
        desk.app.advance(N_TICK);
    }
    desk.app.handle(Event::Up(Right));
    desk.tap(&[Z]);
    assert!(desk.app.is_over(), "that jump was meant for the run");
    desk.wait(N_TICK, 8);
    assert_eq!(desk.app.caption(), None);
    desk.tap(&[Z]);
    desk.wait(N_TICK, 8);
    assert_eq!(desk.result(), (Outcome::Running, 0));

    desk.run_right();
    let caption = desk.app.caption().unwrap();
    assert!(
        caption.title == "You died" && caption.depth < Some(0.5),
        "above the ninja: {caption:?}"
    );
}

#[test]
fn quitting_in_mid_run_asks_first_and_the_clock_waits() {
    let mut desk = Desk::play(&n_level("a", "", ""));
    desk.tap(&[Space]);
    desk.wait(N_TICK, 4);
    for no in [Escape, Q, Enter] {
        desk.tap(&[Q]);
        desk.wait(N_TICK, 4);
        desk.tap(&[no]);
        desk.wait(N_TICK, 4);
        assert!(desk.app.is_open() && desk.result() == (Outcome::Running, 5));
    }
    desk.tap(&[Q, Y]);
    assert!(!desk.app.is_open());

    let mut unstarted = Desk::play(CAVE);
    unstarted.tap(&[Q]);
    assert!(!unstarted.app.is_open());
}

#[test]
fn a_held_rewind_key_goes_on_backwards() {
    let mut desk = Desk::play(&n_level("a", "", ""));
    desk.tap(&[Space]);
    desk.wait(N_TICK, 199);
    desk.app.handle(Event::Down(Backspace));
    desk.wait(N_TICK, 14);
    assert_eq!(desk.machine().ticks(), 160, "a second at once, and then a pause");
    desk.wait(N_TICK, 20);
    desk.app.handle(Event::Up(Backspace));
    desk.wait(N_TICK, 20);
    assert_eq!(desk.machine().ticks(), 100, "half a second at three times the speed");
}

#[test]
fn quitting_while_rewound_records_all_of_the_run() {
    let mut live = Desk::play(CAVE);
    live.walk(&[Down, Down, Down, Right]);
    let mut replay = Desk::replay(CAVE, "DDDR");
    replay.wait(CAVE_TICK, 3);
    for mut desk in [live, replay] {
        desk.tap(&[Backspace, Q]);
        assert_eq!(desk.machine().ticks(), 0);
        desk.app.close().unwrap();
        assert_eq!(*desk.offers.0.borrow(), ["DDDR\n"]);
    }
}

#[test]
fn each_game_makes_the_sounds_of_its_events() {
    let heard = |source: &str, input: &str| {
        let (mut desk, mut sounds) = (Desk::replay(source, input), Vec::new());
        for _ in 0..200 {
            desk.app.advance(N_TICK);
            sounds.extend(desk.app.take_sounds().into_iter().filter(|&sound| sound != Sound::Step));
        }
        sounds
    };
    assert_eq!(heard(CAVE, "DRURR"), [Sound::Dig, Sound::Coin, Sound::Dig, Sound::Dig, Sound::Win]);
    assert_eq!(heard(DUNGEON, "p lamp\nf"), [Sound::Take, Sound::Win]);
    let n = heard(&n_level("a", "", "!0^90,564"), &rightwards(0));
    assert!(n.ends_with(&[Sound::Coin, Sound::Switch, Sound::Exit, Sound::Win]), "{n:?}");
}

#[test]
fn a_muted_game_and_a_seek_are_silent() {
    let mut desk = Desk::open(Levels::of(&[CAVE]), |options| options.mute = true);
    desk.walk(&[Down]);
    assert_eq!(desk.app.take_sounds(), []);
    desk.tap(&[M, Right]);
    desk.wait(CAVE_TICK, 1);
    assert!(desk.app.take_sounds().contains(&Sound::Coin));
    desk.tap(&[Home, End]);
    assert_eq!(desk.app.take_sounds(), []);
}

#[test]
fn rebound_keys_and_buttons_steer() {
    let settings = Settings::parse("[keys]\nright = 'R'\ndown = 'S'").0;
    let mut desk = Desk::open(Levels::of(&[CAVE]), |options| options.settings = settings);
    desk.walk(&[S, R]);
    desk.tap(&[Right]);
    desk.wait(CAVE_TICK, 1);
    [Event::Press(Action::Up), Event::Release(Action::Up)]
        .into_iter()
        .for_each(|event| desk.app.handle(event));
    desk.wait(CAVE_TICK, 1);
    assert_eq!(desk.text(), "DR.U");
}

#[test]
fn space_and_ctrl_snap_and_two_jump_keys_act_as_one() {
    for key in [Space, LeftCtrl, RightCtrl] {
        let mut desk = Desk::play(CAVE);
        desk.app.handle(Event::Down(key));
        desk.walk(&[Left]);
        assert_eq!(desk.text(), "l");
    }
    let mut desk = Desk::play(&n_level("a", "", ""));
    desk.app.handle(Event::Down(Z));
    desk.tap(&[LeftShift]);
    desk.wait(N_TICK, 2);
    assert_eq!(desk.text(), format!("2:{}", 0x4c), "a fresh jump, and then held");
}

#[test]
fn without_the_clock_time_never_runs_out() {
    for (no_clock, outcome) in [(false, Outcome::Timeout), (true, Outcome::Won)] {
        let levels = Levels::replaying(&n_level("a", "", ""), &rightwards(600));
        let mut desk = Desk::open(levels, |options| options.no_clock = no_clock);
        desk.tap(&[End]);
        assert_eq!(desk.machine().outcome(), outcome);
    }
}

#[test]
fn the_manual_has_every_action_with_its_keys() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/playing.md"));
    let manual = manual.unwrap();
    for &action in Action::ALL {
        let row = manual.lines().find(|line| line.contains(&format!("| `{}` |", action.name())));
        let keys = row.unwrap_or_else(|| panic!("{action:?}")).split('|').nth(1).unwrap();
        let keys = keys.split(", ").map(|name| Key::from_name(name.trim().trim_matches('`')));
        assert_eq!(keys.flatten().collect::<Vec<_>>(), Settings::default().keys(action));
    }
}

fn event() -> impl Strategy<Value = Vec<Event>> {
    let point = || (-20f32..220.0, -20f32..170.0);
    let tap = |&key: &Key| vec![Event::Down(key), Event::Up(key)];
    let bound = Action::ALL.iter().flat_map(|&action| Settings::default().keys(action).to_vec());
    let taps: Vec<_> =
        bound.chain([Tab, Digit2]).filter(|&key| key != Q).map(|key| tap(&key)).collect();
    prop_oneof![
        12 => prop::sample::select(taps),
        1 => Just(vec![Event::Character('f'), Event::Down(Enter), Event::Up(Enter)]),
        1 => (-2..3isize).prop_map(|steps| vec![Event::Scroll(steps)]),
        2 => (point(), point()).prop_map(|(from, to)| {
            vec![Event::PointerDown(from), Event::PointerMove(to), Event::PointerUp(to)]
        }),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// However the user got there, what is on show is what the tape gives when played from its start.
    #[test]
    fn the_machine_on_show_is_always_that_of_the_tape(
        events in prop::collection::vec(event(), 150),
        level in 0..4usize,
        size in (0..200u32, 0..150u32),
    ) {
        let levels = Levels::of(&[DEADLY_CAVE, &n_level("a", "", "!3^300,300"), DUNGEON, &crate::episodes::records(4)]);
        let mut app: App = Desk::open(levels, |options| options.level = Some(level)).app;
        if level == 3 {
            app.play_episode(4);
        }
        let mut canvas = Canvas::new(size.0, size.1);
        for (index, events) in events.into_iter().enumerate() {
            events.into_iter().for_each(|event| app.handle(event));
            app.advance(Duration::from_millis(200));
            if index % 15 == 0 {
                app.draw(&mut canvas);
            }
            let (Some(shown), Some(tape)) = (app.machine(), app.tape()) else { continue };
            let mut plain = app.fresh().unwrap().clone();
            prop_assert!(shown.ticks() as usize <= tape.len());
            (0..shown.ticks() as usize).for_each(|tick| plain.tick(tape.input(tick, &plain)));
            prop_assert_eq!((plain.ticks(), plain.state_key()), (shown.ticks(), shown.state_key()));
        }
    }
}
