//! What commands do, and what the player is told.

use insta::assert_snapshot;
use mapc_testing::dungeon::{play, state_after, type_line, view};
use mapc_testing::{build, compile};
use mapc_vm::dungeon::{Direction, Language, Phrasebook, Room, Typed};
use mapc_vm::{Machine, Outcome};

const CELLAR: &str = "<r,0,0,0,key,The hatch is up.,A hatch is shut.,It creaks open.><r,0,1,1,key,,,>\
                      <i,rope><u,0,0,key,0,0,coin,0,0,coin,0,1,gem>\
                      <d,0,0,0,1,0,1,2,0,0,1,1,1,1,1,3,0><w,0,1,gem>";

/// All that is said while some commands, which `;` separates, are typed.
fn transcript(source: &str, language: Option<Language>, commands: &str) -> String {
    let mut machine = Machine::new(&compile(source));
    let book = Phrasebook::new(&view(&machine).plan().wording, language);
    let told = |machine: &Machine, typed| -> String {
        view(machine).narrate(&book, &typed).into_iter().map(|line| line.text + "\n").collect()
    };
    let mut text = told(&machine, Typed::Blank);
    for line in commands.split(';') {
        let typed = book.read(line);
        machine.tick(view(&machine).resolve(&typed).unwrap());
        text += &format!("> {line}\n{}", told(&machine, typed));
    }
    text
}

#[test]
fn every_situation_has_its_reply() {
    let commands =
        "h;f;dance;p;p kye;u key;u rope;d rope;b;take KEY;u key;use key;f;p gem;r;u key;look";
    assert_snapshot!(transcript(CELLAR, None, commands));
}

#[test]
fn the_game_speaks_the_language_of_the_file_or_of_the_player() {
    let spanish = format!("<m,language,ES-mx>{CELLAR}");
    assert_snapshot!(
        transcript(&spanish, None, "ayuda;tomar key")
            + &transcript(&spanish, Some(Language::French), "aide;prendre key;soltar key")
            + &transcript(CELLAR, Some(Language::Portuguese), "ajuda;pegar key")
    );
}

#[test]
fn a_file_can_replace_messages_without_any_english_creeping_in() {
    let source =
        "<m,floor,Kuna {items} {x}><m,not-here,Hakuna {item}.><c,p,chukua><u,0,0,{items},0,0,jiwe>";
    let text = transcript(source, None, "chukua jiwa");
    assert!(
        text.contains("Kuna {items}, jiwe {x}\n") && text.contains("Hakuna jiwa.\nYou are"),
        "{text}"
    );
}

#[test]
fn pasted_messages_give_the_built_in_language() {
    let pasted = format!("{}{CELLAR}", mapc::dungeon_messages("fr").unwrap());
    let commands = "f;p kye;p key;u key;f;p gem;?!";
    assert_eq!(
        transcript(&pasted, None, commands),
        transcript(CELLAR, Some(Language::French), commands)
    );
}

#[test]
fn blank_lines_and_requests_take_no_tick_but_nonsense_does() {
    let lines = ["", " \u{a0}\u{200b}", "save", "QUIT", "reset", "fish", "reset the trap", "p"];
    let machine = play(&compile(CELLAR), lines);
    assert_eq!(machine.ticks(), 3);
    assert_eq!(view(&machine).state(), view(&machine).plan().start);
}

#[test]
fn the_longest_word_wins_and_the_files_words_beat_built_in_ones() {
    assert_eq!(state_after("<u,0,0,up,0,0,hat>", "Pick  UP hat").backpack, ["hat".into()]);
    assert_eq!(state_after("<u,0,0,up>", "ｐ up").backpack, ["up".into()]);
    assert_eq!(state_after("<l,0,0><c,r,left>", "left now").facing, Direction::East);
    assert_eq!(state_after("<l,0,0><c,r,l>", "l").facing, Direction::West);
}

#[test]
fn case_is_ignored_unless_some_item_is_spelt_just_so() {
    let source = "<u,0,0,Co,0,0,CO,0,0,Co,5,5,cO>";
    assert_eq!(state_after(source, "p co").backpack, ["Co".into(), "Co".into()]);
    assert_eq!(state_after(source, "p cO").backpack, []);
    assert_eq!(state_after(source, "p CO;p Co;d co").items.last().unwrap().1, "CO".into());
}

#[test]
fn a_goal_is_met_at_the_end_of_a_tick_and_play_goes_on() {
    let program = compile("<d,0,0,0,0><w,0,0,>");
    assert_eq!(Machine::new(&program).outcome(), Outcome::Running);
    assert_eq!(play(&program, ["f"]).outcome(), Outcome::Running);
    let machine = play(&program, ["look", "f"]);
    assert_eq!((machine.outcome(), view(&machine).room()), (Outcome::Won, Room { x: 0, y: 1 }));
}

#[test]
fn nobody_walks_off_the_grid_where_no_save_could_follow() {
    assert_eq!(state_after("<l,0,1000000><d,0,1000000,0,0>", "f").room.y, 1_000_000);
}

#[test]
fn a_tick_allocates_nothing_even_on_a_fork() {
    let fresh = Machine::new(&compile(CELLAR));
    let lines = ["p coin", "d coin", "p key", "u key", "f", "p gem", "b", "h", "xyzzy"];
    let commands = lines.map(|line| view(&fresh).command(line).unwrap());
    let mut fork = fresh.clone();
    let counted = allocation_counter::measure(|| {
        commands.into_iter().for_each(|command| fork.tick(command));
        assert_eq!(fork.outcome(), Outcome::Won);
        fork.clone_from(&fresh);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn ten_thousand_rooms_hold_ten_thousand_items() {
    let list = |group: fn(usize) -> String| (0..10_000).map(group).collect::<String>();
    let (items, doors) =
        (list(|y| format!(",0,{y},gem {y}")), list(|y| format!(",0,{y},0,0,0,{},2,0", y + 1)));
    let commands = (0..10_000).flat_map(|y| [format!("p Gem {y}"), "f".to_owned()]);
    let machine = play(&compile(&format!("<u{items}><d{doors}>")), commands);
    assert_eq!((view(&machine).room().y, view(&machine).backpack().len()), (10_000, 10_000));
}

#[test]
fn a_crowd_of_one_name_is_dropped_and_picked_up_in_order() {
    let crowd = format!("<i{}><d,0,0,0,0>", ",gem,Gem".repeat(20_000));
    let machine = play(&compile(&crowd), std::iter::repeat_n("d GEM", 39_999).chain(["p Gem"]));
    assert_eq!(view(&machine).floor(), ["gem"; 20_000]);
    assert_eq!(view(&machine).backpack(), ["Gem"; 20_000]);
}

#[test]
fn the_title_is_told_at_the_start_and_a_description_in_its_room() {
    let source = "<t,\"Up, up\",Ada, Bo><p,0,1,A kitchen, warm.><d,0,0,0,0,0,1,2,0>";
    let text = transcript(source, None, "f");
    assert!(text.starts_with("Up, up — Ada, Bo\nWelcome"), "{text}");
    assert!(text.contains("You walk on.\nA kitchen, warm.\nYou are facing north.\n"), "{text}");
    assert_eq!(text.matches("cave room").count(), 1);
    mapc_testing::assert_decompiles(&compile(source));
}

#[test]
fn each_tick_tells_what_happened_in_it() {
    use mapc_vm::EventKind::*;
    let mut machine = Machine::new(&compile(CELLAR));
    machine.record_events(true);
    let ticks: [(&str, &[_]); 8] = [
        ("f", &[Blocked]),
        ("p key", &[Collected]),
        ("d rope", &[Dropped]),
        ("b", &[]),
        ("u key", &[DoorOpened]),
        ("f", &[Stepped]),
        ("p gem", &[Collected, Won]),
        ("u gem", &[Blocked]),
    ];
    for (line, expected) in ticks {
        type_line(&mut machine, line);
        assert_eq!(Vec::from_iter(machine.events().iter().map(|event| event.kind)), expected);
    }
}

#[test]
fn the_examples_are_won_and_give_no_message() {
    let examples =
        mapc_examples::ALL.iter().filter(|example| example.path.starts_with("dungeons/"));
    let outcome = |example: &mapc_examples::Example| {
        let build = build(mapc::Source::new(example.path, example.source), true);
        assert_eq!(build.diagnostics, []);
        play(&build.level(0).unwrap(), example.win.lines()).outcome()
    };
    assert_eq!(examples.map(outcome).collect::<Vec<_>>(), [Outcome::Won; 2]);
}
