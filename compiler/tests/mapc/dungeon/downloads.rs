//! Dungeons that were typed in an online document, and downloaded from there.

use insta::assert_snapshot;
use mapc::{Options, Source, TextEdit};

use super::check;
use crate::report;

const BARN: &str =
    "<l,0,0>\n[u,0,0,hay fork]\n<d,0,0,0,1, 0,1,2,0>\n<r,0,0,0,hay fork,,Hay!,>\n<end>\n";

#[test]
fn the_mark_of_a_comment_is_named_and_its_fix_gives_the_dungeon_back() {
    let comments = "[a]Is this sharp?\n[ab]Good.\n";
    for (typed, marked, message) in [
        ("fork]", "fork[a]]", "2 comment-mark"),
        ("<l,0,0", "<l,0[ab],0", "1 comment-mark"),
        ("<d,", "<d[a],", "3 comment-mark"),
        ("<r,", "<[a]r,", "4 comment-mark"),
        ("fork,,Hay!", "fork[a],,Hay![ab]", "4 comment-mark"),
    ] {
        let text = BARN.replace(typed, marked) + comments;
        check(&text, &[message]);
        let build = mapc::compile(&[Source::new("barn.txt", &*text)], &Options::default());
        let edits = &build.diagnostics[0].fix.as_ref().unwrap().edits;
        assert_eq!(TextEdit::apply(edits, &text).unwrap(), BARN.to_owned() + comments);
    }
}

#[test]
fn a_mark_between_records_or_with_no_comment_gets_no_message() {
    check(&(BARN.replace("0>\n", "0>[a]\n") + "[a]Nice.\n"), &[]);
    check(&BARN.replace("Hay!", "Pick [a] or [b]."), &[]);
    check(&format!("\n[a]--[b]\n{}", BARN.replace("Hay!", "Pick [a] or [b].")), &[]);
}

#[test]
fn markdown_gets_one_message() {
    for signs in ["<>[]!", "<[!"] {
        let escaped = |c: char| if signs.contains(c) { format!("\\{c}") } else { c.to_string() };
        let found = super::codes(String::from_iter(BARN.chars().map(escaped)));
        assert!(matches!(&found[..], [only] if only.ends_with("not-plain-text")), "{found:?}");
    }
    // A backslash in a drawing or in a story is no Markdown.
    check("/\\<l,0,0>\n<p,0,0,A roof: /\\>", &[]);
    check("<l,0,0>\n/\\<p,0,0,A tent /\\_/\\ stands here>", &[]);
}

#[test]
fn choices_and_a_map_s_key_are_no_comments() {
    check("<l,0,0>\n<t,Pick\n[a] one>\n<p,0,0,Pick again\n[a] two>", &[]);
    check("<l,0,0>\n<p,0,0,Dig at [x] now>\n[x] treasure", &[]);
}

#[test]
fn messages_about_downloads() {
    let marked = report("barn.txt", "<i,hay[a]>\n[a]Why hay?");
    assert_snapshot!(marked + &report("barn.md", "\\[l,0,0\\]  \n\\[i,hay\\]"));
}
