use std::collections::BTreeMap;

use mapc_replay::Tape;
use mapc_testing::platform::view;
use mapc_testing::{build_file, compile, corpus, inputs, seeded, table};
use mapc_vm::platform::{Cause, Cell, Keys, Phase};
use mapc_vm::{Input, Outcome};
use proptest::prelude::*;

use super::ragdoll::BONES;
use super::*;
use crate::games::platform::images::Images;
use crate::games::{Context, Marks};
use crate::run::RunView;

const MINE: &str = "12^400,570!5^396,540";
const WIN: &str = "11^396,500,396,500!5^396,480";

/// An empty map, with objects and any further slots.
fn level(slots: &str) -> Machine {
    Machine::new(&compile(&format!("$###{}|{slots}#", "0".repeat(713))))
}

/// The end that comes with no keys.
fn ended(slots: &str) -> Machine {
    let mut machine = level(slots);
    machine.play(&[Keys::NONE; 3600]);
    machine
}

fn aftermath(end: &Machine) -> Aftermath {
    Aftermath::new(end, view(end), &Looks::new(end.program().scene(), &mut Images::default()))
}

fn joints(pose: &Pose) -> Vec<Vec2> {
    let place =
        |(x, y): Point| Vec2 { x: (pose.centre.0 + x).into(), y: (pose.centre.1 + y).into() };
    pose.skeleton.joints.map(place).into()
}

fn centres(end: &Machine) -> Vec<Point> {
    aftermath(end).poses.iter().map(|pose| pose.centre).collect()
}

#[track_caller]
fn assert_sound(end: &Machine, name: &str) -> Aftermath {
    let aftermath = aftermath(end);
    for (tick, pose) in aftermath.poses.iter().enumerate() {
        let joints = joints(pose);
        for joint in &joints {
            let is_free = Cell::at(*joint).is_some() && !view(end).is_solid(*joint);
            assert!(is_free, "{name}: a joint is at {joint:?} in tick {tick}");
        }
        for (one, other, length) in BONES {
            let stretch = (joints[one] - joints[other]).length() - f64::from(length);
            // A limb that catches on a corner at speed is long for a moment.
            assert!(stretch < 6.0, "{name}: a bone is {stretch} too long in tick {tick}");
        }
    }
    aftermath
}

#[test]
fn in_real_deaths_of_every_cause_the_doll_stays_whole_and_out_of_the_tiles() {
    let Some(folder) = corpus("n") else { return };
    let (build, runs) = (build_file(&folder.join("levels.txt")), table(&folder.join("runs.tsv")));
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for run in runs.iter().filter(|run| !run["cause"].is_empty()) {
        by_cause.entry(&run["cause"]).or_default().push(run);
    }
    assert_eq!(by_cause.len(), 11);
    let mut lengths = Vec::new();
    for run in by_cause.values().flat_map(|runs| runs.iter().take(12)) {
        let mut end = Machine::new(&build.level(run["level"].parse().unwrap()).unwrap());
        end.play(&inputs(&run["demo"], &end));
        lengths.push(assert_sound(&end, &run["id"]).ticks);
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() * 9 / 10] < *TICKS.end(), "most come to rest: {lengths:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn so_it_does_among_any_tiles_and_mines(
        tiles in prop::collection::vec(prop_oneof![2 => Just(b'0'), 1 => b'1'..=b'Q'], 713),
        mines in prop::collection::vec((-90..90, -90..90), 1..30),
        (column, row) in (0..31, 0..23),
    ) {
        let mut tiles = tiles;
        tiles[column as usize * 23 + row as usize] = b'0';
        let (x, y) = (36 + 24 * column, 36 + 24 * row);
        let mines = mines.iter().map(|(across, down)| format!("!12^{},{}", x + across, y + down));
        let objects = format!("5^{x},{y}!12^{},{}{}", x + 3, y + 5, String::from_iter(mines));
        let text = format!("$###{}|{objects}#", String::from_utf8(tiles).unwrap());
        let mut end = Machine::new(&compile(&text));
        end.tick(Keys::NONE);
        prop_assert_eq!(view(&end).cause(), Some(Cause::Mine));
        assert_sound(&end, "among tiles");
    }
}

#[test]
fn a_blast_or_a_shot_throws_the_body_away_from_where_it_came_from() {
    for (weapon, y) in [("12", 570), ("10", 540), ("3", 540)] {
        for side in [-1, 1] {
            let distance = if weapon == "12" { 6 } else { 150 };
            let end = ended(&format!("{weapon}^{},{y}!5^396,566", 396 + side * distance));
            let &(x, y) = centres(&end).last().unwrap();
            assert!((396.0 - x) * side as f32 > 40.0, "object {weapon} left it at {x}");
            assert!(y > 570.0, "it lies on the floor");
        }
    }
}

#[test]
fn a_mine_that_the_body_touches_goes_off_and_throws_it_again() {
    let alone = centres(&ended(MINE));
    let (x, y) = alone[20];
    let end = ended(&format!("12^{},{}!12^700,100!{MINE}", x.round(), y.round()));
    let chain = aftermath(&end);
    let gone = [0, 1, 2].map(|mine| chain.effects.touched_after(mine));
    assert!(matches!(gone, [Some(10..=21), None, Some(0)]), "{gone:?}");
    assert_eq!(centres(&end)[..10], alone[..10]);
    assert_ne!(centres(&end)[25], alone[25]);
}

#[test]
fn a_one_way_platform_and_a_closed_door_hold_the_body() {
    let floors = [
        String::from_iter((10..23).map(|column| format!("7^{},324,3!", 12 + 24 * column))),
        String::from_iter((10..23).map(|column| format!("9^36,36,1,0,{column},12,1,0,0!"))),
    ];
    for floor in floors {
        let end = ended(&format!("{floor}5^396,40"));
        assert_eq!(view(&end).cause(), Some(Cause::Fall));
        let &(_, y) = centres(&end).last().unwrap();
        assert!((305.0..312.0).contains(&y), "{y}");
    }
}

#[test]
fn a_winner_lands_and_raises_its_arms() {
    let aftermath = aftermath(&ended(WIN));
    let joints = joints(aftermath.poses.last().unwrap());
    let [head, hand, foot] = [0, 6, 10].map(|joint| joints[joint].y);
    assert!(hand < head && (574.0..576.5).contains(&foot), "{joints:?}");
}

#[test]
fn drones_go_on_their_way_and_the_run_stays_as_it_ended() {
    let end = ended(&format!("6^36,36,2,0,0,0!{MINE}"));
    let (aftermath, mut world) = (aftermath(&end), World::new(view(&end)));
    let still = Moment::new(&crate::games::Frame::still(&end)).unwrap();
    let moment = aftermath.moment(still, TICK * 20, &mut world);
    let objects: Vec<_> = moment.objects().collect();
    assert!(objects[0].position.x > view(&end).object(0).unwrap().position.x + 15.0);
    assert_eq!((objects[1].phase, view(&end).phase(1)), (Phase::Gone, Some(Phase::Idle)));
}

/// A run to the right, which has not begun.
fn run(slots: &str) -> RunView {
    let fresh = level(slots);
    let mut tape = Tape::new(fresh.program().rules());
    (0..400).for_each(|_| tape.push(Input::Platform(Keys::RIGHT)));
    RunView::new(fresh, Context::default(), tape)
}

fn picture(run: &mut RunView, fraction: f32, since_end: Duration) -> Vec<u8> {
    let mut canvas = Canvas::new(396, 300);
    run.draw(&mut canvas, (fraction, since_end), Marks { is_bare: true, ..Marks::default() }, None);
    canvas.rgba().into()
}

#[test]
fn a_picture_depends_only_on_its_tick_and_its_time() {
    let slots = "10^300,400!6^36,36,2,0,0,0!0^250,566!0^330,566!12^360,570!12^420,500!5^60,566";
    let (mut played, time) = (run(slots), Duration::from_millis(613));
    while played.machine().outcome() == Outcome::Running {
        played.step();
        if played.position().is_multiple_of(20) {
            let mut sought = run(slots);
            sought.seek(400);
            sought.seek(played.position());
            assert!(
                picture(&mut sought, 0.5, Duration::ZERO)
                    == picture(&mut played, 0.5, Duration::ZERO)
            );
        }
    }
    assert!(played.position() > 64);
    let still = picture(&mut played, 1.0, Duration::ZERO);
    let mut sought = run(slots);
    sought.seek(400);
    let wanted = picture(&mut sought, 1.0, time);
    assert!(wanted != still);
    for rate in [30, 144] {
        // Only the last few of the frames on the way, since each takes its time to draw.
        let frames = (1..6).rev().map(|frames| time - Duration::from_secs(frames) / rate);
        frames.for_each(|earlier| assert!(picture(&mut played, 1.0, earlier) != wanted));
        assert!(
            picture(&mut played, 1.0, time) == wanted && picture(&mut played, 1.0, time) == wanted
        );
    }
    assert!(picture(&mut played, 1.0, Duration::ZERO) == still);

    // Another end on the same game leaves nothing of the first.
    let mut other = run(slots);
    for run in [&mut played, &mut other] {
        run.seek(10);
        while run.machine().outcome() == Outcome::Running {
            run.play(Input::None);
        }
    }
    assert!(picture(&mut played, 1.0, time) == picture(&mut other, 1.0, time));
}

#[test]
fn a_hidden_ninja_leaves_no_body_and_a_large_one_a_large_body() {
    let ink = |mods: &str| {
        let mut run = run(&format!("5^396,40||||{mods}"));
        run.seek(400);
        let length = run.game.aftermath(run.machine());
        picture(&mut run, 1.0, length).chunks(4).filter(|pixel| pixel[1] < 80).count()
    };
    assert_eq!([ink("8,_alpha,0"), ink("8,_xscale,0")], [0, 0]);
    assert!(ink("") > 5 && ink("8,_xscale,60;8,_yscale,60") > 3 * ink(""));
}

#[test]
fn any_ninja_or_none_has_an_aftermath_of_bounded_length() {
    let mods = ["r,0.01", "r,900", "normGrav,0", "normGrav,-1000", "_xscale,1e9", "g,1000"];
    let modded = mods.map(|change| format!("{MINE}||||8,{change}"));
    for slots in modded.iter().map(String::as_str).chain(["", "5^NaN,NaN", "5^-50,-50"]) {
        let mut run = run(slots);
        run.seek(4000);
        let length = run.game.aftermath(run.machine());
        assert!((TICK * 40..=TICK * 320).contains(&length), "{slots}");
        picture(&mut run, 1.0, length / 2);
        picture(&mut run, 1.0, Duration::MAX);
    }
}
