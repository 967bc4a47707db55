//! One slip gives one message, at the slip, in the dungeon's own language.

use insta::assert_snapshot;
use mapc::{Diagnostic, Format, Options, Source, TextEdit};

use super::{check, codes};
use crate::report;

const MILL: &str = "<t,The mill,Ada>
<l,1,0>
<i,bread>
<u,2,0,oil can, 1,1,12, 0,1,rope, 2,2,flour>
<d,1,0,1,0, 2,0,3,0, 1,0,0,1, 1,1,2,0,
1,1,3,0, 0,1,1,0, 1,1,0,1, 1,2,2,0, 1,2,1,0, 2,2,3,0>
<r,1,0,0,oil can,The door is ajar.,The hinge is stiff.,It gives way.>
<r,1,1,0,rope,A rope hangs here.,The loft is too high.,Up you go!>
<p,2,0,A shed.>
<w,1,0,flour,Time to bake!>
<end>";

/// What is typed, what is typed in its place, and the message. With `!`, its fix gives the mill back.
const SLIPS: &[(&str, &str, &str)] = &[
    ("<l,1,0>", "(l,1,0)", "2 near-record!"),
    ("<l,1,0>", "{l,1,0>", "2 near-record!"),
    ("<l,1,0>", "l,1,0", "2 near-record!"),
    ("<l,1,0>", "l(1,0)", "2 near-record!"),
    ("<l,1,0>", "&lt;l,1,0&gt;", "2 near-record!"),
    ("<l,1,0>", "<1,1,0>", "2 near-record!"),
    ("<l,1,0>", "<1,0>", "2 unknown-record!"),
    ("<l,1,0>", "<start,1,0>", "2 unknown-record!"),
    ("<l,1,0>", "<I,1,0>", "2 wrong-letter!"),
    ("<l,1,0>", "<l 1 0>", "2 missing-comma!"),
    ("<l,1,0>", "<l,1.0>", "2 bad-number!"),
    ("<l,1,0>", "<l,1,O>", "2 bad-number!"),
    ("<l,1,0>", "<l,(1,0)>", "2 bad-number!"),
    ("<l,1,0>", "<l,1,0]", "2 unclosed!"),
    ("<l,1,0>", "<l,7,0>", "2 start-without-door"),
    ("<l,1,0>", "", "5 start-without-door"),
    ("<i,bread>", "i,bread>", "3 near-record!"),
    ("<i,bread>", "<i bread>", "3 missing-comma!"),
    ("<i,bread>\n", "<i,bread ", "3 unclosed!"),
    ("<t,The mill,Ada>", "<t The mill,Ada>", "1 missing-comma!"),
    ("<t,The mill,Ada>", "<t,The mill,Ada", "1 unclosed!"),
    ("<i,bread>\n<u,", "<i,", "3 wrong-letter"),
    ("oil can, 1", "oil can 1", "4 bad-number!"),
    ("2,0,oil can", "oil can,2,0", "4 bad-number!"),
    ("2,0,oil can", "(2,0,oil can)", "4 bad-number!"),
    ("2,0,oil can", "2,oil can", "4 field-count"),
    ("2,0,oil can", "2,0", "4 field-count"),
    ("2,0,oil can", "9,0,oil can", "4 unreachable-item"),
    ("2,0,oil can", "1,1,oil can", "7 key-behind-door"),
    ("2,0,oil can", "2,0,oilcan", "7 unknown-item"),
    ("12, 0,1,rope", "12> 0,1,rope", "4 outside-record!"),
    ("<d,", "d,", "5 near-record!"),
    ("<d,", "<Doors,", "5 unknown-record!"),
    ("2,0,\n", "2,0\n", "5 bad-number!"),
    ("2,0,\n", "2,0>\n", "6 outside-record!"),
    ("2,0,\n", "2,0>\n<d,", "6 replaced-record!"),
    ("0,1,1,0", "0,1,1", "6 field-count"),
    ("0,1,1,0", "0,1,1,0,0", "6 field-count"),
    ("0,1,1,0", "0,1,east,0", "6 bad-number!"),
    ("0,1,1,0", "0,1,1,open", "6 bad-number!"),
    ("0,1,1,0", "0,1,4,0", "6 bad-direction"),
    ("0,1,1,0", "0,1,3,0", "6 one-way-door"),
    (" 0,1,1,0,", "", "6 one-way-door!"),
    ("1,0,0,1", "1,0,0,2", "5 bad-lock"),
    ("1,0,0,1", "1,0,0,0", "7 riddle-on-open-door!"),
    ("1,1,3,0, 0,1,1,0, ", "", "4 unreachable-item"),
    ("1,1,0,1, 1,2,2,0, ", "1,1,0,1, 1,2,2,0, 5,5,0,0, 5,6,2,0, ", "6 unreachable-room"),
    ("<r,1,0,0,", "r,1,0,0,", "7 near-record!"),
    ("<r,1,0,0,", "<r,1,1,2,", "7 riddle-on-open-door!"),
    ("<r,1,0,0,", "<r,0,1,0,", "7 riddle-without-door!"),
    ("<r,1,0,0,", "<r,1,0,4,", "7 bad-direction"),
    ("<r,1,0,0,", "<r,1,0,0,1,", "7 field-count!"),
    ("<r,1,0,0,", "<r,1,1,0,", "8 second-riddle"),
    ("0,rope,A", "0,roap,A", "8 unknown-item!"),
    ("is too high", "is > 3 m up", "8 field-count"),
    ("Up you go!", "Up, up, up!", "8 field-count"),
    ("Up you go!>", "Up you go!", "8 unclosed!"),
    ("<r,1,1,0", "<end>\n<r,1,1,0", "9 after-end"),
    ("<p,2,0,", "<p 2,0,", "9 missing-comma!"),
    ("<p,2,0,", "<p,2,", "9 field-count"),
    ("<p,2,0,", "<p,2,9,", "9 unreachable-room"),
    ("<w,1,0,", "<w 1,0,", "10 missing-comma!"),
    ("<w,1,0,", "<win,1,0,", "10 unknown-record!"),
    ("flour,Time", "Time", "10 unknown-item"),
    ("<end>", "<end", "11 near-record!"),
];

fn build(text: &str) -> mapc::Build {
    mapc::compile(&[Source::with_format("", text, Some(Format::Dungeon))], &Options::default())
}

fn fixed(text: &str, diagnostic: &Diagnostic) -> Option<String> {
    TextEdit::apply(&diagnostic.fix.as_ref()?.edits, text)
}

#[test]
fn each_slip_gives_one_message_and_its_fix_mends_it() {
    check(MILL, &[]);
    let mill = build(MILL).level(0).unwrap();
    for &(right, slip, expected) in SLIPS {
        let text = MILL.replacen(right, slip, 1);
        check(&text, &[expected.trim_end_matches('!')]);
        let mended = fixed(&text, &build(&text).diagnostics[0]);
        if expected.ends_with('!') {
            assert_eq!(
                build(mended.as_ref().unwrap()).level(0).unwrap().code(),
                mill.code(),
                "{slip}"
            );
        }
        mended.into_iter().for_each(|mended| check(&mended, &[]));
    }
}

#[test]
fn no_message_stays_english_in_another_language() {
    for &(right, slip, _) in SLIPS {
        let words = |language: &str| {
            let text = MILL.replacen(right, slip, 1);
            let text = text.replacen('\n', &format!("\n<m,language,{language}>\n"), 1);
            let Diagnostic { message, hint, .. } = build(&text).diagnostics.remove(0);
            [message, hint.unwrap()]
        };
        for [message, hint] in ["es", "fr", "pt"].map(words) {
            assert!(!words("en").contains(&message) && !words("en").contains(&hint), "{message}");
        }
    }
}

#[test]
fn slips_in_three_languages() {
    let text = MILL.replace("<l,1,0>", "(l,1,0)").replace("0,rope,A", "0,roap,A");
    let reports =
        ["es", "fr", "pt"].map(|it| report("mill.txt", &format!("<m,language,{it}>{text}")));
    assert_snapshot!(reports.join("\n"));
}

#[test]
fn slips_that_have_nothing_to_do_with_each_other_are_all_reported() {
    let text = MILL.replace("<r,1,0,0,", "r,1,0,0,").replace("0,rope,A", "0,roap,A");
    check(&text.replace(" 2,0,3,0,", ""), &["5 one-way-door", "7 near-record", "8 unknown-item"]);
}

#[test]
fn a_missing_number_is_found_in_a_list_that_has_no_spaces() {
    let text = MILL.replace("0,1,1,0, 1,1,0,1,", "0,1,1,0, 1,1,1,").replace(", ", ",");
    let found = build(&text).diagnostics;
    assert_eq!((found.len(), &text[found[0].labels[0].span.clone()]), (1, "1,1,1"));
    assert!(found[0].hint.as_ref().unwrap().contains("1,1,0,1"));
}

#[test]
fn stories_and_drawn_maps_are_not_taken_for_records() {
    let free = [
        "(I, too, am lost)",
        "I, the miller, have 2,000 sacks.",
        "[0,1]--[1,1]",
        "(0,1) (1,1,key)",
        "[2,2]",
        "Write (u, x, y, name) for an item.",
        "d is for doors, r is for riddles -->",
        "(a) 1,2,3",
        "<-- go west, 2 rooms",
        "The end",
        "# (l,1,1)",
    ];
    for line in free {
        check(&format!("{line}\n{}", MILL.replace("<w,", &format!("{line}\n<w,"))), &[]);
    }
}

#[test]
fn a_title_or_a_description_never_keeps_a_file_from_compiling() {
    for slip in ["<p,here>", "<p,1,O,A hall>", "<t,no end", "<p,a <i,bread>", "[t,", "# <p,1>"] {
        let text = MILL.replace("<i,bread>", slip).replace("<p,2,0,A shed.>", "");
        assert_eq!(build(&text).errors, 0, "{slip}");
    }
    // A line of a riddle's text may start like a description.
    assert_eq!(build("<l,0,0>[r,0,0,0,,,\n<p,q>]").errors, 0);
}

#[test]
fn a_file_of_near_records_is_told_so() {
    let text = "(l,0,0)\n(u,0,0,lamp)";
    assert_eq!(Source::new("", text).format(), Ok(Format::Dungeon));
    assert_eq!(
        (codes(text), build(text).errors),
        (vec!["1 near-record".into(), "2 near-record".into()], 1)
    );
}
