//! Any ordinary sentence can be written in any text field of any game, and reads back the same.

use mapc::edit::{self, Change};
use mapc::{Options, Source, TextEdit};
use proptest::prelude::*;
use proptest::sample::select;

use crate::assist::seeded;
use crate::nreality::expand;

const DUNGEON: &str = "<l,0,0>\n<u,0,0,egg>\n<d,0,0,0,1, 0,1,2,0>\n<r,0,0,0,egg,,,>\n<w,0,1,,>\n";
const N: &str = "$a###TILES|CAST!6^60,60,2,0,201,0^Text#";

/// The id of a thing, unless it is the level, and that of one of its fields.
type Field = (Option<&'static str>, &'static str);

fn levels() -> Vec<(String, Vec<Field>)> {
    let door = ["north closed", "north opening", "north open"].map(|it| (Some("door 0,0,0"), it));
    let others = [
        (None, "title"),
        (None, "author"),
        (Some("room 0,0"), "description"),
        (Some("goal"), "text"),
    ];
    let mut levels = vec![
        ("put player (2,2);\nput exit (3,3);\n".into(), vec![(None, "name"), (None, "author")]),
        (DUNGEON.into(), [&door[..], &others].concat()),
    ];
    let fields =
        [(None, "name"), (None, "author"), (None, "type"), (Some("object 2"), "own textArray")];
    for file in ["LEVEL", "{\"map\": \"LEVEL\"}", "id,map\n1,\"LEVEL\"\n"] {
        levels.push((expand(&file.replace("LEVEL", N)), fields.into()));
    }
    levels
}

fn sentence() -> impl Strategy<Value = String> {
    let word = select(
        &["troll", "Hola", "it's", "l", "año", "50%", "3.5", "a/b", "R&D", "—", "😀", "你好"][..],
    );
    let around = ["", "", "", "\"\"", "«»", "“”", "„“", "''", "()", "¿?", "<>", "**"];
    let after = select(&["", "", ",", ",", ".", "!", "?", ":", "…", "，"][..]);
    let part = (word, select(around.to_vec()), after.clone(), after).prop_map(
        |(word, marks, inner, outer)| {
            let [open, close] = [0, 1].map(|index| String::from_iter(marks.chars().nth(index)));
            // A bracket, a record's letter and a comma would start a record.
            let inner = if word == "l" && marks == "<>" { "ost" } else { inner };
            format!("{open}{word}{inner}{close}{outer}")
        },
    );
    prop::collection::vec(part, 1..5).prop_map(|parts| parts.join(" "))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_sentence_reads_back_from_every_field(sentences in prop::collection::vec(sentence(), 7)) {
        for (text, fields) in levels() {
            let is_json = text.starts_with('{');
            let mut source = Source::new("level", text);
            for (&(thing, field), value) in fields.iter().zip(&sentences) {
                let change =
                    Change::Set { thing: thing.map(Into::into), field: field.into(), value: value.clone() };
                let edited = edit::apply(&source, 0, &change);
                prop_assert!(edited.is_ok(), "{field} = {value}: {edited:?}\n{}", source.text());
                source = Source::new("level", TextEdit::apply(&edited?.edits, source.text()).unwrap());
            }
            for (&(thing, id), value) in fields.iter().zip(&sentences) {
                let mut form = edit::form(&source, 0, thing).into_iter().flat_map(|it| it.fields);
                prop_assert_eq!(&form.find(|field| field.id == id).unwrap().value, value);
            }
            prop_assert_eq!(serde_json::from_str::<serde_json::Value>(source.text()).is_ok(), is_json);
            let build = mapc::compile(std::slice::from_ref(&source), &Options::default());
            prop_assert_eq!(build.errors, 0, "{}", source.text());
        }
    }
}
