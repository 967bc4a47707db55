//! What holds of every design, won or not.

use std::collections::BTreeSet;

use mapc_vm::cave::SIDE;
use mapc_vm::{Input, Machine, View};

use super::*;
use crate::names::Serial;

fn designs() -> impl Iterator<Item = (String, Machine)> {
    (0..160).map(|seed: u32| {
        let (random, difficulty) = (Random::new(&[seed.into()]), 1 + seed as i32 % 10);
        let (pressure, serial) = (3 * difficulty - 1, Serial(seed.into()));
        let text =
            candidate(Brief { random, difficulty, pressure, serial, style: seed / 10 }).source;
        let mut options = mapc::Options::default();
        options.optimise = false;
        let build = mapc::compile(&[mapc::Source::new("cave", &*text)], &options);
        (text, Machine::new(&build.level(0).unwrap()))
    })
}

fn tiles(machine: &Machine) -> [CaveTile; SIDE * SIDE] {
    let View::Cave(cave) = machine.view() else { panic!() };
    cave.tiles()
}

#[test]
fn designs_start_at_rest_and_use_all_that_caves_have() {
    let mut seen = BTreeSet::new();
    for (text, mut machine) in designs() {
        let still = |tile| if is_monster(tile) { Empty } else { tile };
        let before = tiles(&machine);
        machine.tick(Input::None);
        assert!(tiles(&machine).map(still) == before.map(still), "{text}");
        seen.extend(before.map(CaveTile::name));
    }
    assert_eq!(
        Vec::from_iter(CaveTile::ALL.iter().filter(|it| !seen.contains(it.name()))),
        [&Explosion]
    );
}

/// The search drops a design that has a warning, so a faulty motif would go missing unseen.
#[test]
fn few_designs_have_a_warning() {
    let warns = |(text, _): &(String, Machine)| {
        mapc::compile(&[mapc::Source::new("cave", &**text)], &Default::default()).warnings > 0
    };
    let count = designs().step_by(3).filter(warns).count();
    assert!(count <= 5, "{count} of 54");
}

#[test]
fn the_text_is_short_and_in_the_form_that_the_original_reads() {
    for (text, _) in designs() {
        assert!(text.is_ascii() && text.lines().count() < 250, "{text}");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            assert!(line.ends_with(';') && line.trim() == line && !line.contains('#'), "{line}");
        }
    }
}

/// Whether the player can get to a tile with some keys, if all but steel and doors can be got past.
fn reaches(tiles: &[CaveTile], wanted: CaveTile, keys: &[CaveTile]) -> bool {
    let is_shut = |tile| LOCKS.iter().any(|(key, door)| *door == tile && !keys.contains(key));
    let mut pending = Vec::from_iter(tiles.iter().position(|&tile| tile == Player));
    let mut seen = BTreeSet::new();
    while let Some(cell) = pending.pop() {
        if tiles[cell] != Steel && !is_shut(tiles[cell]) && seen.insert(cell) {
            pending.extend([cell - SIDE, cell - 1, cell + 1, cell + SIDE]);
        }
    }
    seen.iter().any(|&cell| tiles[cell] == wanted)
}

#[test]
fn every_key_comes_before_its_door_and_is_needed() {
    let mut locks = 0;
    for (text, machine) in designs() {
        let tiles = tiles(&machine);
        let wins_without = |left: Option<CaveTile>| {
            let mut held = Vec::new();
            for _ in LOCKS {
                let keys = LOCKS.iter().map(|lock| lock.0).filter(|&key| Some(key) != left);
                held = Vec::from_iter(keys.filter(|&key| reaches(&tiles, key, &held)));
            }
            reaches(&tiles, Exit, &held)
        };
        assert!(wins_without(None), "{text}");
        for (key, _) in LOCKS.into_iter().filter(|(key, _)| tiles.contains(key)) {
            assert!(!wins_without(Some(key)), "{key:?} of {text}");
            locks += 1;
        }
    }
    assert!(locks > 100);
}
