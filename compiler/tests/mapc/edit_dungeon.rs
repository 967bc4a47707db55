//! The visual editor of dungeons: each change compiles to what was meant, by a small edit.

use mapc::edit::{self, Change, Point, Refusal};
use mapc::{Format, Options, Source, TextEdit};
use mapc_spec::dungeon::{Direction, Lock, Plan, Room, tidy};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::assist::{examples, seeded};

fn source(text: &str) -> Source {
    Source::new("dungeon.txt", text)
}

fn try_change(text: &str, change: &Change) -> Result<String, Refusal> {
    Ok(TextEdit::apply(&edit::apply(&source(text), 0, change)?.edits, text).unwrap())
}

fn changed(text: &str, changes: &[Change]) -> String {
    changes.iter().fold(text.into(), |text, change| try_change(&text, change).expect(&text))
}

fn place(tool: &str, points: &[Point]) -> Change {
    Change::Place { tool: tool.into(), points: points.into() }
}

fn set(thing: &str, field: &str, value: &str) -> Change {
    let thing = Some(thing.to_owned()).filter(|thing| !thing.is_empty());
    Change::Set { thing, field: field.into(), value: value.into() }
}

fn remove(thing: &str) -> Change {
    Change::Remove { thing: thing.into(), handle: None }
}

fn plan(text: &str) -> Plan {
    let build = mapc::compile(&[source(text)], &Options::default());
    Plan::of(build.level(0).expect(text).scene())
}

#[test]
fn a_dungeon_is_clicked_together_from_nothing() {
    let text = changed(
        &edit::blank(Format::Dungeon),
        &[
            place("room", &[[0.0, 0.1], [2.2, 0.0]]),
            place("room", &[[0.1, 0.9]]),
            place("locked", &[[1.6, 0.1]]),
            place("item", &[[0.0, 1.0]]),
            set("item 0", "name", "brass key"),
            set("door 1,0,1", "east closed", "Locked, alas."),
            place("goal", &[[2.0, 0.0]]),
            set("goal", "text", "Free, at last!"),
            set("room 0,1", "description", "A shed."),
            set("start", "facing", "east"),
            set("", "author", "Ana"),
            set("", "backpack", "apple, map"),
            set("", "language", "es"),
        ],
    );
    let expected = "<t,My dungeon,Ana>\n<m,language,es>\n<l,0,0,1>\n<i,apple, map>\n<u,0,1,brass key>\n\
                    <d,0,0,1,0, 1,0,3,0, 1,0,1,1, 2,0,3,0, 0,0,0,0, 0,1,2,0>\n\
                    <r,1,0,1,brass key,,\"Locked, alas.\",>\n<p,0,1,A shed.>\n<w,2,0,,Free, at last!>\n<end>\n";
    assert_eq!(text, expected);
    assert_eq!(mapc::compile(&[source(&text)], &Options::default()).diagnostics, []);
}

#[test]
fn keys_and_locks_are_paired_in_order_and_never_with_the_backpack() {
    let corridor = changed("<l,0,0>\n<i,apple>\n", &[place("room", &[[0.0, 0.0], [3.0, 0.0]])]);
    let locks = [0.6, 1.6].map(|x| place("locked", &[[x, 0.0]]));
    let items = [0.0, 1.0].map(|x| place("item", &[[x, 0.0]]));
    for changes in [[locks.clone(), items.clone()], [items, locks.clone()]] {
        let text = changed(&corridor, &changes.concat());
        for part in ["<u,0,0,key, 1,0,key 2>", "<r,0,0,1,key,", "<r,1,0,1,key 2,"] {
            assert!(text.contains(part), "{text}");
        }
    }
    let behind = [place("item", &[[3.0, 0.0]]), set("item 0", "name", "gold"), locks[0].clone()];
    assert!(changed(&corridor, &behind).contains("<r,0,0,1,key,"));
    let spanish = changed(&corridor, &[set("", "language", "es"), place("riddle", &[[0.6, 0.0]])]);
    assert!(spanish.contains("<r,0,0,1,llave,,La puerta pregunta"), "{spanish}");
}

#[test]
fn a_list_keeps_its_layout_and_its_comments() {
    let door = [place("door", &[[0.0, 0.4]])];
    for (before, after) in [
        ("<d>", "<d,0,0,0,0, 0,1,2,0>"),
        ("<d,5,5,0,0,5,6,2,0,>", "<d,5,5,0,0,5,6,2,0,0,0,0,0,0,1,2,0,>"),
        ("[d,\n  5,5,0,0,\n  5,6,2,0\n]", "[d,\n  5,5,0,0,\n  5,6,2,0,\n  0,0,0,0,\n  0,1,2,0\n]"),
        ("<d,\n 5,5,0,0, # up\n>", "<d,\n 5,5,0,0, # up\n 0,0,0,0,\n 0,1,2,0,\n>"),
    ] {
        let [before, after] = [before, after].map(|list| format!("<l,0,0>\n{list}\n"));
        assert_eq!(changed(&before, &door), after);
        assert_eq!(plan(&changed(&after, &[remove("door 0,0,0")])).start, plan(&before).start);
    }
    let items = "<u,\n 0,0,lamp, # lit\n 0,0,rope,\n 0,0,egg>";
    assert_eq!(changed(items, &[remove("item 0")]), "<u,\n # lit\n 0,0,rope,\n 0,0,egg>");
    assert_eq!(changed(items, &[remove("item 1")]), "<u,\n 0,0,lamp, # lit\n 0,0,egg>");
    let moved = Change::Move { thing: "item 2".into(), handle: 0, to: [0.2, -3.0] };
    assert_eq!(changed(items, &[moved]), items.replace("0,egg", "-3,egg"));
}

#[test]
fn what_is_added_and_removed_leaves_no_trace() {
    let starter = Format::Dungeon.starter();
    let there_and_back = [
        place("room", &[[0.0, 0.0], [-1.0, 0.0]]),
        place("riddle", &[[-0.5, 0.0]]),
        place("item", &[[-1.0, 0.0]]),
        set("room -1,0", "description", "Dark > light"),
        remove("room -1,0"),
    ];
    assert_eq!(changed(starter, &there_and_back), starter);
}

#[test]
fn a_text_may_hold_commas_and_quotes_together() {
    let text = changed(
        "<d,0,0,0,1>\n",
        &[
            set("door 0,0,0", "north closed", r#"The troll says, "What has keys?""#),
            set("door 0,0,0", "north open", "«Hola», dice"),
            set("", "title", r#"Rats, bats and "cats""#),
        ],
    );
    let expected = r#"<t,"Rats, bats and ""cats""">
<d,0,0,0,1>
<r,0,0,0,,"««Hola»», dice","The troll says, ""What has keys?""",>
"#;
    assert_eq!(text, expected);
    let riddle = plan(&text).riddles.into_values().next().unwrap();
    assert_eq!(&*riddle.closed_text, r#"The troll says, "What has keys?""#);
    assert_eq!(&*riddle.open_text, "«Hola», dice");
    assert_eq!(edit::form(&source(&text), 0, None)[0].fields[0].value, r#"Rats, bats and "cats""#);
}

#[test]
fn only_the_record_that_needs_other_brackets_is_written_anew() {
    let text = changed("[u, 0,0,a, 0,0,b]\n<d, 0,0,0,0>\n", &[set("item 1", "name", "b]")]);
    assert_eq!(text, "<u,0,0,a,0,0,b]>\n<d, 0,0,0,0>\n");
    let text = changed("<d, 0,0,0,0>\n", &[set("door 0,0,0", "north open", "a>b")]);
    assert_eq!(text, "<d, 0,0,0,0>\n[r,0,0,0,,a>b,,]\n");
}

#[test]
fn a_change_that_cannot_be_made_is_refused() {
    for (text, change, says) in [
        ("<l,0,0>", remove("room 0,0"), "move the start"),
        ("<l,0,0>", place("room", &[[5.0, 5.0]]), "beside a room"),
        ("<l,0,0>", place("room", &[[0.0, 0.0], [f64::INFINITY, f64::NAN]]), "up to 1000"),
        ("<u,0,0,egg>", set("item 0", "name", "a,b"), "comma"),
        ("<l,0,0>\n<w,0,0>", set("goal", "item", "a,b"), "comma"),
        ("<d,0,0,0,1>", set("door 0,0,0", "north key", "a>b"), "comma"),
        ("<u,0,0,egg>", set("item 7", "name", "hen"), "cannot be set"),
        ("<l,0,0>\n<d,0,0,0>", place("door", &[[0.4, 0.0]]), "mend that first"),
        ("<l,0,0>", set("room 0,0", "description", "See [l,1,1]"), "another record"),
        ("<l,0,0", place("start", &[[1.0, 0.0]]), "closing bracket"),
        ("<l,0,0>\n#= progress\n<l,1,0>", place("start", &[[2.0, 0.0]]), "saved game"),
    ] {
        let refusal = try_change(text, &change).unwrap_err().to_string();
        assert!(refusal.contains(says), "{text}: {refusal}");
    }
}

#[test]
fn rooms_and_doors_lead_to_their_text() {
    let text = "<d,0,0,1,1, 1,0,3,0>\n<r,0,0,1,egg,,,>\n<u,1,0,egg>";
    let things = edit::describe(&source(text), 0).unwrap().things;
    let shown = things.iter().map(|thing| {
        let spans = Vec::from_iter(thing.spans.iter().map(|span| &text[span.clone()]));
        format!("{} = {}: {}", thing.id, thing.label, spans.join(" "))
    });
    let expected = [
        "room 0,0 = Room 0,0: 0,0,1,1 <r,0,0,1,egg,,,>",
        "room 1,0 = Room 1,0: 1,0,egg 1,0,3,0",
        "door 0,0,1 = Locked door: 0,0,1,1 1,0,3,0 <r,0,0,1,egg,,,>",
        "start = Start: ",
        "item 0 = egg: 1,0,egg",
    ];
    assert_eq!(Vec::from_iter(shown), expected);
}

#[test]
fn no_item_lies_on_another() {
    let things =
        edit::describe(&source("<u,0,0,a, 0,0,b, 0,0,c, 0,0,d, 0,0,e>"), 0).unwrap().things;
    let items = things.iter().filter(|thing| thing.id.starts_with("item"));
    let heights = Vec::from_iter(items.map(|item| item.handles[0].at[1]));
    assert!(heights.len() == 5 && heights.is_sorted_by(|a, b| a - b > 0.1), "{heights:?}");
}

const UNTIDY: &str = "A tale. <l,9,9> [L, ٠ , 0] [i] <i,\n hat # worn\n>\n《u，1，0，egg，》<d,0,0,1,0, # out\n\
                      \t1,0,3,0 # back\n , 0,0,0,1,\n\n 0,1,2,0 # last\n><r,0,0,0,egg,a，b,\"c,d\",e> # riddle\n<w,0,1,egg>";

fn any_dungeon() -> impl Strategy<Value = String> {
    select(
        [examples(Format::Dungeon), vec![UNTIDY.into(); 3], vec![edit::blank(Format::Dungeon)]]
            .concat(),
    )
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn every_click_compiles_to_what_was_meant(
        mut text in any_dungeon(),
        clicks in prop::collection::vec((0..7, -1..2, -1..2, select(&Direction::ALL[..]), any::<Index>()), 1..14),
    ) {
        for (tool, x, y, way, index) in clicks {
            let mut meant = plan(&text).start;
            let (room, (dx, dy)) = (Room { x, y }, way.step());
            let point = [f64::from(x) + 0.4 * f64::from(dx), f64::from(y) + 0.4 * f64::from(dy)];
            let sides = [room.side(way), room.side(way).way_back().unwrap()];
            let change = match tool {
                0 | 1 => {
                    meant.doors.extend(sides.map(|side| (side, Lock::Open)));
                    place("door", &[point])
                }
                2 => {
                    meant.doors.retain(|side, _| !sides.contains(side));
                    place("wall", &[point])
                }
                3 => {
                    meant.room = room;
                    place("start", &[point])
                }
                4 if room != meant.room => {
                    meant.doors.retain(|side, _| side.room != room && side.beyond() != Some(room));
                    meant.items.retain(|(place, _)| *place != room);
                    remove(&format!("room {room}"))
                }
                5 if !meant.items.is_empty() => {
                    let index = index.index(meant.items.len());
                    meant.items.remove(index);
                    remove(&format!("item {index}"))
                }
                _ => {
                    meant.items.push((room, "new".into()));
                    text = changed(&text, &[place("item", &[point])]);
                    set(&format!("item {}", meant.items.len() - 1), "name", "new")
                }
            };
            let new = changed(&text, &[change]);
            prop_assert_eq!(plan(&new).start, meant, "{}\n-----\n{}", text, new);
            prop_assert_eq!(comments(&new), comments(&text));
            text = new;
        }
    }

    #[test]
    fn any_story_is_kept_as_it_was_typed(text in any_dungeon(), story in "[ab ,，>\\]#\n😀\"«»]{0,8}") {
        let room = Room { x: 0, y: 0 };
        let changes = [
            place("locked", &[[0.0, 0.4]]),
            set("door 0,0,0", "north closed", &story),
            set("room 0,0", "description", &story),
            set("", "title", &story),
        ];
        let new = changed(&text, &changes);
        let riddle = plan(&new).riddles.remove(&room.side(Direction::North));
        prop_assert_eq!(riddle.map(|riddle| riddle.closed_text.to_string()).unwrap_or_default(), tidy(&story));
        for thing in [Some("room 0,0"), None] {
            prop_assert_eq!(&edit::form(&source(&new), 0, thing)[0].fields[0].value, &tidy(&story));
        }
    }
}
