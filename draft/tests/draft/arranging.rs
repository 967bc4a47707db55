//! Each level keeps its runs while the levels of its file are arranged, and while that is undone.

use mapc::TextEdit;
use mapc::edit::Arrangement::{self, *};
use mapc_draft::{Draft, LevelAt, Parts};
use mapc_testing::{compile, seeded};
use proptest::prelude::*;

use crate::{edit, named, open, record, replace};

/// Each level has a run that is named after it. It was made on an earlier version, so that only the
/// level's place in the text tells whose it is.
fn pack() -> Draft {
    let levels = [("a", 30), ("b", 60), ("c", 90), ("d", 50)];
    let text = String::from_iter(levels.map(|(name, x)| record(name, x)));
    let (mut draft, _) =
        open([named("pack.txt", format!("Our pack\n&userdata=\n{text}The end\n"))]);
    for (level, (name, x)) in levels.into_iter().enumerate() {
        draft.keep_found(LevelAt { file: 0, level }, &compile(&record(name, x)), name, "7:0");
        replace(&mut draft, &format!("5^{x}"), &format!("5^{}", x + 1));
    }
    draft
}

/// Each level's name, and the names of its runs.
fn runs(draft: &Draft) -> Vec<(String, String)> {
    let runs = |level| {
        draft
            .runs(LevelAt { file: 0, level }, None)
            .unwrap()
            .into_iter()
            .map(|run| run.name)
            .collect()
    };
    draft
        .cards()
        .unwrap()
        .1
        .into_iter()
        .enumerate()
        .map(|(level, it)| (it.name, runs(level)))
        .collect()
}

/// Makes an arrangement, and gives the edits that undo it.
fn arrange(draft: &mut Draft, how: &Arrangement) -> Vec<TextEdit> {
    let (text, edits) = (draft.text(0).unwrap(), draft.arrange(how).map_or(Vec::new(), |it| it.0));
    edit(draft, &edits);
    let (mut added, mut removed) = (0, 0);
    let invert = |TextEdit { span, text: new }| {
        let start = span.start + added - removed;
        (added, removed) = (added + new.len(), removed + span.len());
        TextEdit::new(start..start + new.len(), &text[span])
    };
    edits.into_iter().map(invert).collect()
}

fn reloaded(draft: &Draft) -> Draft {
    let mut parts = Parts::new();
    draft.store(|name, bytes, _| _ = parts.insert(name.into(), bytes.into()));
    Draft::restore(&parts).unwrap()
}

#[test]
fn runs_do_not_go_to_an_identical_level() {
    let (mut draft, _) = open([named("pack.txt", record("a", 30).repeat(2))]);
    draft.keep_found(LevelAt { file: 0, level: 0 }, &compile(&record("a", 29)), "mine", "7:0");
    let names = |draft: &Draft| Vec::from_iter(runs(draft).into_iter().map(|it| it.1));
    let undo = arrange(&mut draft, &Delete { level: 0 });
    assert_eq!(names(&draft), [""]);
    edit(&mut draft, &undo);
    assert_eq!(names(&draft), ["mine", ""]);
    replace(&mut draft, "!11^", &("!0^300,300".repeat(8) + "!11^"));
    assert_eq!(names(&draft), ["mine", ""]);
}

#[test]
fn a_rearrangement_is_told_with_each_levels_new_place() {
    let draft = pack();
    let told = |edits: &[TextEdit]| {
        let changes = Vec::from_iter(edits.iter().map(|it| (it.span.clone(), it.text.len())));
        draft.rearrangement(0, &TextEdit::apply(edits, &draft.text(0).unwrap()).unwrap(), &changes)
    };
    let cases = [
        (Move { level: 0, to: 2 }, "the levels have changed places", [2, 0, 1, 3].map(Some)),
        (Delete { level: 1 }, "“b” is gone", [Some(0), None, Some(1), Some(2)]),
        (Copy { level: 1 }, "“b (copy)” is back", [0, 1, 3, 4].map(Some)),
    ];
    for (how, words, places) in cases {
        assert_eq!(told(&draft.arrange(&how).unwrap().0), Some((words.into(), places.into())));
    }
    let at = draft.text(0).unwrap().find("!11^").unwrap();
    assert_eq!(told(&[TextEdit::new(at..at, "!0^300,300".repeat(8))]), None);
}

fn arrangement() -> impl Strategy<Value = Arrangement> {
    prop_oneof![
        Just(Add),
        (0..4usize).prop_map(|level| Copy { level }),
        (0..4usize).prop_map(|level| Delete { level }),
        (0..4usize, 0..4usize).prop_map(|(level, to)| Move { level, to }),
        prop::collection::vec(prop::option::of(1.0..10.0), 4).prop_map(|keys| Sort { keys }),
    ]
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn runs_follow_their_levels_there_and_back(steps in prop::collection::vec(arrangement(), 1..6)) {
        let (mut draft, mut history) = (pack(), Vec::new());
        for step in &steps {
            history.push((runs(&draft), arrange(&mut draft, step)));
            for (name, runs) in runs(&draft) {
                prop_assert_eq!(&*runs, if name.len() == 1 { &name } else { "" }, "{}", name);
            }
        }
        draft = reloaded(&draft);
        for (before, undo) in history.into_iter().rev() {
            edit(&mut draft, &undo);
            prop_assert_eq!(runs(&draft), before);
        }
    }
}
