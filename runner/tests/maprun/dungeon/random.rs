//! Properties of random dungeons, and of random text.

use std::collections::{BTreeSet, HashSet};

use mapc::{Format, Source};
use mapc_vm::dungeon::{Language, Room, Verb};
use mapc_vm::{Input, Machine};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{load, play, type_line, view};
use crate::support::{assert_decompiles, build, compile, compile_with, seeded};

const NAMES: &[&str] = &["key", "Key", "gem", "rope"];

/// A dungeon of up to nine rooms, with one-way doors, and with keys that may be missing.
pub(super) fn dungeon(names: &'static [&'static str]) -> impl Strategy<Value = String> {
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

pub(super) fn plain_dungeon() -> impl Strategy<Value = String> {
    dungeon(NAMES)
}

pub(super) fn commands(names: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    let verb = select(&["f", "f", "f", "r", "l", "p", "p", "d", "u", "u"][..]);
    vec((verb, select(names)).prop_map(|(verb, name)| format!("{verb} {name}")), 0..60)
}

/// Names that are hard to write back.
pub(super) const AWKWARD: &[&str] = &["\"a", "b\"", "<end", "# 1 ]", "É", "é", "7"];

/// Calls `visit` on every state that the machine's legal inputs reach. `mark` adds to a state what
/// the path to it has gathered. Dropping is left out: it never opens anything, and there would be
/// too many states.
pub(super) fn search<M: Clone + Eq + std::hash::Hash>(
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

/// The rooms that the messages about unreachable rooms and items name.
fn called_unreachable(text: &str) -> BTreeSet<Room> {
    let diagnostics = build(Source::new("test", text), true).diagnostics;
    let messages = diagnostics.iter().filter(|found| found.code.starts_with("unreachable-"));
    let room = |after: &str| {
        let mut numbers = after.split([',', ' ', '.']).map(|number| number.parse().unwrap());
        Room { x: numbers.next().unwrap(), y: numbers.next().unwrap() }
    };
    messages.flat_map(|found| found.message.split("room ").skip(1).map(room)).collect()
}

fn scraps() -> impl Strategy<Value = String> {
    const SCRAPS: &[&str] = &[
        "<",
        ">",
        ">",
        "[",
        "]",
        "【",
        "】",
        ",",
        ",",
        ",",
        "，",
        "\"",
        "“",
        "#",
        " ",
        "\n",
        "\r",
        "\u{2028}",
        "0",
        "1",
        "-",
        "٣",
        "a",
        "\u{301}",
        "\u{200b}",
        "\x1b",
        "{item}",
        "<i,",
        "[i,",
        "<l,0,0>",
        "<u,0,0,",
        "<d,0,0,0,",
        "<r,0,0,0,",
        "[r,0,0,1,a,b,",
        "<m,won,",
        "[c,f,",
        "<w,0,0,",
        "<end>",
        "[end]",
        "<u>",
        "\n#= progress\n",
    ];
    vec(select(SCRAPS), 0..16).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn saving_in_the_source_changes_nothing(
        text in dungeon(AWKWARD),
        sittings in vec(commands(AWKWARD), 1..4),
    ) {
        let mut file = text.clone().into_bytes();
        for commands in &sittings {
            let state = view(&play(&load(&file), commands)).state();
            file = mapc::save_dungeon(&file, &state, Language::French).unwrap();
        }
        let straight = play(&compile_with(&text, false), sittings.concat());
        prop_assert_eq!(view(&Machine::new(&load(&file))).state(), view(&straight).state());
        prop_assert_eq!(mapc::reset_dungeon(&file).unwrap().bytes, text.into_bytes());
        assert_decompiles(&load(&file));
    }

    #[test]
    fn no_search_reaches_what_the_lint_calls_unreachable(text in plain_dungeon()) {
        let (unreachable, mut reached) = (called_unreachable(&text), BTreeSet::new());
        search(Machine::new(&compile(&text)), (), |machine, ()| _ = reached.insert(view(machine).room()));
        prop_assert!(reached.is_disjoint(&unreachable), "{reached:?} and {unreachable:?}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_refused_or_else_plays_saves_and_decompiles(
        parts in vec(scraps(), 1..3),
        line in scraps(),
    ) {
        let text = parts.join(">\n") + ">";
        let sources = [Source::with_format("test", text.as_str(), Some(Format::Dungeon))];
        let built = mapc::compile(&sources, &mapc::Options::default());
        prop_assert!(!built.report(&sources, false).contains('\x1b'));
        prop_assert_eq!(built.pack.is_empty(), built.errors > 0);
        let Ok(program) = built.level(0) else { return Ok(()) };
        assert_decompiles(&program);

        let mut machine = Machine::new(&program);
        for line in [format!("d {line}"), line] {
            type_line(&mut machine, &line);
            let (dungeon, book) = (view(&machine), view(&machine).phrasebook());
            prop_assert!(dungeon.narrate(book, &book.read(&line)).len() >= 3);
        }
        let state = view(&machine).state();
        let saved = mapc::save_dungeon(text.as_bytes(), &state, Language::English).unwrap();
        prop_assert_eq!(view(&Machine::new(&load(&saved))).state(), state);
    }
}
