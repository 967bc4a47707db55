//! The visual editor of caves: each change compiles to what was meant, by a small edit.

use std::collections::BTreeSet;

use mapc::edit::{self, Change, Refusal, Stroke};
use mapc::{Format, Options, Source, TextEdit};
use mapc_spec::tile::CaveTile;
use proptest::prelude::*;
use proptest::sample::select;

use crate::assist::{examples, seeded};

fn source(text: &str) -> Source {
    Source::with_format("cave.emdl", text, Some(Format::Emdl))
}

fn try_change(text: &str, change: &Change) -> Result<String, Refusal> {
    Ok(TextEdit::apply(&edit::apply(&source(text), 0, change)?.edits, text).unwrap())
}

fn paint(text: &str, tool: &str, stroke: Stroke) -> String {
    try_change(text, &Change::Paint { tool: tool.into(), stroke }).unwrap()
}

/// Paints one cell, which is given as the text gives it.
fn dot(text: &str, tool: &str, (row, column): (usize, usize)) -> String {
    paint(text, tool, Stroke::Pencil(vec![[column, row]]))
}

fn set(text: &str, field: &str, value: &str) -> Result<String, Refusal> {
    try_change(text, &Change::Set { thing: None, field: field.into(), value: value.into() })
}

/// The grid, and the codes of the warnings.
fn compiled(text: &str) -> (Vec<CaveTile>, BTreeSet<&'static str>) {
    let build = mapc::compile(&[source(text)], &Options::default());
    let level = build.level(0).unwrap_or_else(|_| panic!("{text}"));
    let tiles = level.scene().tiles.iter().map(|&tile| CaveTile::from_number(tile).unwrap());
    (tiles.collect(), build.diagnostics.iter().map(|diagnostic| diagnostic.code).collect())
}

#[test]
fn the_blank_cave_compiles_and_the_palette_has_every_tile() {
    assert_eq!(compiled(&edit::blank(Format::Emdl)).1, BTreeSet::new());
    let tools = BTreeSet::from_iter(edit::tools(Format::Emdl).into_iter().map(|tool| tool.id));
    assert_eq!(tools, CaveTile::ALL.iter().map(|tile| tile.name().to_owned()).collect());
}

#[test]
fn a_stroke_is_one_statement_before_the_player_and_the_target() {
    let text = "put wood (1,1); # logs\n\nput player (2,2);\nset minscore \"auto\";\n";
    for (stroke, statement) in [
        (Stroke::Pencil(vec![[7, 5]]), "put emerald (5,7);"),
        (Stroke::Line([9, 5], [0, 5]), "line emerald (5,1)(5,9);"),
        (Stroke::Line([7, 7], [4, 4]), "line emerald (4,4)(7,7);"),
        (Stroke::Rectangle([2, 2], [5, 4]), "rect emerald (2,2)(3,4);"),
    ] {
        assert_eq!(
            paint(text, "emerald", stroke),
            text.replace("logs\n", &format!("logs\n{statement}\n"))
        );
    }
}

#[test]
fn a_statement_is_changed_where_it_stands() {
    let line = "  LINE wood ( 4, 3 )( 4, 6 ); # shelf\n";
    assert_eq!(dot(line, "wood", (4, 7)), line.replace('6', "7"));
    assert_eq!(dot(line, "grass", (4, 3)), line.replace('3', "4"));
    assert_eq!(paint(line, "brick", Stroke::Fill([4, 4])), line.replace("wood", "brick"));
    assert_eq!(paint(line, "grass", Stroke::Fill([4, 4])), "  # shelf\n");
    assert_eq!(dot(line, "wood", (4, 4)), line);
    assert_eq!(dot("put player (2,2); save;", "player", (0, 40)), "put player (1,30); save;");
    assert_eq!(dot("put wood # why\n (2,2);", "wood", (2, 3)), "# why\nrect wood (2,2)(1,2);");
}

#[test]
fn statements_do_not_pile_up() {
    let blank = edit::blank(Format::Emdl);
    let cells = || (5..20).map(|column| (12, column));
    let drawn = cells().fold(blank.clone(), |text, cell| dot(&text, "brick", cell));
    assert_eq!(drawn.lines().count(), blank.lines().count() + 1);
    let scattered = cells().step_by(2).chain(cells());
    assert_eq!(scattered.fold(drawn, |text, cell| dot(&text, "grass", cell)), blank);
}

#[test]
fn auto_goes_on_counting_every_gem() {
    let text = "set minscore auto;\nrect wood (4,4)(3,3);\n";
    let moved = "rect wood (4,4)(3,3);\nput emerald (5,5);\nset minscore \"auto\";\n";
    assert_eq!(dot(text, "emerald", (5, 5)), moved);
    let fixed = "set minscore 3;\nput emerald (5,5);\n";
    assert_eq!(
        set(fixed, "minscore", "AUTO").unwrap(),
        "put emerald (5,5);\nset minscore \"auto\";\n"
    );
}

#[test]
fn settings_are_set_read_and_cleared() {
    let text = "# Mine\nset name \"A\"; # first\nput exit (1,1);";
    for (field, value, expected) in [
        ("name", "B \"2\" ñ", "# Mine\nset name \"B \"2\" ñ\"; # first\nput exit (1,1);"),
        ("name", "", "# Mine\n# first\nput exit (1,1);"),
        ("maxtime", "90", "# Mine\nset name \"A\"; # first\nset maxtime 90;\nput exit (1,1);"),
        ("minscore", "7", "# Mine\nset name \"A\"; # first\nput exit (1,1);\nset minscore 7;"),
    ] {
        assert_eq!(set(text, field, value).unwrap(), expected);
        let form = edit::form(&source(expected), 0, None);
        assert_eq!(form[0].fields.iter().find(|shown| shown.id == field).unwrap().value, value);
    }
    for (field, value) in [
        ("maxtime", "0"),
        ("maxtime", "1; save"),
        ("name", "a\"; put"),
        ("name", "a\nb"),
        ("author", "&userdata="),
        ("size", "1"),
    ] {
        assert!(set(text, field, value).is_err(), "{field} {value}");
    }
}

#[test]
fn a_cell_leads_to_the_statement_that_shows_there() {
    let text = "rect wood (4,4)(3,3);\nput player (5,6);";
    let design = edit::describe(&source(text), 0).unwrap();
    let spans = design.grid.unwrap().spans;
    let made = |row: usize, column: usize| spans[row * 32 + column].clone().map(|span| &text[span]);
    assert_eq!(
        [made(5, 5), made(5, 6), made(5, 7)],
        [Some("rect wood (4,4)(3,3)"), Some("put player (5,6)"), None]
    );
    assert_eq!(design.things[0].handles[0].at, [6.5, 5.5]);
}

const UNTIDY: &str = "put player(3,3);put exit(3,5);  RECT wood # a\n (4,4) # b\n (4,4)\n; line brick (2,8)(9,4) # c\n\
                      set minscore auto;rect steel (0,0)(32,2); put empty (6,6)";

fn any_stroke() -> impl Strategy<Value = Stroke> {
    // Mostly in one corner, so that strokes meet.
    let cell = || prop_oneof![4 => [0..10_usize, 0..10_usize], 1 => [0..34_usize, 0..34_usize]];
    prop_oneof![
        prop::collection::vec(cell(), 1..3).prop_map(Stroke::Pencil),
        (cell(), cell()).prop_map(|(from, to)| Stroke::Line(from, to)),
        (cell(), cell()).prop_map(|(from, to)| Stroke::Rectangle(from, to)),
        cell().prop_map(Stroke::Fill),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_stroke_compiles_to_what_was_painted(
        mut text in select([examples(Format::Emdl), vec![UNTIDY.into(); 3], vec![edit::blank(Format::Emdl)]].concat()),
        strokes in prop::collection::vec((select(&CaveTile::ALL[..11]), any_stroke()), 1..10),
    ) {
        let comments = |text: &str| Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())));
        let (mut grid, first_warnings) = compiled(&text);
        let is_unique = |tile| matches!(tile, CaveTile::Player | CaveTile::Exit);
        let is_inside = |cell: &[usize; 2]| cell.iter().all(|at| (1..31).contains(at));
        for (tile, stroke) in strokes {
            let change = Change::Paint { tool: tile.name().into(), stroke: stroke.clone() };
            let Ok(new) = try_change(&text, &change) else {
                prop_assert!(is_unique(tile));
                continue;
            };
            let (painted, warnings) = compiled(&new);
            if is_unique(tile) {
                // The cell that it left shows whatever was under it.
                let [old, new] = [&grid, &painted].map(|grid| grid.iter().position(|&shown| shown == tile).unwrap());
                (grid[old], grid[new]) = (painted[old], tile);
            } else {
                let cells = stroke.cells([32, 32], |cell| is_inside(&cell).then(|| grid[cell[1] * 32 + cell[0]]));
                for [column, row] in cells.into_iter().filter(is_inside) {
                    let cell = &mut grid[row * 32 + column];
                    *cell = if is_unique(*cell) { *cell } else { tile };
                }
            }
            prop_assert!(painted == grid, "{text}\n-----\n{new}");
            prop_assert_eq!(comments(&new), comments(&text));
            let about_play = ["exit-walled-off", "door-without-key", "minscore-unreachable"];
            let mut added = warnings.difference(&first_warnings);
            prop_assert!(added.all(|code| about_play.contains(code)), "{warnings:?}\n{text}\n-----\n{new}");
            text = new;
        }
    }
}
