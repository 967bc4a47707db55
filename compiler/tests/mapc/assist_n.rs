//! Help while typing an N level. In these texts, `‸` is the cursor.

use mapc::assist::{Colour, Document, Problem};
use mapc::{Options, TextEdit};

use crate::nreality::{build, codes, expand};

/// The document of `TILES|CAST` and `rest`, its text and the cursor. All of it is ASCII.
fn typed(rest: &str) -> (Document, String, usize) {
    let marked = expand(&format!("TILES|CAST{rest}"));
    let text = marked.replace('‸', "");
    (Document::new("level.txt", &text, None), text, marked.find('‸').unwrap_or(0))
}

fn hover(rest: &str) -> String {
    let (document, _, at) = typed(rest);
    document.hover(at).unwrap().text
}

/// The text that a choice replaces, and what each choice inserts.
fn choices(rest: &str) -> (String, Vec<String>) {
    let (document, text, at) = typed(rest);
    let found = document.complete(at).unwrap();
    (text[found.span].into(), found.items.into_iter().map(|item| item.text).collect())
}

#[test]
fn fields_are_explained() {
    for (rest, explanation) in [
        (
            "!‸9^90,90,0,0,5,5,1,0,0",
            "locked door\n\
             A door that a switch opens.\n\
             Its values: switch x, switch y, orientation, trap, i, j, locked, di, dj. Its mod number is 12.",
        ),
        (
            "!9^90,90,0,0,‸5,5,1,0,0",
            "locked door: column of its cell\n\
             In cells. The left border is 0.",
        ),
        (
            "!6^60,60,‸4,0,0,0",
            "zap drone: path\n\
             4: straight on, turning alternately.\n\
             How it picks its way.",
        ),
        (
            "!6^60,60,2,0,0,‸",
            "zap drone: direction\n\
             0: right; 1: down; 2: left; 3: up.\n\
             The way in which it sets off.",
        ),
        (
            "!6^60,60,2,0,0,0^‸2",
            "zap drone: speed\n\
             In pixels a tick, before a factor. Its pace, which a zap drone doubles.\n\
             Default: 0.8571.",
        ),
        (
            "!6^60,60,2,0,16,0^,‸4",
            "force field: force power (forcePower)\n\
             In pixels a tick. The speed at which it launches the ninja away. Negative attracts.\n\
             Default: 4.",
        ),
        (
            "!12^60,60^^^,7,0,‸2",
            "mine: speed on its circle\n\
             In degrees a tick.\n\
             Default: a drone's own, or else 1.",
        ),
        (
            "!12^60,60^^^RL,6,0,‸2",
            "mine: speed on its path\n\
             In pixels a tick.\n\
             Default: a drone's own, or else 1.",
        ),
        (
            "!9^90,90,0,0,5,5,1,0,0^‸go!3^9,9^^1,go!12^9,9^^1,go",
            "locked door: start ids that it sends\n\
             They make their listeners active. Join ids with `.`.\n\
             The start trigger go has 1 sender and 2 listeners.",
        ),
        ("||||‸4,xw,3", "mod number: every bounce block"),
        (
            "||||4,‸XW,3",
            "every bounce block: half width (xw)\n\
             In pixels. Half the width of a box.\n\
             Default: 9.6.",
        ),
        (
            "|||||normGrav,0‸.1",
            "ninja: norm gravity (normGrav)\n\
             In pixels a tick per tick. Gravity after the first jump.\n\
             Default: 0.15.",
        ),
        (
            "||‸fog.png",
            "level: foreground\n\
             An image in front of everything, 792 by 600 pixels. An address that ends in `?1` to `?14` has a filter.",
        ),
        (
            "||||||‸6^0.0:9.9",
            "gate: mod number\n\
             Every turret is active only while the ninja is in one of its gates.",
        ),
        (
            "#‸9:1|2#",
            "demo: 9 frames\n\
             There are 40 to the second, and seven in each number.",
        ),
    ] {
        assert_eq!(hover(rest), explanation);
    }
    let tile = typed("").0.hover(24).unwrap();
    assert_eq!(tile.text, "tile: empty\nColumn 2, row 2, with its middle at 60,60.");
}

#[test]
fn every_field_of_the_manual_is_explained() {
    let manual = include_str!("../../../docs/nreality.md");
    let blocks =
        manual.split("```nreality\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    for line in blocks.flat_map(str::lines) {
        let (document, text, _) = typed(line);
        for (at, _) in text.match_indices(char::is_alphanumeric).skip(713) {
            assert!(document.hover(at).is_some(), "{} in {line}", &text[at..]);
        }
    }
}

#[test]
fn completion_offers_what_belongs_there() {
    let (word, objects) = choices("!dr‸");
    assert_eq!((&*word, objects.len()), ("dr", 13));
    for object in objects {
        let build = build(&format!("TILES|CAST!{object}"));
        assert!(codes(&build).iter().all(|&code| code == "many-ninjas"), "{object}");
    }
    assert_eq!(choices("!‸0^60,60").1[12], "12");
    assert_eq!(choices("!8^60,60,‸").1, ["0", "1", "2", "3"]);
    assert_eq!(choices("!1^60,60||||‸").1[..4], ["4", "8", "14", "0"]);
    assert_eq!(choices("!1^60,60||||4,‸").1[..3], ["xw", "yw", "stiff"]);
    assert_eq!(choices("!1^60,60||||4,stiff,‸").1, ["0.05"]);
    assert_eq!(choices("|||||r,5;ju‸mp,2").0, "jump");
    assert_eq!(choices("!9^9,9,0,0,5,5,1,0,0^open,2!3^9,9^^1,7.o‸").1, ["7", "open", "2"]);
}

#[test]
fn a_trigger_id_leads_to_its_other_uses() {
    let (document, text, at) = typed("!9^9,9,0,0,5,5,1,0,0^‸7,7!3^7,7^^1,1.07||||||7^0.0:7.7^+7");
    let uses = Vec::from_iter(document.references(at).into_iter().map(|span| &text[span]));
    assert_eq!(uses, ["7", "07", "+7"]);
}

#[test]
fn a_file_is_coloured_and_outlined() {
    use Colour::*;
    let text =
        expand("Mine:\n$Up#me##TILES|8^6,7,0^^1,go||||11,xw,2#\n$Cut###00|5^1,1#\nTILES|CAST");
    let document = Document::new("levels.txt", &text, None);
    let colours = document.colours(0..text.find("\n$Cut").unwrap());
    let colours = Vec::from_iter(
        colours.into_iter().map(|one| (text[one.span].replace(&expand("TILES"), "…"), one.colour)),
    );
    let expected = [
        ("Mine:", Comment),
        ("Up", Text),
        ("me", Text),
        ("…", Kind),
        ("8", Keyword),
        ("6", Number),
        ("7", Number),
        ("0", Choice),
        ("1", Choice),
        ("go", Name),
        ("11", Keyword),
        ("xw", Property),
        ("2", Number),
    ];
    assert_eq!(colours, expected.map(|(text, colour)| (text.to_owned(), colour)));

    let outline = document.outline().into_iter().map(|one| format!("{}: {}", one.name, one.detail));
    let expected =
        ["Up: level 0 by me, 1 object", "level 1: cannot be read", "level 2: level 2, 2 objects"];
    assert_eq!(Vec::from_iter(outline), expected);
}

#[test]
fn prose_is_no_level() {
    for text in [&"=".repeat(120), "N's files start with &userdata= and hold `tiles|5^60,564`."] {
        assert_eq!(Document::new("notes.txt", text, None).format(), None, "{text}");
    }
}

#[test]
fn a_level_checked_by_itself_has_the_problems_that_it_has_in_its_file() {
    let text = expand(
        "was|CAST\n&userdata=\n$a###TILES|CAST!13^1,1#\nTry 5^60,60 for $5\n$b###TILES|#\n$c###0|5^1,1#\n\
         [\"TILES|CAST|||||g,1\", \"TILES|CAST!0^1\"]\n> TILES|5^1,1\n> !0^9",
    );
    let mut document = Document::new("levels.txt", &text, None);
    let places =
        |all: Vec<Problem>| Vec::from_iter(all.into_iter().map(|one| (one.code, one.span)));
    let in_file = places(document.problems(&build(&text)));
    assert_eq!(in_file.len(), 10);
    assert_eq!(places(document.check(&Options::default())), in_file);
}

#[test]
fn slips_have_fixes() {
    for (slip, code, mended) in [
        ("!4^60,60!4^90,60", "field-count", "!4^60,60,1!4^90,60,1"),
        ("!8^60 60, 1", "field-count", "!8^60,60,1"),
        ("!6^60,60,2,0,0,0\n0^90,60", "missing-separator", "!6^60,60,2,0,0,0\n!0^90,60"),
        ("!1^60,60||||4,stif,0.1", "unknown-property", "!1^60,60||||4,stiff,0.1"),
        ("!12^60,60||||12,r,9", "absent-kind", "!12^60,60||||15,r,9"),
        ("|||||r,5,jumpAmt,2", "bad-value", "|||||r,5;jumpAmt,2"),
        ("||||14,r,5\n14,_alpha,2", "bad-value", "||||14,r,5;\n14,_alpha,2"),
        ("|||||r,5; r,6", "repeated-property", "|||||r,6"),
        ("|||||g,0.1", "half-set", "|||||g,0.1;normGrav,0.1"),
        ("||||8,d,1", "half-set", "||||8,d,1;8,normDrag,1"),
        ("|||14,r,9", "wrong-slot", "||||14,r,9"),
        ("||||||r,9", "wrong-slot", "|||||r,9"),
        ("!12^60,60^^^rl", "halting-letter", "!12^60,60^^^RL"),
        ("!6^60,60,2,0,0,0^2^^0", "misplaced-listener", "!6^60,60,2,0,0,0^2^0"),
        ("!6^60,60,2,0,201,0^a,,,,,,,,serif", "unknown-font", "!6^60,60,2,0,201,0^a,,,,,,,,_serif"),
    ] {
        let text = expand(&format!("TILES|CAST{slip}"));
        let found = build(&text).diagnostics.into_iter().find(|one| one.code == code);
        let fixed =
            TextEdit::apply(&found.and_then(|one| one.fix).expect(slip).edits, &text).unwrap();
        assert_eq!(fixed.strip_prefix(&expand("TILES|CAST")), Some(mended));
        assert_eq!(codes(&build(&fixed)), [""; 0], "{mended}");
    }
}
