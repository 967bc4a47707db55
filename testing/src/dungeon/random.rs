//! Random dungeons, and a search of all that can happen in one.

use std::collections::HashSet;

use mapc_vm::dungeon::Verb;
use mapc_vm::{Input, Machine};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::view;

const NAMES: &[&str] = &["key", "Key", "gem", "rope"];

/// Names that are hard to write back.
pub const AWKWARD: &[&str] = &["\"a", "b\"", "<end", "# 1 ]", "É", "é", "7"];

/// A dungeon of up to nine rooms, with one-way doors, and with keys that may be missing.
pub fn dungeon(names: &'static [&'static str]) -> impl Strategy<Value = String> {
    let room = || (-1..2, 0..3).prop_map(|(x, y)| format!("{x},{y}"));
    let door = (-1..2, 0..3, 0..4usize, select(names), 0..3, 0..3);
    let goal = proptest::option::of((room(), proptest::option::of(select(names))));
    (vec(door, 0..22), vec((room(), select(names)), 0..5), vec(select(names), 0..2), goal).prop_map(
        |(doors, items, backpack, goal)| {
            let (mut text, mut list) = (String::new(), String::new());
            for (x, y, way, key, lock, back) in doors {
                let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][way];
                if !(-1..2).contains(&(x + dx)) || !(0..3).contains(&(y + dy)) {
                    continue;
                }
                list += &format!(",{x},{y},{way},{}", lock / 2);
                if back > 0 {
                    list += &format!(",{},{},{},0", x + dx, y + dy, (way + 2) % 4);
                }
                if lock > 0 {
                    text += &format!("<r,{x},{y},{way},{key},\"open\",shut,click>\n");
                }
            }
            text.extend(goal.map(|(room, item)| format!("<w,{room},{}>\n", item.unwrap_or(""))));
            let items: String = items
                .iter()
                .map(|(room, name)| format!(",\"{}\",{name}", room.replace(',', "\",\"")))
                .collect();
            let backpack: String = backpack.iter().map(|name| format!(",{name},\"\"")).collect();
            format!("{text}<l,0,1>\n<u{items}>\n<d{list}>\n<i{backpack}>\n<end>\n")
        },
    )
}

/// The same, with everyday names.
pub fn plain_dungeon() -> impl Strategy<Value = String> {
    dungeon(NAMES)
}

/// Lines that a player might type about items with these names.
pub fn commands(names: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    let verb = select(&["f", "f", "f", "r", "l", "p", "p", "d", "u", "u"][..]);
    vec((verb, select(names)).prop_map(|(verb, name)| format!("{verb} {name}")), 0..60)
}

/// Calls `visit` on every state that the machine's legal inputs reach. `mark` adds to a state what
/// the path to it has gathered. Dropping is left out: it never opens anything, and there would be
/// too many states.
pub fn search<M: Clone + Eq + std::hash::Hash>(
    start: Machine,
    first: M,
    mut visit: impl FnMut(&Machine, &M) -> M,
) {
    let (mut seen, mut open, mut inputs) = (HashSet::new(), vec![(start, first)], Vec::new());
    while let Some((machine, mark)) = open.pop() {
        let mark = visit(&machine, &mark);
        if !seen.insert((machine.state_key(), mark.clone())) {
            continue;
        }
        machine.legal_inputs(&mut inputs);
        for &input in &inputs {
            let Input::Dungeon(command) = input else { panic!("{input:?}") };
            let line = view(&machine).spell(command).unwrap();
            assert_eq!(view(&machine).command(&line), Some(command));
            if line.split(' ').next() != Verb::Drop.letter() {
                let mut next = machine.clone();
                next.tick(input);
                open.push((next, mark.clone()));
            }
        }
    }
}
