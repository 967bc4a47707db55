//! Help while typing: what is common to the formats, and the answers for caves and dungeons.

use std::path::Path;

use mapc::assist::{Document, Problem};
use mapc::{Format, Options, Source, Span, TextEdit};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The starter and the examples of a format.
pub(crate) fn examples(format: Format) -> Vec<String> {
    let folder = match format {
        Format::Emdl => "caves",
        Format::Dungeon => "dungeons",
        _ => "n",
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(folder);
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|file| file.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "emdl" || kind == "txt"));
    paths.sort();
    let texts = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    texts.chain([format.starter().to_owned()]).collect()
}

fn any_example() -> impl Strategy<Value = (Format, String)> {
    let of = |format| examples(format).into_iter().map(move |text| (format, text));
    select(Vec::from_iter(
        [Format::Emdl, Format::Nreality, Format::Dungeon].into_iter().flat_map(of),
    ))
}

fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// Panics if the span splits a character or is outside the text.
fn slice(text: &str, span: &Span) -> String {
    String::from_utf16(&units(text)[span.clone()]).unwrap()
}

/// The text after edits that count UTF-16 units.
fn edited(text: &str, edits: &[TextEdit]) -> String {
    let mut all = units(text);
    for edit in edits.iter().rev() {
        all.splice(edit.span.clone(), units(&edit.text));
    }
    String::from_utf16(&all).unwrap()
}

fn problems(text: &str, format: Option<Format>) -> Vec<Problem> {
    Document::new("level", text, format).check(&Options::default())
}

/// A document, its text, and the place of the `‸` that was in that text.
fn with_cursor(marked: &str) -> (Document, String, usize) {
    let (before, after) = marked.split_once('‸').unwrap();
    let text = format!("{before}{after}");
    let format = if text.contains('<') { Format::Dungeon } else { Format::Emdl };
    (Document::new("level", &text, Some(format)), text, units(before).len())
}

const DUNGEON: &str = "<l,0,0>\n<u,0,1,key, 1,1,Gold>\n<d,0,0,0,0, 0,1,2,0, 0,1,1,1, 1,1,3,0>\n\
                       <r,0,1,1,KEY,Open.,Shut.,Click!>\n<w,0,0,gold,Home, at last>\n";

/// [`DUNGEON`] with a cursor, given with some text round it.
fn in_dungeon(place: &str) -> String {
    assert!(DUNGEON.contains(&place.replace('‸', "")), "{place}");
    DUNGEON.replacen(&place.replace('‸', ""), place, 1)
}

#[test]
fn hover_says_what_this_very_field_means() {
    let cave = |text: &str| text.to_owned();
    for (marked, field, says) in [
        (cave("put wood (‸4,9);"), "4", "put: row of its cell, from 0 at the top"),
        (cave("LINE wood (4,9)\n (4,1‸2"), "12", "line: column of its last cell"),
        (cave("rect wood (4,9)(2‸,3);"), "2", "rect: its height, in rows"),
        (cave("put wood (4,9\nre‸ct"), "rect", "`rect OBJECT (row,col)(height,width);`"),
        (cave("put sap‸phire"), "sapphire", "it scores 3"),
        (cave("put k‸ey"), "key", "red_key: opens every door"),
        (cave("set maxtime 9‸0;"), "90", "in seconds, from 1 to 65535; 20 if not set"),
        (cave("line emerald (2,2)(2,5); set minscore \"a‸uto\";"), "\"auto\"", "here that is 4"),
        (
            in_dungeon("0,1,1,‸1,"),
            "1",
            "door: its lock: 0 open, 1 locked\neast side of room 0,1: locked, opened by `KEY`",
        ),
        (in_dungeon("0,1,‸2,0"), "2", "south side of room 0,1: open, leads to room 0,0"),
        (in_dungeon("k‸ey,"), "key", "`key` lies in room 0,1, and opens the east side of room 0,1"),
        (in_dungeon("Go‸ld"), "Gold", "and wins the game"),
        (in_dungeon("Sh‸ut."), "Shut.", "while it is closed"),
        (in_dungeon("at ‸last"), "Home, at last", "when you win"),
        (in_dungeon("<‸d,"), "<d,", "four numbers for each"),
        (
            "<d,0,0,0,0, # 1,2\n 5,‸٦,0,1>".into(),
            "٦",
            "north side of room 5,6: locked, and no riddle",
        ),
    ] {
        let (document, text, at) = with_cursor(&marked);
        let hover = document.hover(at).expect(&marked);
        assert_eq!(slice(&text, &hover.span), field, "{marked}");
        assert!(hover.text.contains(says), "{marked}: {}", hover.text);
    }
    for marked in
        ["# put wo‸od (4,9);", "put wood  ‸ (4,9);", "A st‸ory <l,0,0>", "<end>\n<l,‸0,0>"]
    {
        let (document, _, at) = with_cursor(marked);
        assert_eq!(document.hover(at), None, "{marked}");
    }
}

#[test]
fn completion_offers_what_fits_there() {
    for (marked, label, completed) in [
        ("‸", "rect", "rect"),
        ("put wood (1,1)\nli‸", "line", "put wood (1,1)\nline"),
        ("put sa‸x (1,1);", "sapphire", "put sapphire (1,1);"),
        ("save; set ‸", "maxtime", "save; set maxtime"),
        ("set minscore ‸;", "auto", "set minscore \"auto\";"),
        ("<l,0,0>\n<‸", "r", "<l,0,0>\n<r,"),
        ("<e‸", "end", "<end>"),
        ("<‸u,0,0,lamp>", "d", "<d,0,0,lamp>"),
        ("<d,0,0,0,0, 0,1,‸", "2 south", "<d,0,0,0,0, 0,1,2"),
        ("<d,0,0,0,‸>", "1 locked", "<d,0,0,0,1>"),
        (
            "<i,red apple>\n<r,0,0,0,red a‸\nMore, to come.",
            "red apple",
            "<i,red apple>\n<r,0,0,0,red apple\nMore, to come.",
        ),
        ("<u,1,1,🗝>\n<w,0,0,‸,Won>", "🗝", "<u,1,1,🗝>\n<w,0,0,🗝,Won>"),
        ("<r,0,0,0,lamp,,,>\n<u,0,0,l‸>", "lamp", "<r,0,0,0,lamp,,,>\n<u,0,0,lamp>"),
        ("<m,wel‸", "welcome", "<m,welcome"),
        ("<m,language,‸>", "fr", "<m,language,fr>"),
        ("<c,‸", "f", "<c,f"),
    ] {
        let (document, text, at) = with_cursor(marked);
        let found = document.complete(at).expect(marked);
        let item = found.items.iter().find(|item| item.label == label).expect(marked);
        assert_eq!(edited(&text, &[TextEdit::new(found.span, &item.text)]), completed);
    }
    for marked in [
        "# pu‸",
        "set name \"My pu‸",
        "put wood (‸",
        "<l,‸",
        "A story‸ <l,0,0>",
        "<r,0,0,0,,a <‸ b,,>",
    ] {
        let (document, _, at) = with_cursor(marked);
        assert_eq!(document.complete(at), None, "{marked}");
    }
}

#[test]
fn references_lead_from_a_key_to_its_other_uses() {
    for (marked, expected) in [
        (in_dungeon("K‸EY"), "key|KEY"),
        (in_dungeon("Gold‸"), "Gold|gold"),
        (in_dungeon("0,1,‸1,1,"), "0,1,1,1|0,1,1,KEY,Open.,Shut.,Click!"),
        ("<i,CO,Co><w,0,0,C‸o>".into(), "Co|Co"),
        ("put k‸ey (1,1); put blue_key (1,2); put red_door (1,3); # key".into(), "key|red_door"),
        (in_dungeon("Sh‸ut"), ""),
    ] {
        let (document, text, at) = with_cursor(&marked);
        let uses = Vec::from_iter(document.references(at).iter().map(|span| slice(&text, span)));
        assert_eq!(uses.join("|"), expected, "{marked}");
    }
}

#[test]
fn colours_and_outlines() {
    let shown = |text: &str| {
        let document = Document::new("level", text, None);
        let colours = document.colours(0..usize::MAX).into_iter();
        let colours =
            colours.map(|found| format!("{:?}({})", found.colour, slice(text, &found.span)));
        let outline =
            document.outline().into_iter().map(|entry| format!("{}: {}", entry.name, entry.detail));
        (Vec::from_iter(colours).join(" "), Vec::from_iter(outline).join(" | "))
    };
    let (colours, outline) = shown("set name \"#ñ\"; # 1\r\nput wood (1,2); put wood(3,4);put wod");
    assert_eq!(
        colours,
        "Keyword(set) Property(name) Text(\"#ñ\") Comment(# 1) Keyword(put) Kind(wood) Number(1) \
         Number(2) Keyword(put) Kind(wood) Number(3) Number(4) Keyword(put)"
    );
    assert_eq!(outline, "name: #ñ | wood: 2 statements");
    let (colours, outline) = shown("Tale\n<u,1,2,egg, # nest\n>\n[r,0,0,1,egg,a,,]<end> x");
    assert_eq!(
        colours,
        "Comment(Tale) Keyword(<u,) Number(1) Number(2) Name(egg) Comment(# nest) Keyword(>) Keyword([r,) \
         Number(0) Number(0) Choice(1) Name(egg) Text(a) Keyword(]) Keyword(<end) Keyword(>) Comment(x)"
    );
    assert_eq!(outline, "items: 1 listed | riddle: east side of room 0,0 | end: ");
}

#[test]
fn a_text_that_is_no_level_gets_no_answers() {
    let rule = format!("Notes\n{}\n", "=".repeat(120));
    for text in [
        "",
        "milk, eggs",
        "Set name and address first.",
        "take a[i, j], <u, v> and [r, 0, 0]",
        &rule,
        "<l,0,0>\0",
    ] {
        let mut document = Document::new("notes.txt", text, None);
        assert_eq!(
            (document.format(), document.check(&Options::default())),
            (None, vec![]),
            "{text}"
        );
        assert_eq!(document.colours(0..usize::MAX), []);
    }
}

#[test]
fn positions_hold_for_every_line_end_a_byte_order_mark_and_wide_characters() {
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r"), ("\u{feff}", "\u{2028}")] {
        let text = format!("{mark}ñ😀{end}{end}<u,0,0,😀>{end}<l,O,0>{end}");
        let document = Document::new("level", &text, None);
        assert_eq!(slice(&text, &problems(&text, None)[0].span), "O");
        let at = units(text.split_once("😀>").unwrap().0).len();
        for within in at..=at + 2 {
            assert_eq!(document.hover(within).unwrap().span, at..at + 2);
        }
    }
    let document = Document::new("level", "put wood (1,1);\r\n", None);
    assert_eq!(
        document.edit_in_editor(TextEdit::new(16..16, "a\n")),
        TextEdit::new(17..17, "a\r\n")
    );
}

#[test]
fn a_slip_in_a_cave_has_its_fix() {
    let fixed = |faulty: &str| {
        let text = format!("{faulty}\nput player (2,2); put exit (9,9);");
        let fix = problems(&text, None).remove(0).fix?;
        Some(edited(&text, &fix.edits).lines().next()?.to_owned())
    };
    for faulty in [
        "put wood (4,9)",
        "put wod (4,9);",
        "ptu wood (4,9);",
        "put wood (4.9);",
        "put wood (4，9);",
        "put wood (4,9;",
        "put wood 4,9);",
        "put wood (4,,9);",
        "put wood (4,9));",
        "put wood [4,9);",
        "put wood (4,9):",
    ] {
        assert_eq!(fixed(faulty).as_deref(), Some("put wood (4,9);"), "{faulty}");
    }
    for (faulty, mended) in [
        ("put wood (4 9);", Some("put wood (4, 9);")),
        ("put wood (4,9) save;", Some("put wood (4,9); save;")),
        ("set time 9;", Some("set maxtime 9;")),
        ("set name \"Deep down;", Some("set name \"Deep down\";")),
        ("set name 'Deep down';", Some("set name \"Deep down\";")),
        ("put diamond (4,9);", None),
        ("put wood (49);", None),
        ("put wood (40,9);", None),
    ] {
        assert_eq!(fixed(faulty).as_deref(), mended, "{faulty}");
    }
}

#[test]
fn json_messages_carry_the_fix() {
    let source =
        [Source::new("cave.emdl", "# ñ\r\nset name \"ñ\";\r\nput wod (1,1);\r\nput wood (40,1);")];
    let build = mapc::compile(&source, &Options::default());
    let line = |index: usize| {
        serde_json::from_str::<Value>(&build.diagnostics[index].to_json(&source[0])).unwrap()
    };
    let edit = json!({"line": 3, "column": 5, "end_line": 3, "end_column": 8, "text": "wood"});
    assert_eq!(line(0)["fix"], json!({"title": "Change to `wood`", "edits": [edit]}));
    assert_eq!(line(1).get("fix"), None);
}

#[test]
fn a_warning_in_many_levels_is_shown_three_times_and_then_counted() {
    let report = |levels: usize, each: usize| {
        let bent = |row| format!("line wood ({row},3)({},12);\n", row + 2);
        let cave = |level| (0..each).map(|line| bent(3 + level + 3 * line)).collect::<String>();
        let source =
            |level| Source::new("cave.emdl", cave(level) + "put player (1,1); put exit (1,2);");
        let sources = Vec::from_iter((0..levels).map(source));
        let build = mapc::compile(&sources, &Options::default());
        assert_eq!(build.diagnostics.len(), levels * each);
        build.report(&sources, false)
    };
    let boxes = |report: &str| report.matches("warning[line-bent]").count();
    assert_eq!((boxes(&report(1, 5)), boxes(&report(3, 2))), (5, 6));
    let flood = report(12, 1);
    assert_eq!(boxes(&flood), 3);
    assert!(flood.contains("9 more like this not shown (line-bent, in 12 levels)"), "{flood}");
}

/// Asks everything at a place, and checks that each span that comes back is one of the text.
fn ask_everything(document: &Document, text: &str, at: usize) {
    let mut spans = document.references(at);
    spans.extend(document.hover(at).map(|hover| hover.span));
    if let Some(found) = document.complete(at) {
        assert!(!slice(text, &found.span).contains(['\n', '\r']));
        spans.push(found.span);
    }
    spans.iter().for_each(|span| drop(slice(text, span)));
}

fn ask_about_all(document: &mut Document, text: &str) {
    let colours =
        Vec::from_iter(document.colours(0..usize::MAX).into_iter().map(|found| found.span));
    assert!(colours.windows(2).all(|pair| pair[0].end <= pair[1].start), "{text}");
    let outline = document.outline();
    assert!(outline.iter().all(|entry| !entry.name.trim().is_empty()));
    let problems = document.check(&Options::default()).into_iter().map(|problem| problem.span);
    let all = units(text);
    for span in outline.into_iter().map(|entry| entry.span).chain(colours).chain(problems) {
        String::from_utf16(&all[span]).unwrap();
    }
}

#[test]
fn every_prefix_of_a_dense_text_answers_at_every_position() {
    let cave = "\u{feff}set name “😀”;\r\nrect key(1,2)(3,4)#ñ\nset minscore auto";
    let dungeon = "\u{feff}《u，1,2,😀, # c\r\n》[r,0,0,0,\"a,b\",,,]<m,x,y><c,f,z><i><end>";
    for (format, whole) in [(Format::Emdl, cave), (Format::Dungeon, dungeon)] {
        for text in (0..=whole.len()).filter_map(|length| whole.get(..length)) {
            let mut document = Document::new("level", text, Some(format));
            ask_about_all(&mut document, text);
            (0..units(text).len() + 2).for_each(|at| ask_everything(&document, text, at));
        }
    }
}

/// A text with one character dropped, doubled, or changed for another.
fn with_slip(text: &str, place: Index, kind: usize, other: char) -> String {
    // Tiles and comments are most of a text, and slips in them teach nothing.
    let mut in_comment = false;
    let places = text.char_indices().filter(|&(at, c)| {
        in_comment = c != '\n' && (in_comment || text[at..].starts_with("# "));
        !in_comment && text[at..].chars().take(8).any(|next| ",;>^".contains(next))
    });
    let &(at, c) = place.get(&Vec::from_iter(places));
    let new = [String::new(), format!("{c}{c}"), other.into()];
    format!("{}{}{}", &text[..at], new[kind], &text[at + c.len_utf8()..])
}

fn any_slip() -> impl Strategy<Value = (Format, String, String)> {
    let other = select(Vec::from_iter(" .,;O1x\"<>()^ñ😀\n".chars()));
    (any_example(), any::<Index>(), 0..3_usize, other).prop_map(
        |((format, text), place, kind, other)| {
            let faulty = with_slip(&text, place, kind, other);
            (format, text, faulty)
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_prefix_of_an_example_makes_a_request_panic(
        (format, _, whole) in any_slip(), length: Index, at: Index, is_told: bool, is_crlf: bool,
    ) {
        let whole = if is_crlf { whole.replace('\n', "\r\n") } else { whole };
        let text = &whole[..whole.floor_char_boundary(length.index(whole.len() + 1))];
        let mut document = Document::new("level", text, is_told.then_some(format));
        ask_about_all(&mut document, text);
        let end = units(text).len();
        [at.index(end + 1), end, usize::MAX].into_iter().for_each(|at| ask_everything(&document, text, at));
    }

    #[test]
    fn applying_a_fix_removes_its_diagnostic((format, _, text) in any_slip(), is_crlf: bool) {
        let text = if is_crlf { text.replace('\n', "\r\n") } else { text };
        let before = problems(&text, Some(format));
        for (problem, fix) in before.iter().filter_map(|problem| problem.fix.as_ref().map(|fix| (problem, fix))) {
            let after = problems(&edited(&text, &fix.edits), Some(format));
            let is_same = |other: &&Problem| (other.code, &other.message) == (problem.code, &problem.message);
            prop_assert!(
                after.iter().filter(is_same).count() < before.iter().filter(is_same).count(),
                "{problem:?} at `{}`", slice(&text, &problem.span)
            );
        }
    }

    #[test]
    fn checking_after_a_change_agrees_with_compiling_it_all((format, old, new) in any_slip()) {
        let mut document = Document::new("level", &old, Some(format));
        document.check(&Options::default());
        document.set_text(&new);
        let build = mapc::compile(std::slice::from_ref(document.source()), &Options::default());
        prop_assert_eq!(document.check(&Options::default()), document.problems(&build));
    }
}

#[test]
fn a_browser_is_told_of_no_command_flag_or_folder() {
    let tiles = "0".repeat(712);
    for text in [
        "hello".into(),
        "9:1|2|3".into(),
        format!("0{tiles}|5^36,564|sky.png"),
        format!("<p>&lt;{tiles}|5^36,564</p>"),
        format!("$a###0{tiles}|5^36,564#\n$b###|5^36,564!0^9,9#"),
        "<l,0,0>\n<m,zzzzzzzz,Hello there>".into(),
        "<l,0,0>\n<m,language,zzzzzzzz>".into(),
    ] {
        let document = Document::new("level", &text, None);
        let build = mapc::compile(std::slice::from_ref(document.source()), &Options::default());
        let problems = document.problems(&build);
        let is_for_terminal =
            |words: &str| ["mapc", "maprun", "--", "folder"].iter().any(|it| words.contains(it));
        assert!(
            problems.iter().any(|it| it.hint.as_deref().is_some_and(is_for_terminal)),
            "{text}"
        );
        let shown = json!(problems).to_string();
        assert!(!is_for_terminal(&shown), "{shown}");
    }
}

#[test]
fn a_list_of_problems_is_headed_in_their_language() {
    let headings = |text: &str| {
        let mut document = Document::new("level", text, None);
        let problems = document.check(&Options::default());
        let headings = document.headings(&problems);
        (headings.summary, headings.line)
    };
    assert_eq!(headings("<l,0,x>\n<u,y,0,a>\n<m,language,es>"), ("2 errores".into(), "Línea"));
    assert_eq!(
        headings("put player (2,2); put exit (3,3); put a (4,4);"),
        ("1 error".into(), "Line")
    );
    assert_eq!(headings(Format::Dungeon.starter()), ("No problems".into(), "Line"));
}
