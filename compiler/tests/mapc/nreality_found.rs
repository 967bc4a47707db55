//! Levels amid other text: prose, forum posts, web pages, tables and scripts.

use mapc::assist::Document;
use mapc::edit::{self, Change};
use mapc::{Build, Format, Options, Source, TextEdit};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::nreality::{CAST, build, codes, expand};

/// Without the passes that only make the code smaller, which take most of the time.
fn compile_all(texts: &[impl AsRef<str>]) -> Build {
    let mut options = Options::default();
    options.optimise = false;
    let sources = Vec::from_iter(texts.iter().map(|text| Source::new("post.txt", text.as_ref())));
    mapc::compile(&sources, &options)
}

fn compile(text: &str) -> Build {
    compile_all(&[text])
}

/// Asserts that `wrapped` gives the levels of `clean`, and that nothing is said but `said`.
#[track_caller]
fn check(wrapped: &str, clean: &str, said: &[&str]) {
    let (found, wanted) = (compile(&expand(wrapped)), compile(&expand(clean)));
    assert_eq!(codes(&found), said, "{wrapped}");
    assert!(found.pack.encode().unwrap() == wanted.pack.encode().unwrap(), "{wrapped}");
}

#[test]
fn a_level_ends_where_its_grammar_does() {
    for wrapped in [
        "TILES|CAST. Enjoy!",
        "TILES|CAST, 3 of 5 stars",
        "TILES|CAST! Great map",
        "TILES|CAST 12 people liked it",
        "TILES|CAST\n12 people liked it",
        "TILES|CAST\n2009",
        "TILES|CAST\n12:30",
        "TILES|CAST\nPosted by Ann | Reply",
        "TILES|CAST\n\n# Notes",
        "TILES|CAST # the first one",
        "TILES|CAST\n-- \nAnn",
        "Map 12 TILES|CAST (hard)",
        "It costs $5.\n# Map\nTILES|CAST",
        "7,\"$5 map #3\",\"TILES|CAST\",4,ann",
        "7,name,TILES|CAST,4,ann",
        "7;name;TILES|CAST;4;ann",
        "7\tname\tTILES|CAST\t4\tann",
        "| name | TILES|CAST | ann |",
        "<td>TILES|CAST</td>",
        "<CODE>TILES|CAST</CODE>",
        "MAP:TILES|CAST",
        "level=TILES|CAST&by=ann",
        ">TILES|CAST",
        "=====\nTILES|CAST\n=====",
        "level = (\n    \"TILES|5^60,564\"\n    \"!11^700,564,660,564\"\n)",
        "TILES|5^60,564!11^700,564,660,5\n64\nEnjoy",
    ] {
        check(wrapped, "TILES|CAST", &[]);
    }
    check(
        "$5;$a###TILES|CAST# or $5 for $b###TILES|CAST#",
        "$a###TILES|CAST#$b###TILES|CAST#",
        &[],
    );
    check("1. TILES|CAST\n2. TILES|CAST TILES|CAST", &"TILES|CAST\n".repeat(3), &[]);
    check("$a###TILES|CAST#\nAnd a bare one: TILES|CAST", "$a###TILES|CAST#$###TILES|CAST#", &[]);
}

#[test]
fn mods_end_before_the_prose() {
    for mods in ["!12^90,60^^^RL", "!0^90,60||||3,r,20", "|||||jumpAmt,2;noWallJump,true"] {
        for after in [
            " enjoy ;)",
            ". Enjoy",
            "\nEnjoy the map",
            "\nEnjoy",
            "\nplay();",
            ")",
            "[/code]",
            "\n```",
            "\"}",
        ] {
            check(&format!("TILES|CAST{mods}{after}"), &format!("TILES|CAST{mods}#"), &[]);
        }
    }
    for mods in [
        "!6^90,60,2,0,201,0^Hello there",
        "!12^90,60^^^RL, 6, 0",
        "|||puzzle, 2 parts",
        "|||| 14, R ,1.5e1; ;",
        "!0^90,60\n||||\n3, r, 20;\n3,_alpha,5\n|jumpAmt,\n2",
    ] {
        check(&format!("TILES|CAST{mods}\nEnjoy the map"), &format!("TILES|CAST{mods}#"), &[]);
    }
}

#[test]
fn escapes_are_undone_only_where_the_level_needs_it() {
    let tiles = format!("<{}>", "0".repeat(711));
    let escaped = tiles.replace('<', "&lt;").replace('>', "&#x3E;");
    let clean = format!("$Tom & Zoë#me##{tiles}|CAST#");
    check(&format!("$Tom &amp; Zo&euml;#me##{escaped}|CAST#"), &clean, &["html-escapes"]);
    let twice = escaped.replace('&', "&amp;");
    check(&format!("$Tom & Zoë#me##{twice}|CAST#"), &clean, &["html-escapes"]);
    let board = "&#036;a#b##TILES&#124;5^60,564&#33;11^700,564,660,564#";
    check(board, "$a#b##TILES|CAST#", &["html-escapes"]);
    assert_eq!(build("$Tom &amp; Jo\\n#me##TILES|CAST#").levels[0].name, "Tom &amp; Jo\\n");

    // A diagnostic still points at the text as it stands.
    let text = expand(&format!("{escaped}|CAST!13^1,1"));
    let unknown = compile(&text).diagnostics.pop().unwrap();
    assert_eq!(&text[unknown.labels[0].span.clone()], "13^1,1");
}

#[test]
fn the_backslashes_of_markdown_are_undone() {
    let tiles = format!("<={}>", "0".repeat(710));
    let clean = format!("$my_map#me##{tiles}|CAST!2^60,60,0,-1||||14,_alpha,50#");
    for marks in ["<>|", "|", "<", "!", "_", "#", "<=>|!_#-$^,"] {
        let escape = |c: char| if marks.contains(c) { format!("\\{c}") } else { c.to_string() };
        let escaped: String = expand(&clean).chars().map(escape).collect();
        let twice = |level: &str| format!("Two maps:\n\n{level}\n\n{level}\n");
        check(&twice(&escaped), &twice(&clean), &["markdown-escapes"; 2]);
    }
    let shrug = |text: &str| format!("TILES|CAST!6^60,60,2,0,201,0^{text}");
    check(&shrug("\\_o_/"), &shrug("%5C_o_/"), &[]);
    for (name, quote) in [("¯\\_(ツ)_/¯", "\""), ("/\\#/\\", "")] {
        let text = expand(&format!("{quote}${name}#/\\##TILES|CAST#{quote}"));
        assert_eq!(compile(&text).levels[0].name, name);
    }
    // A backslash that is one of the 713 tiles is a faulty tile, and escapes nothing.
    assert_eq!(codes(&build(&format!("\\<{}|CAST", "0".repeat(711)))), ["odd-tile"]);
}

#[test]
fn a_tile_at_the_start_of_a_line_is_no_quote_mark() {
    let columns = format!(">{}\n", "0".repeat(22)).repeat(31);
    let clean = format!("{}|CAST", columns.replace('\n', ""));
    check(&format!("{columns}|CAST"), &clean, &[]);
    check(&format!("> {}|CAST", columns.replace('\n', "\n> ")), &clean, &[]);
}

#[test]
fn wrapped_mods_end_with_their_last_line() {
    let level = expand("TILES|CAST|||a long category||jumpAmt,1e-1");
    for (width, mark) in (40..80).zip(["", "> ", "// ", "# "].into_iter().cycle()) {
        let lines = folded(&level, width).replace('\n', &format!("\n{mark}"));
        let found = build(&format!("{mark}{lines}\n{mark}Thanks"));
        assert_eq!(
            found.level(0).unwrap().scene(),
            build(&level).level(0).unwrap().scene(),
            "{lines}"
        );
    }
}

#[test]
fn odd_tiles_are_warned_of_in_any_wrapping() {
    let level = format!("00oooooo{}|CAST|||||r,5", "0".repeat(705));
    for wrapped in ["Try @ now", "7,\"@\",ann", "| a | @ | 5 |"] {
        check(&wrapped.replace('@', &level), &level, &["odd-tile"]);
    }
}

#[test]
fn miscounted_tiles_are_warned_of_in_any_wrapping() {
    for count in [700, 712, 714, 720] {
        let level = format!("1{}|CAST", "0".repeat(count - 1));
        for wrapped in ["Map 1\n@", "[code]@[/code]", "<td>@</td>", "7,\"@\",ann", "$###@#"] {
            check(&wrapped.replace('@', &level), &level, &["tile-count"]);
        }
    }
}

#[test]
fn no_level_is_made_of_what_is_none() {
    let commented = format!("-- {}\n", "0".repeat(115)).repeat(6);
    for text in ["7,name,\"0000|CAST\",ann", &format!("Mine:\n{commented}|CAST"), "&userdata=\n1|2"]
    {
        let build = build(text);
        assert_eq!((build.errors, build.warnings, build.pack.len()), (1, 0, 0), "{text}");
    }
}

#[test]
fn a_demo_after_a_level_is_its_own() {
    for (text, demo) in [
        ("TILES|CAST\n9:1|2\nwell played", Some("9:1|2")),
        ("[code]TILES|CAST\n\n9:1|\n2[/code]", Some("9:1|2")),
        ("TILES|CAST|||||jumpAmt,2\n9:1|2", Some("9:1|2")),
        ("$a#b##TILES|CAST\n200:0", Some("200:0")),
        ("[\"$a#b##TILES|CAST#9:1|2\", \"#\"]", Some("9:1|2")),
        ("> $a#b##TILES|CAST#9:1|\n> 2#", Some("9:1|2")),
        ("$a#b##TILES|CAST#A1;0<2=#", Some("A1;0<2=")),
        ("$a#b##TILES|CAST#A fine map#", None),
        ("$a#b##TILES|CAST#Awesome!", None),
    ] {
        let build = build(text);
        assert_eq!((build.levels[0].demo.as_deref(), codes(&build)), (demo, vec![]), "{text}");
    }
}

/// The data of a level that draws no warning.
fn level() -> impl Strategy<Value = String> {
    let tile = prop_oneof![6 => Just('0'), 2 => Just('1'), 2 => proptest::char::range('0', 'Q')];
    let object = (0..5usize, 24..768, 24..576, 0..4).prop_map(|(kind, x, y, way)| match kind {
        0 => format!("!0^{x},{y}"),
        1 => format!("!12^{x}.25,{y}.5"),
        2 => format!("!6^{x},{y},2,0,1,{way}"),
        3 => format!("!2^{x},{y},0,-1"),
        _ => format!("!1^{x},{y}^^^{x}.{y}:{y}.{y},8,,2"),
    });
    let mods = select(&["", "", "", "|||||jumpAmt,2", "||||14,r,20;14,_alpha,50"][..]);
    (prop::collection::vec(tile, 713), prop::collection::vec(object, 0..6), mods).prop_map(
        |(tiles, objects, mods)| {
            format!("{}|{CAST}{}{mods}", String::from_iter(tiles), objects.concat())
        },
    )
}

fn prose() -> impl Strategy<Value = String> {
    let words =
        "Here is my map, level 12 of 300: it's \"hard\" (see #4) & costs $0 ;) N 1.4 <3 OK? 12:30";
    let words: Vec<&str> = words.split(' ').collect();
    prop::collection::vec(select(words), 0..8)
        .prop_map(|words| format!("So {} too.", words.join(" ")))
}

fn folded(text: &str, width: usize) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

fn html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `level` between two pieces of prose, in one of the ways in which people and programs keep it.
fn wrap(way: usize, level: &str, [before, after]: &[String; 2], width: usize) -> String {
    let cell = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let json = serde_json::json!({ "about": before, "level": level, "notes": after, "votes": 5 });
    let post = format!("{before}\n{}\n{after}", folded(level, width));
    match way {
        0 => format!("{before} {level} {after}"),
        1 => post,
        2 => format!("{before}[code]{level}[/code]{after}"),
        3 => format!("{before}\n```\n{}\n```\n{after}", folded(level, width)),
        4 => format!("> {}", post.replace('\n', "\n> ")),
        5 => format!("Ann wrote:\n>> {}", post.replace('\n', "\n>> ")),
        6 => format!("<p>{}</p><pre>{}</pre><p>{}</p>", html(before), html(level), html(after)),
        7 => format!("<div>{}</div>", html(&post).replace('\n', "<br />\n")),
        8 => format!("{width},{},{},{}", cell(before), cell(level), cell(after)),
        9 => json.to_string(),
        10 => format!("{json:#}").replace('<', "\\u003c").replace('>', "\\u003e"),
        11 => serde_json::json!({ "post": post }).to_string(),
        _ => format!("levels.append('{level}')  # {after}"),
    }
}

/// What levels and their wrappings are made of.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "TILES|", "TILES|CAST", "$a#b##TILES|CAST", "TILES", "CAST", "!6^1,2,2,0,201,0^", "||||", "3,r,",
    "8^1.2:3.4", "9:1|2", "$", "#", "|", "!", "^", ",", ";", ".", "0", "A", "é", "\u{a0}", " ", "\n",
    "\n> ", "\n// ", "\"", "“", "\\", "\\u20ac", "&#8217;", "&#124;", "&#036;", "&lt;", "<br>", "</p>",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_jumble_of_parts_upsets_the_compiler_or_an_editor(
        parts in prop::collection::vec(select(PARTS), 0..24),
        cursor in any::<prop::sample::Index>(),
    ) {
        let text = expand(&parts.concat());
        let source = Source::with_format("post.txt", &*text, Some(Format::Nreality));
        let document = Document::new("post.txt", &text, Some(Format::Nreality));
        let at = text.len() - cursor.index(text.len().min(60) + 1);
        let _ = (document.hover(at), document.complete(at), document.references(at));
        let colours = document.colours(0..text.len());
        prop_assert!(colours.is_sorted_by(|a, b| a.span.end <= b.span.start), "{}", text);

        let pieces = edit::levels(&source);
        prop_assert!(pieces.is_sorted_by(|a, b| a.end == b.start), "{}", text);
        prop_assert!(pieces.iter().all(|piece| source.text().get(piece.clone()).is_some()));
        let levels = compile(&text).levels;
        let is_n = Source::new("post.txt", &*text).format() == Ok(Format::Nreality);
        prop_assert!(!is_n || levels.len() == pieces.len().max(1), "{}", text);
        for thing in edit::describe(&source, 0).into_iter().flat_map(|design| design.things) {
            prop_assert!(!edit::form(&source, 0, Some(&thing.id)).is_empty());
            let drag = Change::Move { thing: thing.id.clone(), handle: 0, to: [99.0, 99.0] };
            for change in [drag, Change::Remove { thing: thing.id, handle: None }] {
                if let Ok(made) = edit::apply(&source, 0, &change) {
                    prop_assert!(TextEdit::apply(&made.edits, source.text()).is_some(), "{}", text);
                }
            }
        }
    }

    #[test]
    fn any_level_in_any_wrapping_gives_the_same_bytes(
        levels in prop::collection::vec(
            (level(), any::<bool>(), 0..13usize, [prose(), prose()], 40..120usize),
            1..4,
        ),
    ) {
        let (mut clean, mut wrapped) = (Vec::new(), String::new());
        for (data, is_record, way, prose, width) in levels {
            // In running prose, a `$` before a record's own is taken for part of its name.
            let prose = prose.map(|text| if is_record && way <= 2 { text.replace('$', "") } else { text });
            let level = if is_record { format!("$Name#me#race#{data}#") } else { data };
            wrapped += &(wrap(way, &level, &prose, width) + "\n");
            clean.push(level);
        }
        let (found, wanted) = (compile(&wrapped), compile_all(&clean));
        let is_expected = |code: &&str| ["html-escapes", "stray-dollar"].contains(code);
        prop_assert!(codes(&found).iter().all(is_expected), "{:?} in\n{}", codes(&found), wrapped);
        prop_assert!(found.pack.encode()? == wanted.pack.encode()?, "{}", wrapped);
    }
}
