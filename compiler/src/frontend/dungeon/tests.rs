//! The laws of the tree and of the writer.

use mapc_spec::dungeon::tidy;
use proptest::prelude::*;

use super::syntax::chars::{is_blank, is_comma};
use super::syntax::{Entry, Letter, Node, all_records, nodes};
use super::write;

const STORY: &str = r#"([ ,，"“»<>\[\]＞#\n\u{200b}a1]|end|<l,|\[d\]|#= progress){0,9}"#;
const TEXT: &str =
    r#"([<\[【][lirdtpcx], ?|[ ,，"“>\]】#\n\u{200b}a1]|<end>|\n#= progress|\PC){0,24}"#;

proptest! {
    #![proptest_config(mapc_testing::seeded(1000))]

    #[test]
    fn a_tree_prints_back_to_its_text(text in TEXT) {
        let mut printed = String::new();
        for node in nodes(&text) {
            let Node::Record(record) = node else { printed += &text[node.span()]; continue };
            let (code, start, mut done) = (record.code(), record.body.start, record.body.start);
            printed += &text[record.head()];
            for span in record.fields().map(|it| it.span).chain(Some(record.body.end..record.body.end)) {
                // Only commas, blanks and comments are no part of a field.
                prop_assert!(code[done - start..span.start - start].chars().all(|c| is_blank(c) || is_comma(c)) || record.letter == Letter::Obsolete);
                printed.extend([&text[done..span.start], &text[span.clone()]]);
                done = span.end;
            }
            printed.extend(record.is_closed.then_some(record.closer));
        }
        prop_assert_eq!(printed, text);
    }

    #[test]
    fn any_riddle_reads_back_among_other_records(texts in [STORY, STORY, STORY, STORY]) {
        let texts = texts.map(|text| tidy(&text));
        let riddle = Entry::new(Letter::Riddle).with_texts(texts.each_ref().map(String::as_str));
        let text = format!("<i,\">{}<i,\">", write::record(Letter::Riddle, &[riddle]).unwrap());
        let read = all_records(&text).nth(1).unwrap().fields().skip(3).map(|field| field.text);
        prop_assert_eq!(Vec::from_iter(read), texts);
    }

    #[test]
    fn whatever_is_read_can_be_written(head in "[<\\[＜][ptiwm],(0,0,)?", story in STORY) {
        let text = format!("{head}{story}>]＞");
        let record = all_records(&text).next().unwrap();
        prop_assert!(write::record(record.letter, &Vec::from_iter(record.entries())).is_some());
    }
}
