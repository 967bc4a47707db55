//! Adding, copying, deleting and reordering the levels of a file.

use mapc::edit::{self, Arrangement, Arrangement::*};
use mapc::{Source, TextEdit};

/// `<a>` stands for a level of that name.
fn expand(text: &str) -> String {
    text.replace('<', "$").replace('>', &format!("###{}|5^60,60#", "0".repeat(713)))
}

fn arranged(text: &str, how: Arrangement) -> Result<String, String> {
    let source = Source::new("", expand(text));
    let (edits, _) = edit::arrange(&source, &how).map_err(|refusal| refusal.to_string())?;
    let text = TextEdit::apply(&edits, source.text()).unwrap();
    Ok(text.replace(&expand(">"), ">").replace(&"0".repeat(713), "…").replace('$', "<"))
}

#[test]
fn all_that_is_not_a_level_stays() {
    let file = "My pack\n&userdata=\n<a>\n<b>\n<c>\n\nThe end";
    let cases = [
        (Add, "<a>\n<b>\n<c>\n<New level###…|#"),
        (Copy { level: 0 }, "<a>\n<a (copy)>\n<b>\n<c>"),
        (Delete { level: 0 }, "<b>\n<c>"),
        (Move { level: 0, to: 2 }, "<b>\n<c>\n<a>"),
        (Move { level: 2, to: 0 }, "<c>\n<a>\n<b>"),
        (Move { level: 1, to: 0 }, "<b>\n<a>\n<c>"),
        (Sort { keys: vec![None, Some(2.0), Some(1.5)] }, "<c>\n<b>\n<a>"),
    ];
    for (how, levels) in cases {
        assert_eq!(
            arranged(file, how).unwrap(),
            format!("My pack\n&userdata=\n{levels}\n\nThe end")
        );
    }
}

#[test]
fn a_level_takes_its_caption_or_its_row_along() {
    let swapped = |text| arranged(text, Move { level: 1, to: 0 }).unwrap();
    assert_eq!(swapped("Easy:\n<a>\n\nHard:\n<b>\n"), "Hard:\n<b>\n\nEasy:\n<a>\n");
    assert_eq!(swapped("Two levels\n<a>\n<b>"), "Two levels\n<b>\n<a>");
    assert_eq!(swapped("id,map\n1,\"<a>\"\n2,\"<b>\"\n"), "id,map\n2,\"<b>\"\n1,\"<a>\"\n");
    assert_eq!(swapped("&userdata=<a><b>"), "&userdata=<b>\n<a>");
}

#[test]
fn other_text_is_neither_lost_nor_misplaced() {
    let (delete, swap) = (|level| Delete { level }, || Move { level: 1, to: 0 });
    let cases = [
        ("Easy\n<a>\n<b>\nHard\n<c>\n<d>\n", delete(2), "Easy\n<a>\n<b>\nHard\n<d>\n"),
        ("Easy\n<a>\nHard\n<b>\n<c>\n", delete(0), "Easy\nHard\n<b>\n<c>\n"),
        ("<a>\n\nHard\n<b>\n\n<c>\n", delete(1), "<a>\n\nHard\n\n<c>\n"),
        ("<a>\nOn a\n\n<b>\nOn b\n", swap(), "<b>\nOn b\n\n<a>\nOn a\n"),
        ("<a>\nOn a\n\n<b>\nOn b\n", delete(0), "<b>\nOn b\n"),
        ("<a>\nOn a\n<b>\nOn b\n", swap(), "<b>\nOn b\n<a>\nOn a\n"),
        ("A:\n<a>\nHard\nB:\n<b>\nC:\n<c>\n", delete(1), "A:\n<a>\nHard\nC:\n<c>\n"),
        ("<a>\nOn a\nHard\n<b>\nOn b\n", delete(0), "Hard\n<b>\nOn b\n"),
        ("Pack\nA:\n<a>\nB:\n<b>\n", delete(0), "Pack\nB:\n<b>\n"),
        ("Pack\n<a>\nOn a or b\n<b>\nMore\n", delete(1), "Pack\n<a>\nOn a or b\nMore\n"),
    ];
    for (text, how, result) in cases {
        assert_eq!(arranged(text, how).unwrap(), result);
    }
}

#[test]
fn new_levels_get_names_of_their_own() {
    let copy = |text, level| arranged(text, Copy { level }).unwrap();
    assert_eq!(copy("<b>\n<b (copy)>", 0), "<b>\n<b (copy 2)>\n<b (copy)>");
    assert_eq!(copy("<b (copy)>\n<b (copy 2)>", 1), "<b (copy)>\n<b (copy 2)>\n<b (copy 3)>");
    assert_eq!(arranged("<New level>", Add).unwrap(), "<New level>\n<New level 2###…|#");
}

#[test]
fn what_cannot_be_done_is_refused() {
    assert_eq!(
        arranged("<a>", Delete { level: 0 }).unwrap_err(),
        "a file needs at least one level"
    );
    assert!(
        arranged("<a>\n<b>", Move { level: 0, to: 2 }).unwrap_err().contains("no longer there")
    );
    assert!(arranged("[\"<a>\",\n\"<b>\"]", Add).unwrap_err().contains("stand in other text"));
    assert!(arranged("put player (1,1);", Add).unwrap_err().contains("only a file of N levels"));
}

#[test]
fn real_collections_are_reversed_and_reversed_again() {
    let Some(folder) = mapc_testing::corpus("nreality/found") else { return };
    for name in ["stock-userlevels.txt", "with-demos.txt", "numa-odd.txt"] {
        let reversed = |source: &Source| {
            let keys =
                (0..edit::records(source).len()).map(|level| Some(-(level as f64))).collect();
            let (edits, _) = edit::arrange(source, &Sort { keys }).expect(name);
            Source::new("", TextEdit::apply(&edits, source.text()).unwrap())
        };
        let levels = |it: &Source| {
            Vec::from_iter(edit::records(it).into_iter().map(|span| it.text()[span].to_owned()))
        };
        let source = Source::new(name, std::fs::read(folder.join(name)).unwrap());
        assert!(levels(&reversed(&source)).into_iter().rev().eq(levels(&source)), "{name}");
        assert!(levels(&reversed(&reversed(&source))) == levels(&source), "{name}");
    }
}
