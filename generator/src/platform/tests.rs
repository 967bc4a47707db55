//! What holds of every design, won or not.

use std::collections::BTreeSet;

use mapc_vm::{Machine, View};

use super::geometry::{Cell, Rect, Side};
use super::object::Kind;
use super::outline::{Cut, Outline};
use super::terrain::Terrain;
use super::tile::Tile;
use super::*;
use crate::names::Serial;
use crate::random::Random;

fn brief(seed: u32, pressure: i32) -> Brief {
    let (random, difficulty) = (Random::new(&[seed.into()]), 1 + seed as i32 % 10);
    Brief { random, difficulty, pressure, serial: Serial(seed.into()), style: seed }
}

fn level(seed: u32, pressure: i32) -> Option<Level> {
    design(&ARCHITECTURES[seed as usize % ARCHITECTURES.len()], &mut brief(seed, pressure))
}

#[test]
fn designs_compile_cleanly_keep_out_of_the_rock_and_use_all_that_n_has() {
    let (mut tiles, mut codes, mut styles) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (seed, level) in (0..136).filter_map(|seed| Some((seed, level(seed, 12)?))) {
        let text = level.text();
        let build = mapc::compile(&[mapc::Source::new("n", &*text)], &Default::default());
        assert_eq!((build.errors, build.warnings), (0, 0), "{text}");
        let machine = Machine::new(&build.level(0).unwrap());
        let View::Platform(platform) = machine.view() else { panic!() };
        for object in &level.objects {
            let at = mapc_vm::platform::Vec2 { x: object.at.x.into(), y: object.at.y.into() };
            assert!(!platform.is_solid(at), "{object:?} of {text}");
            codes.extend(object.text().map(|text| text.split('^').next().unwrap().to_owned()));
        }
        tiles.extend(level.terrain.text().chars());
        styles.insert(seed as usize % ARCHITECTURES.len());
    }
    assert_eq!((tiles.len(), codes.len(), styles.len()), (34, 13, ARCHITECTURES.len()));
}

#[test]
fn pressure_only_adds_hazards() {
    let mut harder = 0;
    for (low, high) in (0..20).filter_map(|seed| level(seed, 4).zip(level(seed, 20))) {
        assert_eq!(low.terrain.text(), high.terrain.text());
        let added = high.objects.strip_prefix(&low.objects[..]).unwrap();
        assert!(added.iter().all(|object| object.kind.is_deadly()));
        harder += usize::from(!added.is_empty());
    }
    assert!(harder >= 8, "{harder}");
}

#[test]
fn no_locked_door_has_a_way_round_it() {
    let mut doors = 0;
    for seed in 0..56 {
        let mut random = Random::new(&[seed]);
        let mut level =
            ARCHITECTURES[seed as usize % ARCHITECTURES.len()].build(false, &mut random);
        let Some(route) = Route::lay(&mut level, 5, &mut random) else { continue };
        let exit = level.objects.iter().find(|it| matches!(it.kind, Kind::Exit(_))).unwrap();
        for &gate in &route.locked {
            let reach = reach::Reach::new(&level, route.start, reach::Skill::EXPERT, &[gate]);
            assert_eq!(reach.steps(exit.at.cell()), None);
            doors += 1;
        }
    }
    assert!(doors > 10);
}

#[test]
fn an_outline_is_drawn_in_matching_slopes() {
    let mut terrain = Terrain::solid();
    terrain.carve(Outline::cut(Rect::new(1, 1, 7, 4), Cut::Round(3), Cut::Bevel(1)));
    let row = |y| String::from_iter((1..8).map(|x| terrain.at(Cell::new(x, y)).symbol()));
    assert_eq!([1, 2, 3, 4].map(row), ["1EA0@D1", "M00000L", "I00000H", "2000003"]);
}

#[test]
fn tiles_seal_the_sides_that_they_do_in_n() {
    for (symbols, sides) in [("26:BJ", "DL"), (">N", "D"), ("FQ", "L"), ("48<DL", "RU"), ("0", "")]
    {
        for tile in symbols.chars().map(Tile::from_symbol) {
            let sealed = Side::ALL.into_iter().zip("RDLU".chars()).filter(|it| tile.seals(it.0));
            assert_eq!(String::from_iter(sealed.map(|it| it.1)), sides, "{}", tile.symbol());
        }
    }
}

#[test]
fn no_two_architectures_share_a_noun() {
    let nouns = BTreeSet::from_iter(ARCHITECTURES.iter().flat_map(|it| it.nouns.split(' ')));
    assert_eq!(nouns.len(), 8 * ARCHITECTURES.len());
}
