//! The visual editor's changes to N levels: the text that each leaves, and what that compiles to.

use std::collections::BTreeMap;

use mapc::edit::{self, Change, Design, Gesture, Input, Point, Stroke};
use mapc::{Format, Source, TextEdit};
use mapc_spec::{Kind, Property};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::nreality::{build, codes, expand};

fn source(text: &str) -> Source {
    Source::new("level.txt", expand(text))
}

fn design(text: &str) -> Design {
    edit::describe(&source(text), 0).unwrap()
}

fn try_edit(text: &str, level: usize, change: &Change) -> Result<String, String> {
    let source = source(text);
    let edited = edit::apply(&source, level, change).map_err(|refusal| refusal.to_string())?;
    Ok(TextEdit::apply(&edited.edits, source.text()).unwrap())
}

fn edited(text: &str, changes: &[Change]) -> String {
    changes.iter().fold(expand(text), |text, change| try_edit(&text, 0, change).unwrap())
}

/// Asserts what `changes` make of the text after `CAST`, and that it compiles with nothing said.
#[track_caller]
fn check(before: &str, changes: &[Change], after: &str) {
    let text = edited(&format!("TILES|CAST{before}"), changes);
    assert_eq!(text.strip_prefix(&expand("TILES|CAST")), Some(after));
    assert_eq!(codes(&build(&text)), [""; 0]);
}

fn place(tool: &str, points: &[Point]) -> Change {
    Change::Place { tool: tool.into(), points: points.into() }
}

fn drag(thing: &str, handle: usize, to: Point) -> Change {
    Change::Move { thing: thing.into(), handle, to }
}

fn set(thing: &str, field: &str, value: &str) -> Change {
    let thing = Some(thing.to_owned()).filter(|thing| !thing.is_empty());
    Change::Set { thing, field: field.into(), value: value.into() }
}

fn remove(thing: &str) -> Change {
    Change::Remove { thing: thing.into(), handle: None }
}

fn connect(tool: &str, from: &str, to: &str) -> Change {
    Change::Connect { tool: tool.into(), from: from.into(), to: to.into() }
}

fn route(tool: &str, thing: &str, points: &[Point]) -> Change {
    Change::Route { tool: tool.into(), thing: thing.into(), points: points.into() }
}

fn paint(symbol: char, stroke: Stroke) -> Change {
    Change::Paint { tool: format!("tile {symbol}"), stroke }
}

fn tools(gestures: &[Gesture]) -> Vec<String> {
    let tools = edit::tools(Format::Nreality).into_iter();
    tools.filter(|tool| gestures.contains(&tool.gesture)).map(|tool| tool.id).collect()
}

#[test]
fn a_level_is_made_from_nothing() {
    let changes = [
        paint('1', Stroke::Line([0, 22], [30, 22])),
        place("ninja", &[[300.0, 300.0]]),
        place("exit", &[[204.0, 540.0], [120.0, 540.0]]),
        place("ninja", &[[60.0, 540.0]]),
        set("", "name", "Porch"),
    ];
    let floor = format!("{}1\n", "0".repeat(22)).repeat(31);
    let text = edited(&edit::blank(Format::Nreality), &changes);
    assert_eq!(text, format!("&userdata=\n$Porch###\n{floor}|5^60,540\n!11^204,540,120,540#\n"));
    assert_eq!(codes(&build(&text)), [""; 0]);
}

#[test]
fn every_tile_is_painted_where_it_is_meant() {
    let mut tools = tools(&[Gesture::Paint]);
    assert_eq!(tools.pop().unwrap(), "smooth");
    assert_eq!(tools.len(), 34);
    for (number, tool) in tools.into_iter().enumerate() {
        let text =
            edited("TILES|CAST", &[Change::Paint { tool, stroke: Stroke::Pencil(vec![[4, 7]]) }]);
        assert_eq!(usize::from(build(&text).level(0).unwrap().scene().tiles[8 * 33 + 5]), number);
        let span = design(&text).grid.unwrap().spans[7 * 31 + 4].clone().unwrap();
        assert_eq!(text.as_bytes()[span], [b'0' + number as u8]);
    }
    let short = format!("{}|CAST", "0".repeat(710));
    let text = edited(&short, &[paint('1', Stroke::Pencil(vec![[30, 22]]))]);
    assert_eq!(text, expand(&format!("{}1|CAST", "0".repeat(712))));
}

#[test]
fn every_tool_places_its_own_kind_under_the_pointer() {
    let mut kinds = Vec::new();
    for tool in tools(&[Gesture::Click, Gesture::Drag]) {
        let at = if tool.ends_with("door") { [312.0, 300.0] } else { [300.0, 300.0] };
        let before = source("TILES|CAST");
        let made = edit::apply(&before, 0, &place(&tool, &[at, at])).unwrap();
        let text = TextEdit::apply(&made.edits, before.text()).unwrap();
        let said: &[&str] = if tool == "area" { &["unheard-trigger"] } else { &[] };
        assert_eq!(codes(&build(&text)), said, "{tool}");

        let things = design(&text).things;
        let thing = things.iter().find(|thing| Some(&thing.id) == made.select.as_ref()).unwrap();
        assert!(thing.handles.iter().any(|handle| handle.at == at), "{tool}");
        kinds.extend(build(&text).level(0).unwrap().scene().entities.iter().map(|one| one.kind));
    }
    let is_missing =
        |kind: &&Kind| (Kind::Ninja..=Kind::Gate).contains(kind) && !kinds.contains(kind);
    // An area that nothing hears is left out of the program.
    assert_eq!(Vec::from_iter(Kind::ALL.iter().filter(is_missing)), [&Kind::Area]);
}

#[test]
fn every_handle_goes_where_it_is_dragged() {
    let text = "TILES|CAST!9^90,90,0,0,6,5,1,-1,0!9^1,1,1,0,5,5,0,0,0!2^300,300,0,-2!6^100,100,2,0,0,0\
        !12^300,300^^^1.2:3.4!0^300,300^^^,7,0,2,90,60||||||8^24.24:120.120";
    for (index, thing) in design(text).things.iter().enumerate() {
        for (number, handle) in thing.handles.iter().enumerate() {
            let to = match &*handle.label {
                "Door" if thing.label != "Exit" => [204.0, 216.0],
                "Direction" => [276.0, 300.0],
                _ => [204.0, 300.0],
            };
            let moved = edited(text, &[drag(&thing.id, number, to)]);
            let at = design(&moved).things[index].handles[number].at;
            assert_eq!(at.map(f64::round), to, "{} of {}", handle.label, thing.label);
            assert_eq!(edited(text, &[drag(&thing.id, number, handle.at)]), expand(text));
        }
    }
    check("!2^300,300,0,-2", &[drag("object 2", 1, [400.0, 290.0])], "!2^300,300,2,0");
    check("", &[place("locked door", &[[313.0, 295.0], [90.0, 90.0]])], "!9^90,90,0,0,12,12,1,0,0");
}

#[test]
fn paths_are_drawn() {
    let points = route("path", "object 2", &[[400.0, 300.0], [400.4, 200.0]]);
    let circle = route("circle", "object 2", &[[300.0, 360.0]]);
    check("!12^300,300", std::slice::from_ref(&points), "!12^300,300^^^400.300:400.200:300.300,8");
    check(
        "!12^300,300^^^RL,,,3",
        std::slice::from_ref(&points),
        "!12^300,300^^^400.300:400.200:300.300,8,,3",
    );
    check("!12^300,300", &[points, circle], "!12^300,300^^^,7,,2,90,60");
}

#[test]
fn a_path_follows_its_object_and_loses_one_point_at_a_time() {
    let mine = "!12^300,300^^^400.300:400.200:300.300,8,,3";
    let moved = "!12^240,300^^^400.300:400.200:240.300,8,,3";
    check(mine, &[drag("object 2", 0, [240.0, 300.0])], moved);
    check(mine, &[set("object 2", "x", "240")], moved);
    let exit = "!11^90,90,120,90^^^200.90:120.90,8";
    let moves = [drag("object 2", 0, [60.0, 60.0]), drag("object 2", 1, [132.0, 90.0])];
    let text = edited(&format!("TILES|CAST{exit}"), &moves);
    assert!(text.ends_with("!11^60,60,132,90^^^200.90:132.90,8"), "{text}");

    let erase = |handle| Change::Remove { thing: "object 2".into(), handle: Some(handle) };
    check(mine, &[erase(1)], "!12^300,300^^^400.200:300.300,8,,3");
    check(mine, &[erase(1), erase(1)], "!12^300,300");
    check("!12^300,300^^^,7,,2,90,60", &[erase(1)], "!12^300,300");
    check(mine, &[erase(0)], "");
}

#[test]
fn no_tool_hides_one_thing_under_another_like_it() {
    for tool in tools(&[Gesture::Click, Gesture::Drag]) {
        let click = place(&tool, &[[300.0, 300.0]]);
        let once = edited("TILES|CAST", std::slice::from_ref(&click));
        assert_eq!(edited(&once, &[click]), once, "{tool}");
    }
}

#[test]
fn a_drone_whose_type_is_changed_and_changed_back_has_lost_nothing() {
    let form = edit::form(&source("TILES|CAST!6^60,60,2,0,0,0"), 0, Some("object 2"));
    let field = form[0].fields.iter().find(|field| field.id == "type").unwrap();
    let Input::Choice { choices } = &field.input else { panic!("a type is chosen") };
    for own in ["", "^3", "^3,4"] {
        let text = expand(&format!("TILES|CAST!6^60,60,2,0,0,0{own}||||0,r,2||0^24.24:96.96"));
        for choice in choices {
            match try_edit(&text, 0, &set("object 2", "type", &choice.value)) {
                Ok(changed) => assert_eq!(edited(&changed, &[set("object 2", "type", "0")]), text),
                Err(cause) => {
                    assert!(!own.is_empty() && cause.contains("empty them first"), "{cause}")
                }
            }
        }
    }
}

#[test]
fn an_image_is_asked_for_by_the_very_name_that_was_set() {
    let names = [
        "montaña.png",
        "montan\u{303}a.png",
        "My Photo (1).JPG",
        " a.b  c (2).",
        "#1, 100%41 ^_^ a|b!;$&+'\"<i>.png",
        "what?.gif",
        "空😀.png",
    ];
    for (name, field) in names
        .iter()
        .flat_map(|&it| ["background", "foreground", "mod _icon"].map(|field| (it, field)))
    {
        for level in ["TILES|CAST", "$a###TILES|CAST#", r#"["$a###TILES|CAST#"]"#] {
            let source = source(&edited(level, &[set("", field, name)]));
            // The file is no image, so that the compiler says that it has read it.
            let images = BTreeMap::from([(name.to_owned(), vec![0])]);
            let build = mapc::compile_with_images(
                std::slice::from_ref(&source),
                &Default::default(),
                &images,
            );
            assert_eq!(codes(&build), ["bad-image"], "{name} as {field}");
            let mut fields = edit::form(&source, 0, None).into_iter().flat_map(|it| it.fields);
            assert_eq!(fields.find(|it| it.id == field).unwrap().value, name);
        }
    }
    assert!(edited("TILES|CAST", &[set("", "background", "a b.png?3")]).ends_with("|a%20b.png?3"));
}

#[test]
fn a_name_is_escaped_for_what_its_level_stands_in_or_else_refused() {
    let name = r#"Rats, "cats" & <b>'s [x]; a\b"#;
    for (file, result) in [
        (r#"{"a": "$A###TILES|CAST#", "b": "NEXT"}"#, Ok(r#"Rats, \"cats\" & <b>'s [x]; a\\b"#)),
        (
            "{\"a\":\"$A###TILES|CAST#\"}\n{\"a\":\"NEXT\"}",
            Ok(r#"Rats, \"cats\" & <b>'s [x]; a\\b"#),
        ),
        ("id,map\n1,\"$A###TILES|CAST#\"\n2,\"NEXT\"", Ok(r#"Rats, ""cats"" & <b>'s [x]; a\b"#)),
        ("<p>$A###TILES|CAST#</p><p>NEXT</p>", Ok(r#"Rats, "cats" &amp; &lt;b&gt;'s [x]; a\b"#)),
        (
            "<a b=\"$A###TILES|CAST#\">NEXT</a>",
            Ok(r#"Rats, &quot;cats&quot; &amp; &lt;b&gt;'s [x]; a\b"#),
        ),
        ("```\n$A###TILES|CAST#\n```\nNEXT", Ok(name)),
        ("maps = [\"$A###TILES|CAST#\", \"NEXT\"]", Err("a string, which a `\"`")),
        ("load('$A###TILES|CAST#', 'NEXT')", Err("a string, which a `'`")),
        ("1;$A###TILES|CAST#;x\n2;NEXT;y", Err("a table's cell, which a `\"`")),
        ("[code]$A###TILES|CAST#[/code]\nNEXT", Err("a forum's tag")),
    ] {
        let file = file.replace("NEXT", "$B###TILES|CAST#");
        match (try_edit(&file, 0, &set("", "name", name)), result) {
            (Ok(text), Ok(written)) => {
                assert_eq!(text, expand(&file.replace("$A", &format!("${written}"))));
                let names = Vec::from_iter(build(&text).levels.into_iter().map(|it| it.name));
                assert_eq!(names, [name, "B"], "{file}");
            }
            (Err(cause), Err(says)) => assert!(cause.contains(says), "{file}: {cause}"),
            (got, _) => panic!("{file}: {got:?}"),
        }
    }
}

#[test]
fn the_source_for_the_original_game_keeps_the_demos() {
    let demos = |build: &mapc::Build| Vec::from_iter(build.levels.iter().map(|it| it.demo.clone()));
    let before = build("$a###TILES|CAST#9:1|2#\n$b###TILES|CAST#\nTILES|CAST\n8:3|4\n");
    let whole = mapc::for_original(&before);
    assert_eq!(demos(&build(&whole.text)), [Some("9:1|2".into()), None, Some("8:3|4".into())]);
    assert_eq!((whole.text.matches("&userdata=").count(), whole.warnings.len()), (1, 0));

    let faulty = mapc::for_original(&build("$a###TILES|CAST|||||r,0#\n$b###TILES|CAST#9:1|2#"));
    assert_eq!(demos(&build(&faulty.text)), [Some("9:1|2".into())]);
    assert!(faulty.warnings[0].message.contains("leaves out 1 level:"));

    let Some(file) = mapc_testing::corpus("nreality/found") else { return };
    let before = mapc_testing::build_file(&file.join("with-demos.txt"));
    assert_eq!(demos(&before).iter().flatten().count(), 15);
    assert_eq!(demos(&build(&mapc::for_original(&before).text)), demos(&before));
}

#[test]
fn triggers_are_connected_and_go_with_their_things() {
    let door = "!9^90,90,0,0,5,5,1,0,0";
    let start = connect("start", "object 2", "object 3");
    let wired = format!("{door}^1!3^300,300^^1,1");
    check(&format!("{door}!3^300,300"), &[start.clone(), start], &wired);
    check(&wired, &[remove("object 2")], "!3^300,300");
    check(&wired, &[remove("object 3")], door);

    let area = [place("area", &[[24.0, 24.0], [96.0, 96.0]]), connect("off", "area 0", "object 2")];
    check("!7^300,300,3", &area, "!7^300,300,3^^,,,,2||||||0^24.24:96.96^,,,2");
    check("!7^300,300,3^^,,,,2||||||0^24.24:96.96^,,,2", &[remove("object 2")], "");
    check(
        "!0^1,1!12^9,9!0^2,2||||15,r,2;3,r,9",
        &[remove("object 2"), remove("object 2")],
        "!0^2,2||||3,r,9",
    );
}

#[test]
fn fields_are_set_and_unset() {
    let gold = "!0^90,90";
    check(
        gold,
        &[set("object 2", "mod r", "9"), set("object 2", "mod r", "12")],
        "!0^90,90||||3,r,12",
    );
    check("!0^90,90||||3,R, 9;3,r,5", &[set("object 2", "mod r", "")], gold);
    check("|||race", &[set("", "mod jumpAmt", "2"), set("", "type", "dda")], "|||dda||jumpAmt,2");
    check("!6^60,60,2,0,0,0^3", &[set("object 2", "type", "131")], "!6^60,60,2,0,131,0^,,,,3");

    let icon =
        edited("TILES|CAST", &[set("", "mod _icon", "me.png"), set("", "mod _icon x", "-8")]);
    assert_eq!(icon, expand("TILES|CAST|||||_icon,-8^-12^me.png;_xscale,100;_yscale,100"));
    assert_eq!(edited(&icon, &[set("", "mod _icon", "")]), expand("TILES|CAST"));
}

#[test]
fn every_field_of_every_form_holds_what_it_is_given() {
    for tool in tools(&[Gesture::Click, Gesture::Drag]) {
        let text = edited("$###TILES|CAST#", &[place(&tool, &[[300.0, 300.0]])]);
        let id = (tool != "ninja").then(|| design(&text).things.pop().unwrap().id);
        let fields = |text: &str| -> Vec<_> {
            let sections = edit::form(&source(text), 0, id.as_deref());
            sections.into_iter().flat_map(|section| section.fields).collect()
        };
        let all = fields(&text);
        assert!(all.len() > 4, "{tool}");
        for field in all.iter().filter(|field| !field.id.starts_with("mod _icon ")) {
            assert_eq!(all.iter().filter(|other| other.id == field.id).count(), 1, "{}", field.id);
            let value = match (&field.input, &*field.id) {
                // No other drone could keep its text.
                (_, "type") if tool == "text" => &field.value,
                (_, "mod _color") => "0.255.0.0.0.0.100.0",
                (_, "path route") => "RL",
                (_, "x0.y0:x1.y1") => "1.2:30.40",
                (Input::Choice { choices }, _) => &choices[1].value,
                (Input::Flag, _) => "1",
                (Input::Colour, _) => "00ff80",
                (Input::Image, _) => "my #1, sky;.png",
                (Input::Lines, _) => "Hi: ¡you!\nthere\n---\nBye",
                _ => "7",
            };
            let changed = edited(&text, &[set(id.as_deref().unwrap_or(""), &field.id, value)]);
            let now = fields(&changed).into_iter().find(|now| now.id == field.id).unwrap();
            assert_eq!(now.value, value, "{tool}: {}", field.id);
            let build = build(&changed);
            let is_fault = |code: &&str| code.starts_with("bad-") || code.starts_with("unknown-");
            assert!(build.errors == 0 && !codes(&build).iter().any(is_fault), "{changed}");
        }
    }
}

#[test]
fn a_mod_from_a_form_reaches_the_program() {
    let text =
        edited("TILES|CAST!1^90,90", &[set("object 2", "mod stiff", "0.5"), set("", "mod r", "4")]);
    let program = build(&text).level(0).unwrap();
    let scene = program.scene();
    assert_eq!(scene.number(&scene.entities[2], Property::Stiffness), Some(0.5));
    assert_eq!(scene.number(&scene.entities[0], Property::Radius), Some(4.0));
}

#[test]
fn the_layout_and_the_other_levels_stay() {
    let file = "Two maps.\n$a###TILES|CAST#\nThe second:\n$b###TILES\n| 5^60, 564\n! 0^9,9\n! 12^7,7 #9:1|2#\nBye";
    let change = |change| try_edit(file, 1, &change).unwrap();
    let replaced = |old, new| expand(&file.replace(old, new));
    assert_eq!(change(drag("object 0", 0, [60.0, 300.0])), replaced("60, 564", "60, 300"));
    assert_eq!(change(remove("object 1")), replaced("! 0^9,9\n", ""));
    assert_eq!(change(remove("object 2")), replaced("\n! 12^7,7", ""));
    assert_eq!(change(place("gold", &[[5.0, 5.0]])), replaced("12^7,7", "12^7,7\n! 0^5,5"));
    assert_eq!(change(set("", "author", "me")), replaced("$b#", "$b#me"));
    assert_eq!(edit::levels(&source(file)).len(), 2);

    let page = format!("<p>&lt;{}|CAST</p>", "0".repeat(712));
    let painted = edited(&page, &[paint('0', Stroke::Pencil(vec![[0, 0]]))]);
    assert_eq!(painted, expand("<p>TILES|CAST</p>"));
    assert_eq!(
        edited("TILES|CAST\n9:1|2", &[set("", "name", "x")]),
        expand("$x###TILES|CAST#\n9:1|2#")
    );
}

#[test]
fn what_cannot_be_written_is_refused() {
    for (change, reason) in [
        (set("object 0", "x", "left"), "the x must be a number, such as `5` or `-0.25`"),
        (set("object 0", "x", "1 5"), "the x must be a number, such as `5` or `-0.25`"),
        (
            set("", "background", "C:\\sky.png"),
            "the background must be a file's name, with no `:`, `\\` or line end in it",
        ),
        (set("", "author", "a#b"), "the author cannot have `#` in it"),
        (set("", "name", "a;$b"), "there, a `$`, `#` or `|` would divide the record"),
        (set("object 0", "path route", "R!L"), "the route cannot have `!` in it"),
        (
            connect("start", "object 0", "object 1"),
            "only a door or an area can send a trigger, so start on one",
        ),
        (route("path", "object 2", &[[1.0, 1.0]]), "a guard cannot follow a path"),
        (remove("object 3"), "that is no longer in the level"),
        (drag("object 0", 1, [1.0, 1.0]), "it has no such handle"),
    ] {
        assert_eq!(try_edit("TILES|CAST!4^90,90,1", 0, &change), Err(reason.into()));
    }
    check("", &[place("gold", &[[f64::NAN, f64::INFINITY]])], "!0^0,599");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The editor and the decompiler write, and the form and the compiler read.
    #[test]
    fn what_is_written_reads_back_as_the_same_value(
        name in "[a-z]([ #|^,;!é]?[a-z][$]?){0,5}[a-z]",
        category in "[a-z]([ |^,;!é]?[a-z][$]?){0,5}[a-z]",
        address in "http://[a-z,;^!% ]{0,8}/[a-z]{1,5}",
        text in "[ -~\n]{1,12}|\\PC{1,12}",
        number in prop::num::f64::NORMAL,
        colour in 0..1u32 << 24,
    ) {
        let (number, colour) = (mapc_spec::Real::from(number).to_string(), format!("{colour:06x}"));
        let fields = [
            ("", "name", &name),
            ("", "type", &category),
            ("", "background", &address),
            ("", "mod jumpAmt", &number),
            ("object 2", "own textArray", &text),
            ("object 2", "own textColor", &colour),
        ];
        let mut changes = vec![place("text", &[[300.0, 300.0]])];
        changes.extend(fields.map(|(thing, field, value)| set(thing, field, value)));
        let typed = edited("$###TILES|CAST#", &changes);
        let program = build(&typed).level(0).unwrap();
        let decompiled = mapc::decompile(&program).text;
        prop_assert_eq!(program.name(), &name);
        prop_assert!(build(&decompiled).level(0).unwrap().code() == program.code());
        for level in [typed, decompiled] {
            for (thing, id, value) in fields {
                let form = edit::form(&source(&level), 0, Some(thing).filter(|it| !it.is_empty()));
                let mut fields = form.into_iter().flat_map(|section| section.fields);
                prop_assert_eq!(&fields.find(|field| field.id == id).unwrap().value, value);
            }
        }
    }
}
