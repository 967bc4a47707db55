//! The base game: tiles, objects and their states, the ninja, and the clock.

use mapc_testing::compile;
use mapc_testing::platform::view;
use mapc_vm::platform::{Cause, Keys, Mode, Phase, Vec2};
use mapc_vm::{Machine, Outcome};

use super::{EMPTY, SPOT, Shot, WIDTH, assert_distinct, draw, idled, play_until, shot};

/// A ninja on the floor below [`SPOT`].
const NINJA: &str = "5^396,566";

fn map(tiles: impl Iterator<Item = char>) -> Machine {
    Machine::new(&compile(&format!("$###{}|#", String::from_iter(tiles.take(713)))))
}

/// The first object's phase, with the ninja idle.
fn in_phase(object: &str, phase: Phase) -> Machine {
    let mut machine = idled(&format!("{object}!{NINJA}"), 0);
    play_until(&mut machine, Keys::NONE, |machine| view(machine).phase(0) == Some(phase));
    machine
}

fn ninja_patch(machine: &Machine) -> Vec<[u8; 3]> {
    let Vec2 { x, y } = view(machine).ninja().unwrap().position;
    let (shot, place) = (Shot::of(machine), (x.round() as i32, y.round() as i32));
    let pixels = shot.around(place, 14).into_iter().zip(EMPTY.around(place, 14));
    // Without the floor and the wall, which would tell the patches apart by themselves.
    pixels.map(|(pixel, empty)| if pixel == empty { [255; 3] } else { pixel }).collect()
}

#[test]
fn every_tile_is_drawn_where_it_is_solid() {
    let machine = map(('0'..='Q').cycle());
    let (shot, platform) = (Shot::of(&machine), view(&machine));
    let mut checked = 0;
    // A cell's outermost pixels are left out, since a tile may end there in a sliver.
    let inner = |end: i32| (24..end).filter(|n| (1..23).contains(&(n % 24)));
    for (x, y) in inner(72).flat_map(|x| inner(576).map(move |y| (x, y))) {
        let corners = [(-0.3, -0.3), (1.3, -0.3), (-0.3, 1.3), (1.3, 1.3)].map(|(across, down)| {
            platform.is_solid(Vec2 { x: f64::from(x) + across, y: f64::from(y) + down })
        });
        if corners == [corners[0]; 4] {
            assert_eq!(shot.at((x, y))[0] < 180, corners[0], "at {x}, {y}");
            checked += 1;
        }
    }
    assert!(checked > 20_000);
}

#[test]
fn an_odd_tile_is_drawn_as_a_left_half() {
    let [odd, half] = ['R', 'Q'].map(|tile| Shot::of(&map([tile].into_iter().chain(['0'; 712]))));
    assert_eq!(odd.change_from(&half), None);
}

#[test]
fn tiles_meet_without_seams_at_any_scale() {
    for (width, height) in [(1003, 760), (331, 251)] {
        let pixels = draw(&map(std::iter::repeat('1')), width, height);
        let rows = pixels.chunks(width as usize).skip(40).take(height as usize - 80);
        let mut inner = rows.flat_map(|row| &row[2..row.len() - 2]);
        let first = inner.next().unwrap();
        assert!(inner.all(|pixel| pixel == first), "at a width of {width}");
    }
}

#[test]
fn every_kind_can_be_told_from_every_other() {
    let objects = [
        "",
        "0^396,300",
        "1^396,300",
        "2^396,300,0,-1",
        "2^396,300,1,0",
        "3^396,300",
        "5^396,300",
        "6^396,300,2,0,0,0",
        "6^396,300,2,0,0,2",
        "6^396,300,2,1,0,0",
        "6^396,300,2,0,1,0",
        "6^396,300,2,0,2,0",
        "7^396,300,3",
        "7^396,300,0",
        "8^396,300,1",
        "8^396,300,2",
        "9^396,300,0,0,16,12,0,0,0",
        "9^396,300,0,0,3,3,1,0,0",
        "9^396,300,0,1,3,3,0,0,0",
        "9^60,60,0,0,16,12,1,0,0",
        "10^396,300",
        "11^396,300,60,60",
        "11^60,60,396,300",
        "12^396,300",
    ];
    assert_distinct(&objects.map(|object| (object, shot(object).around(SPOT, 18))), 8);
}

#[test]
fn a_guard_lies_against_its_surface() {
    let guards =
        [("4^396,570,1", (396, 570)), ("4^396,36^1", (396, 30)), ("4^36,300^2", (30, 300))];
    assert_distinct(&guards.map(|(guard, place)| (guard, shot(guard).around(place, 6))), 20);
}

#[test]
fn gold_goes_when_it_is_collected() {
    let slots = format!("0^408,566!{NINJA}");
    assert!(shot(&slots).marks((409, 566), 2));
    assert!(!Shot::of(&idled(&slots, 1)).marks((409, 566), 2));
}

#[test]
fn switches_open_and_shut_what_they_work() {
    let barrier = (SPOT.0 + 12, SPOT.1);
    for (door, is_shut_at_first) in [("0,16,12,1", true), ("1,16,12,0", false)] {
        let slots = format!("9^406,566,0,{door},0,0!{NINJA}");
        let (before, after) = (shot(&slots), Shot::of(&idled(&slots, 1)));
        assert_eq!(before.marks(barrier, 12), is_shut_at_first);
        assert_eq!(after.marks(barrier, 12), !is_shut_at_first);
        assert_ne!(before.at((408, 566)), after.at((408, 566)));
    }
    let slots = format!("11^396,300,406,566!{NINJA}");
    assert_distinct(
        &[0, 1].map(|ticks| (ticks, Shot::of(&idled(&slots, ticks)).around(SPOT, 12))),
        200,
    );
}

#[test]
fn what_is_nowhere_is_not_drawn() {
    assert_eq!(
        shot("0^NaN,300!12^396,NaN!11^NaN,NaN,NaN,NaN!9^NaN,NaN,0,0,16.5,12,1,0,0").bounds(),
        None
    );
}

#[test]
fn ninjas_that_are_not_played_stand_by() {
    let (with, without) =
        (Shot::of(&idled("5^396,300!5^60,566", 9)), Shot::of(&idled("5^60,566", 9)));
    assert_eq!(with.change_from(&without), shot("5^396,300").bounds());
}

#[test]
fn the_ninja_shows_against_black() {
    let night = shot("1^396,300!5^396,300||||4,xw,50;4,yw,50;4,_color,0.0.0.0.0.0.100.0");
    assert!(night.around(SPOT, 12).iter().filter(|[_, green, _]| *green > 80).count() > 25);
}

#[test]
fn a_laser_is_thin_while_it_charges_and_thick_while_it_burns() {
    let width = |phase| {
        let shot = Shot::of(&in_phase("6^396,300,NaN,0,1,0", phase));
        (380..412).filter(|&x| shot.at((x, 420)) != EMPTY.at((x, 420))).count()
    };
    assert_eq!(width(Phase::Moving), 0);
    assert!((1..=2).contains(&width(Phase::Prefire)));
    assert!(width(Phase::Firing) >= 5);
}

#[test]
fn bullets_crosshairs_and_rockets_show() {
    let midway = (396, 430);
    let mut chaingun = in_phase("6^396,300,NaN,0,2,0", Phase::Firing);
    assert!(!Shot::of(&chaingun).marks(midway, 40));
    play_until(&mut chaingun, Keys::NONE, |m| view(m).object(0).unwrap().target.is_some());
    assert!(Shot::of(&chaingun).marks(midway, 40));

    for (object, phase) in [("3^396,300", Phase::Aiming), ("10^396,300", Phase::Flying)] {
        let mut machine = in_phase(object, phase);
        assert!(!Shot::of(&machine).marks(midway, 12));
        let is_midway = |m: &Machine| view(m).object(0).unwrap().target.unwrap().y > 428.0;
        play_until(&mut machine, Keys::NONE, is_midway);
        assert!(Shot::of(&machine).marks(midway, 12), "{object}");
    }
    assert!(!Shot::of(&in_phase("3^396,300", Phase::Prefire)).marks(midway, 3));
    assert!(Shot::of(&in_phase("3^396,300", Phase::Postfire)).marks(midway, 3));
}

#[test]
fn each_mode_of_the_ninja_has_its_pose() {
    let mut machine = idled("5^620,566", 5);
    let ninja = |machine: &Machine| view(machine).ninja().unwrap();
    let steps = [
        (Mode::Standing, Keys::NONE, 0),
        (Mode::Running, Keys::RIGHT, 20),
        (Mode::Skidding, Keys::NONE, 1),
        (Mode::Jumping, Keys::JUMP, 3),
        (Mode::Falling, Keys::NONE, 18),
        (Mode::WallSliding, Keys::RIGHT, 0),
    ];
    let poses = steps.map(|(mode, keys, ticks)| {
        if mode == Mode::WallSliding {
            machine = idled("5^750,200", 0);
        }
        let end = machine.ticks() + ticks;
        play_until(&mut machine, keys, |m| m.ticks() >= end && ninja(m).mode == mode);
        (mode, ninja_patch(&machine))
    });
    assert_distinct(&poses, 30);
}

#[test]
fn endings_can_be_told_apart() {
    let endings = [
        ("11^396,564,396,564!5^396,566", None),
        ("12^396,570!5^396,540", Some(Cause::Mine)),
        ("6^396,564,NaN,0,0,0!5^396,500", Some(Cause::Zap)),
        ("6^396,300,NaN,0,1,0!5^396,566", Some(Cause::Laser)),
        ("3^396,300!5^396,566", Some(Cause::Gauss)),
        ("5^396,40", Some(Cause::Fall)),
        ("6^396,540,2,0,121,0^^^396.600!5^396,566", Some(Cause::Squish)),
        ("5^396,566", Some(Cause::Timeout)),
    ];
    let patches = endings.map(|(slots, cause)| {
        let mut machine = idled(slots, 0);
        play_until(&mut machine, Keys::NONE, |machine| machine.outcome() != Outcome::Running);
        assert_eq!(view(&machine).cause(), cause, "{slots}");
        (cause, ninja_patch(&machine))
    });
    assert_distinct(&patches, 40);
}

#[test]
fn the_bar_follows_the_clock() {
    let bar = |machine: &Machine| {
        let shot = Shot::of(machine);
        (110..WIDTH - 80).filter(|&x| shot.at((x, 12))[0] > 200).count()
    };
    let (start, later) = (bar(&idled(NINJA, 0)), bar(&idled(NINJA, 1800)));
    let richer = bar(&idled(&format!("{}{NINJA}", "0^396,566!".repeat(20)), 1));
    assert!(0 < later && later < start && start < richer, "{later}, {start}, {richer}");
}

#[test]
fn the_name_and_the_author_are_shown() {
    let titles = ["#", "Climb#", "Descent#", "Climb#mapc"].map(|title| {
        let program = compile(&format!("${title}##{}|#", "0".repeat(713)));
        let shot = Shot::of(&Machine::new(&program));
        (title, (24..200).map(|x| shot.at((x, 590))).collect())
    });
    assert_distinct(&titles, 5);
}
