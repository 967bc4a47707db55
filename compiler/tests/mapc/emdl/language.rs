//! What EMDL draws, and the way back from a compiled cave.

use std::fmt::Write;

use mapc::Source;
use mapc_spec::tile::CaveTile;
use mapc_spec::{Pack, Program};
use mapc_testing::cave::{cave, view};
use mapc_testing::{assert_decompiles, build, bytes, compile, compile_with, seeded};
use mapc_vm::Machine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const PLAYER_AND_EXIT: &str = "put player (1,1); put exit (30,30);\n";

fn grid(program: &Program) -> String {
    view(&Machine::new(program)).grid()
}

#[test]
fn lines_bend_as_in_the_original() {
    for (ends, cells) in [
        ("(2,4)(8,7)", "2,4 3,5 4,5 5,6 6,6 7,7 8,7"),
        ("(2,4)(4,20)", "2,4 3,5 4,6"),
        ("(2,14)(4,5)", "2,14 3,14 4,14"),
        ("(20,4)(8,6)", "20,4 20,5 20,6"),
        // The original draws none of these.
        ("(7,7)(7,7)", "7,7"),
        ("(7,7)(8,8)", "7,7 8,8"),
        ("(7,7)(7,5)", "7,5 7,6 7,7"),
        ("(9,9)(5,7)", "5,7 6,8 7,8 8,9 9,9"),
    ] {
        let grid = grid(&compile(&format!("{PLAYER_AND_EXIT} line wood {ends};")));
        let drawn = grid.match_indices('w').map(|(at, _)| format!("{},{}", at / 32, at % 32));
        assert_eq!(drawn.collect::<Vec<_>>().join(" "), cells, "{ends}");
    }
}

#[test]
fn a_string_closes_only_where_a_statement_may_end() {
    for (statement, name) in [
        ("set name \"The \"Pit\" again\";", "The \"Pit\" again"),
        ("set name \"Oops ;)\" ;", "Oops ;)"),
        ("SET NAME „Höhle #3 (neu)“ # no semicolon", "Höhle #3 (neu)"),
        ("set name \"\";", ""),
        ("set name \"\"\";", "\""),
        ("set name \"a\"; set author \"b\";", "a"),
    ] {
        assert_eq!(compile(&format!("{PLAYER_AND_EXIT}{statement}")).name(), name);
    }
}

#[test]
fn layout_case_and_old_names_change_nothing() {
    let plain = "set maxtime 90;\nput red_key (2,3);\nput tomato_up (4,5);\nput empty (6,7);\n\
                 put sapphire (8,9);\nset minscore 3;\nput emerald (9,9);\n";
    let untidy = "\tSet MaxTime \"90\";; save; PUT Key(002 ,\u{a0}3) # a note\n;put\ntomato\n(\n4,5)\n\
                  write\nput unknown (6,7); put sapphire (8,9); set minscore Auto; view;\n\
                  put emerald (9,9)";
    let bytes = |text| bytes(&compile(&format!("{PLAYER_AND_EXIT}{text}")));
    assert_eq!(bytes(untidy), bytes(plain));
}

#[test]
fn a_very_long_source_draws_what_a_short_one_does() {
    let stripes = "line wood (1,1)(30,30); line brick (1,1)(30,29);\n";
    let [short, long] = [1, 2000].map(|times| stripes.repeat(times) + PLAYER_AND_EXIT);
    assert_eq!(grid(&compile_with(&long, false)), grid(&compile(&short)));
}

#[test]
fn decompiled_source_is_tidy() {
    let picture = "P::::O:: ::eeee:: ::====:: ..:ss::: ..:ss::X";
    let program = cave(picture, "set name \"Den\"; set maxtime 45; set minscore 16;");
    let decompiled = mapc::decompile(&program);
    assert_eq!(decompiled.warnings, []);
    insta::assert_snapshot!(decompiled.text);
}

#[test]
fn a_name_that_the_original_would_misread_is_kept_and_comes_last() {
    let program = cave("P.X", "set name \"Cave (2)\";");
    let decompiled = mapc::decompile(&program);
    assert!(decompiled.text.ends_with("set name \"Cave (2)\";\n"));
    assert_eq!(decompiled.warnings.iter().map(|w| w.code).collect::<Vec<_>>(), ["not-portable"]);
    assert_decompiles(&program);
}

/// A statement, and the cells that it draws.
fn strokes() -> impl Strategy<Value = (CaveTile, String, Vec<(usize, usize)>)> {
    let is_plain = |tile: &CaveTile| !matches!(tile, CaveTile::Player | CaveTile::Exit);
    let tiles = select(CaveTile::ALL.iter().copied().filter(is_plain).collect::<Vec<_>>());
    (tiles, 0..4, 0..32usize, 0..32usize, 0..32usize, 0..32usize).prop_map(
        |(tile, kind, r, c, h, w)| {
            let name = tile.name();
            let (text, cells) = match kind {
                0 => (format!("put {name} ({r},{c});"), vec![(r, c)]),
                1 => {
                    let cells = (r..r + h).flat_map(|r| (c..c + w).map(move |c| (r, c)));
                    (format!("rect {name} ({r},{c})({h},{w});"), cells.collect())
                }
                2 => {
                    let cells = (c.min(w)..=c.max(w)).map(|c| (r, c));
                    (format!("line {name} ({r},{c})({r},{w});"), cells.collect())
                }
                _ => {
                    let steps = h.min(31 - r.max(c));
                    let cells = (0..=steps).map(|step| (r + step, c + step));
                    (
                        format!("line {name} ({r},{c})({},{});", r + steps, c + steps),
                        cells.collect(),
                    )
                }
            };
            (tile, text, cells)
        },
    )
}

const FRAGMENTS: &[&str] = &[
    "set",
    "put",
    "line",
    "rect",
    "save",
    "name",
    "minscore",
    "maxtime",
    "auto",
    "player",
    "exit",
    "wood",
    "(",
    ")",
    ",",
    ";",
    "(1,1)",
    "(0,31)",
    "(65535,2)",
    "-",
    "7",
    "99999999999999999999",
    "\"",
    "”",
    "#",
    " ",
    " ",
    "\n",
    "\r",
    "\u{a0}",
    "é",
    "\u{1b}",
    "put exit (2,2);",
];

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn paints_give_the_naive_grid_and_equal_grids_give_equal_bytes(strokes in vec(strokes(), 0..24)) {
        let (mut text, mut naive) = (String::new(), [[':'; 30]; 30]);
        for (tile, statement, cells) in strokes {
            writeln!(text, "{statement}").unwrap();
            for (row, column) in cells {
                if (1..31).contains(&row) && (1..31).contains(&column) {
                    naive[row - 1][column - 1] = tile.symbol();
                }
            }
        }
        text += PLAYER_AND_EXIT;
        (naive[0][0], naive[29][29]) = ('P', 'X');
        let rows = naive.map(String::from_iter);
        let framed = format!("{0}{1}{0}", "#".repeat(33), rows.join("##"));

        let program = compile(&text);
        prop_assert_eq!(&grid(&program), &framed);
        prop_assert_eq!(&grid(&compile_with(&text, false)), &framed);
        prop_assert_eq!(bytes(&program), bytes(&cave(&rows.join(" "), "")));
        assert_decompiles(&program);
    }

    #[test]
    fn no_name_can_add_a_statement(name in "[a\"”;# \n\r]{0,8}(\";put wood \\(5,5\\);)?") {
        let mut code = cave("P.X", "").code().clone();
        code.name = name.as_str().into();
        let mut pack = Pack::default();
        pack.push(&code).unwrap();
        let program = pack.level(0).unwrap();
        let decompiled = mapc::decompile(&program);
        let again = compile(&decompiled.text);
        prop_assert_eq!(grid(&again), grid(&program));
        prop_assert_eq!(again.name().chars().count(), name.chars().count());
        let is_changed = decompiled.warnings.iter().any(|warning| warning.code == "changed");
        prop_assert_eq!(is_changed, again.name() != name);
    }

    #[test]
    fn any_text_compiles_or_says_why_not(parts in vec(select(FRAGMENTS), 0..60), noise in ".{0,9}") {
        let text = format!("put player (3,3);{}{noise}", parts.join(" "));
        let source = Source::new("test", text.as_str());
        let build = build(Source::new("test", text), true);
        prop_assert_eq!(build.level(0).is_ok(), build.errors == 0);
        for diagnostic in &build.diagnostics {
            prop_assert!(diagnostic.render(&source, false).contains(diagnostic.code));
            for label in &diagnostic.labels {
                prop_assert!(source.text().get(label.span.clone()).is_some());
            }
        }
    }
}
