//! What the compiler says about caves.

use mapc::{Format, Options, Source};

use crate::report;

mod language;

/// Each diagnostic as `line:column code`.
fn places(text: &str) -> Vec<String> {
    let sources = [Source::with_format("cave.emdl", text, Some(Format::Emdl))];
    let build = mapc::compile(&sources, &Options::default());
    let place = |diagnostic: &mapc::Diagnostic| {
        let start = diagnostic.labels.first().map(|label| label.span.start);
        let (line, column) = start.map_or((0, 0), |start| sources[0].position(start));
        format!("{line}:{column} {}", diagnostic.code)
    };
    build.diagnostics.iter().map(place).collect()
}

macro_rules! snapshots {
    ($($name:ident: [$($line:expr),* $(,)?],)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(report("cave.emdl", &[$($line),*].join("\n")));
        }
    )*};
}

const BOTH: &str = "put player (2,2); put exit (9,9);";

snapshots! {
    syntax: [
        BOTH,
        "put wood (4.9);",
        "put wood (4,9) put wood (5,9);",
        "rect wood (4,9);",
        "put (4,9);",
        "put wood (4，9);",
        "// a comment",
        "put wood (4,9",
        "set maxtime",
    ],
    open_string: [BOTH, "set name \"Deep down;", "set author \"Me\" too;"],
    unknown_names: [
        BOTH,
        "lien brick (3,3)(3,9);",
        "paint brick (3,3);",
        "set time 30;",
        "set maxtme 30;",
        "set difficulty 3;",
        "put saphire (3,3);",
        "put diamond (3,3);",
    ],
    bad_value: [BOTH, "set name Deep down;", "set maxtime \"long\";", "set minscore all;"],
    range: [
        BOTH,
        "put wood (40,3);",
        "line wood (3,3)(3,-1);",
        "rect wood (3,3)(65536,1);",
        "set maxtime 0;",
        "set minscore \"123456789012345678901234567890123456789012345\";",
    ],
    border: ["put player (0,4);", "line wood (5,0)(5,31);", "line steel (6,0)(6,31);"],
    no_player_or_exit: ["put player (4,4);", "RECT wood (3,3)(5,5);"],
    many_players_and_exits: ["put player (7,9);", "put player (2,2);", "line exit (4,4)(4,6);"],
    missing_semicolon: [BOTH, "put wood (4,4) # here", "put wood (5,5)"],
    odd_rects: [BOTH, "rect wood (20,20)(21,4);", "rect wood (4,4)(0,3);"],
    odd_lines: [BOTH, "line wood (13,3)(16,12);", "line wood (20,9)(20,6);"],
    set_twice: [BOTH, "set maxtime 30;", "set maxtime 40;"],
    auto_early: [BOTH, "put emerald (4,4);", "set minscore \"auto\";", "put sapphire (5,5);"],
    unique_overwritten: ["put exit (4,4);", "rect wood (3,3)(3,3);", BOTH],
    overwritten: [BOTH, "rect wood (4,4)(1,2);", "put brick (4,4);", "put brick (4,5);"],
    minscore_unreachable: [BOTH, "put tomato (4,4); put sapphire (6,6);", "set minscore 15;"],
    door_without_key: [BOTH, "line blue_door (4,4)(4,8);", "put door (5,5); put key (6,6);"],
    exit_walled_off: [BOTH, "line brick (5,1)(5,30);"],
}

#[test]
fn one_fault_is_one_error_and_the_next_statement_is_read() {
    for (faulty, place) in [
        ("put wood (4.9); ", "1:12 syntax"),
        ("put wood (4.9) # no; end\n", "1:12 syntax"),
        ("put wood (4,9\n", "1:14 syntax"),
        ("put\n", "1:4 syntax"),
        ("line wood\n (4.9)\n (4,12);", "2:4 syntax"),
        ("set nmae \"a;b\";", "1:5 unknown-setting"),
        ("set name \"a;b\n", "1:10 open-string"),
        ("é\n", "1:1 syntax"),
        ("put wod (99,99);", "1:5 unknown-object"),
    ] {
        let found = places(&format!("{faulty}put wood (32,1);"));
        assert_eq!(found[0], place, "{faulty}");
        assert!(found.len() == 2 && found[1].ends_with("range"), "{faulty}: {found:?}");
    }
}

#[test]
fn what_is_sound_draws_no_remark() {
    for sound in [
        "put wood (4,4)\n# still the same statement\n;",
        "rect steel (0,0)(32,1);",
        "put grass (12,12);",
        "set maxtime 65535; put tomato (4,4); put sapphire (6,6); set minscore 14;",
        "line brick (5,1)(5,30); put flintstone (3,3);",
        "line steel (5,1)(5,30); put door (5,5); put key (3,3);",
    ] {
        assert_eq!(places(&format!("{BOTH}\n{sound}")), [""; 0], "{sound}");
    }
    assert_eq!(places(include_str!("../../src/bin/mapc/starters/cave.emdl")), [""; 0]);
}

#[test]
fn a_cave_is_known_by_one_line_that_opens_as_a_statement() {
    let is_cave = |text| Source::new("file", text).format() == Ok(Format::Emdl);
    for text in ["junk\n  SET Name", "put x(1,", "rect\nwood\n( 1 ,"] {
        assert!(is_cave(text), "{text}");
    }
    for text in ["set sail", "put it (there,", "we put x (1,", "# put wood (1,1);", "settle name"] {
        assert!(!is_cave(text), "{text}");
    }
}
