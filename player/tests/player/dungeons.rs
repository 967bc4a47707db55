//! What is particular to a game whose commands are typed.

use mapc_player::Event;
use mapc_player::Key::*;
use mapc_vm::Outcome;

use crate::support::*;

fn started() -> Desk {
    let mut desk = Desk::play(DUNGEON);
    desk.command("p lamp");
    desk
}

#[test]
fn unsaved_progress_is_not_dropped_without_asking() {
    for keys in [[Escape, R], [Escape, Escape], [Escape, Q], [Escape, L], [Escape, F5]] {
        for refusal in [Enter, Escape, N, R] {
            let mut desk = started();
            desk.tap(&keys);
            assert!(desk.app.question().is_some(), "{keys:?}");
            desk.tap(&[refusal]);
            desk.command("f");
            assert!(
                desk.app.is_open() && desk.result() == (Outcome::Won, 2),
                "{keys:?} {refusal:?}"
            );
        }
    }
}

#[test]
fn yes_drops_it_and_with_nothing_to_lose_there_is_no_question() {
    let mut desk = started();
    desk.tap(&[Escape, R, Y]);
    assert_eq!(desk.result(), (Outcome::Running, 0));
    desk.tap(&[Escape, Escape]);
    assert!(!desk.app.is_open());
}

#[test]
fn a_command_is_taken_back() {
    let mut desk = started();
    desk.command("r");
    desk.app.handle(Event::Down(LeftCtrl));
    desk.tap(&[Backspace]);
    desk.app.handle(Event::Up(LeftCtrl));
    desk.command("f");
    assert_eq!(desk.text(), "p lamp\nf");
    assert!(desk.app.transcript().unwrap().iter().all(|(_, text)| *text != "> r"));
    assert_eq!(desk.app.record(0).unwrap().assisted.unwrap().time.ticks, 2);
}

#[test]
fn the_best_run_ends_with_the_command_that_wins() {
    let mut desk = started();
    ["f", "l", "l"].into_iter().for_each(|line| desk.command(line));
    desk.app.show_list();
    assert_eq!(desk.app.record(0).unwrap().clean.unwrap().time.input, "p lamp\nf\n");
}

#[test]
fn a_win_is_kept_at_once_even_if_the_run_was_settled_before() {
    let mut desk = started();
    desk.app.settle();
    desk.command("f");
    assert!(desk.app.record(0).unwrap().won);
}

#[test]
fn a_locked_door_is_told_from_a_wall_unless_the_author_has_words_for_both() {
    let last_line = |records: &str| {
        let desk = Desk::play(&format!("<l,0,0>\n{records}<end>\n"));
        desk.app.transcript().unwrap().last().unwrap().1.to_owned()
    };
    assert_eq!(last_line(""), "The way ahead is blocked.");
    assert_eq!(last_line("<d,0,0,0,1>\n"), "There is a locked door ahead.");
    assert_eq!(last_line("<d,0,0,0,1>\n<m,ahead-blocked,Nein.>\n"), "Nein.");
}
