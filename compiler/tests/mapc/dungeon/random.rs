//! Properties of random dungeons, and of random text.

use std::collections::BTreeSet;

use mapc::{Format, Source};
use mapc_testing::dungeon::random::{AWKWARD, commands, dungeon, plain_dungeon, search};
use mapc_testing::dungeon::{load, play, type_line, view};
use mapc_testing::{assert_decompiles, build, compile, compile_with, seeded};
use mapc_vm::Machine;
use mapc_vm::dungeon::{Language, Room};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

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
            file = mapc::save_dungeon(&file, &state, &[], Language::French).unwrap();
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
        let saved = mapc::save_dungeon(text.as_bytes(), &state, &[], Language::English).unwrap();
        prop_assert_eq!(view(&Machine::new(&load(&saved))).state(), state);
    }
}
