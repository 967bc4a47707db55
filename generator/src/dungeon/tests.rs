use std::collections::BTreeSet;

use mapc_solver::{Verdict, review};

use super::*;
use crate::{Game, Generated, Series};

fn levels(difficulty: u8, count: u32) -> impl Iterator<Item = Generated> {
    let series = Series::new(Game::Dungeon, Some(difficulty), 0).unwrap();
    (0..count).map(move |index| series.generate(index, &()).unwrap())
}

#[test]
fn every_lock_is_needed_and_only_hard_dungeons_have_dead_ends() {
    for (difficulty, has_dead_ends) in [(1, false), (4, false), (9, true)] {
        for level in levels(difficulty, Theme::COUNT as u32) {
            let text = &*level.source;
            assert!((level.difficulty - f64::from(difficulty)).abs() < 1.0, "{text}");
            let build = mapc::compile(&[mapc::Source::new("dungeon", text)], &Default::default());
            let review = review(&build.level(0).unwrap(), 1_000_000, 0, &()).unwrap();
            let locks = text.split("\n\n").find(|part| part.starts_with("# The locks")).unwrap();
            let needed =
                review.keys.iter().filter(|key| matches!(key.without, Verdict::Impossible(_)));
            assert!(needed.count() >= locks.lines().count() - 1, "{text}");
            assert_eq!(!review.dangers.is_empty(), has_dead_ends, "{text}");
        }
    }
}

#[test]
fn the_original_can_read_every_riddle_and_walk_to_every_room() {
    for Generated { source, .. } in levels(8, 24) {
        for riddle in source.lines().filter(|line| line.starts_with("<r,")) {
            assert_eq!(riddle.split(',').count(), 8, "{riddle}");
        }
        assert!(source.is_ascii() && !source.contains(",-") && !source.contains('{'), "{source}");
        assert_eq!(source.matches('<').count(), source.matches("\n<").count() + 1, "{source}");
    }
}

#[test]
fn levels_in_a_row_tell_different_stories() {
    let stories =
        levels(3, 24).map(|level| PEOPLE.iter().fold(level.name, |it, who| it.replace(who, "")));
    assert_eq!(BTreeSet::from_iter(stories).len(), 24);
}
