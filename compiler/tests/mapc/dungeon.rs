//! What the compiler says about dungeons.

use insta::assert_snapshot;
use mapc::{Format, Options, Source};

use crate::report;

mod causes;
mod corpus;
mod downloads;
mod random;
mod records;
mod saves;

/// Each diagnostic as `line code`.
fn codes(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let sources = [Source::with_format("cave.txt", bytes, Some(Format::Dungeon))];
    let build = mapc::compile(&sources, &Options::default());
    let line = |diagnostic: &mapc::Diagnostic| {
        diagnostic.labels.first().map_or(0, |label| sources[0].position(label.span.start).0)
    };
    build.diagnostics.iter().map(|found| format!("{} {}", line(found), found.code)).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(codes(text), expected, "in {text}");
}

fn report_of_bytes(bytes: &[u8]) -> String {
    let sources = [Source::with_format("cave.txt", bytes, Some(Format::Dungeon))];
    mapc::compile(&sources, &Options::default()).report(&sources, false)
}

#[test]
fn slips_in_numbers() {
    let text = "<l,O,1l>\n<u,0,2000000,lamp>\n<d,0,0,N,0, 0,0,4,0, 0,1,2,2, 0,,1,x>\n<w,0 1,gold>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn slips_in_the_count_of_parts() {
    let text = "<l,1>\n<u,0,lamp,0,1,key>\n<d,0,0,0,0,0,1>\n<r,0,0,0,key,open,shut>\n\
                <r,0,0,1,key,open,Stop, thief!,click>\n<w,0,0>\n<m,welcome>\n<c,f>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn slips_in_brackets_and_commas() {
    let text = "<l 0,0>\n<i parrot>\n<x,1,2>\n<items,rope>\n[u,0,0,lamp],0,1,key\n# <l,1,1>\n\
                [d,0,0,0,0\n<end>\n<i,late>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn slips_in_names() {
    assert_snapshot!(report("cave.txt", "[i,a>b,\"salt, pepper\"]\n<u,0,0,,0,0,lamp>"));
}

#[test]
fn records_that_repeat() {
    let text =
        "<u,0,0,lamp>\n<l,1,1>\n<u,0,0,key>\n<l,0,0>\n<r,0,0,0,,,A wall,>\n<r,0,0,0,,,Moss,>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn slips_in_translations() {
    let text = "<l,0,0>\n<m,language,sw>\n<m,welcom,Karibu>\n<m,not-here,Hakuna {itme}>\n\
                <m,moved,{item}>\n<c,x,ruka>\n<c,f,mbele,R>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn dungeons_that_cannot_be_played_as_meant() {
    let text = "<r,0,0,0,swrod,,,>\n<r,0,0,1,key,,,>\n<r,0,0,3,sword,,,>\n\
                <u,0,0,sword, 1,0,key>\n<d,0,0,0,1, 0,1,2,0,\n0,0,1,1, 1,0,3,0,\n0,0,2,1>\n\
                <w,0,0,crown,You win!>";
    assert_snapshot!(report("cave.txt", text));
}

#[test]
fn saved_games() {
    let ours = "<u,0,0,lamp>\n#= progress\n<l,0,0,1>\n<i,lamp>\n<u>\n<end>";
    let original = "<u,0,0,lamp>\n# the end<l,0,0>\n<i,lamp>\n<u>\n<end>";
    assert_snapshot!(report("ours.txt", ours) + &report("original.txt", original));
}

#[test]
fn files_that_are_not_quite_text() {
    let files: [&[u8]; 4] =
        [b"{\\rtf1 <l,0,0>}", b"A story <v,1>", b"<i,pi\xf1a>", b"<l,0,0>\n<i,\xea\xeb\xfe\xf7>"];
    assert_snapshot!(files.map(report_of_bytes).join("\n"));
}

#[test]
fn every_kind_of_document_is_named() {
    let documents: [(&[u8], &str); 8] = [
        (b"PK\x03\x04..mimetypeapplication/vnd.oasis.opendocument.text", "OpenDocument"),
        (b"PK\x03\x04..word/document.xml", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word"),
        (b"%PDF-1.7 <l,0,0>", "PDF"),
        (b"<?xml version=\"1.0\"?>\n<abiword><p>[l,0,0]</p>", "AbiWord"),
        (b"<?xml version=\"1.0\"?>\n<office:document>[l,0,0]", "OpenDocument"),
        (b"\xef\xbb\xbf\n<!DOCTYPE html><p>[l,0,0]</p>", "HTML"),
        (b"\xff\xfe<\0H\0T\0M\0L\0>\0", "HTML"),
    ];
    for (bytes, kind) in documents {
        assert_eq!(codes(bytes), ["0 not-plain-text"]);
        assert!(report_of_bytes(bytes).contains(kind), "{kind}");
    }
}

#[test]
fn free_text_gets_no_message() {
    check("[d]--[r] <-- [key] 3 < 4 <l> <exit> [end] <3\n# [l,O] <x,1> <l 0>\n<v,0><l,0,0>", &[]);
    check("<l,0,0> if a <b, then\nc > a", &[]);
}

#[test]
fn one_slip_gives_one_message() {
    check("<u,0,0,a,0,b,0,0,c,0,0,d>", &["1 field-count"]);
    check("<d,0,0,0,0,\n0,1 2,0>", &["2 bad-number"]);
    check("<l;0;0>", &["1 missing-comma"]);
    check("<i,rope\n<end>", &["1 unclosed"]);
    check("<l,0,0>\n<end>\n<end>\n<i,a>\n<i,b>", &["4 after-end"]);
}

#[test]
fn a_saved_game_is_neither_linted_nor_blamed() {
    let author = "<u,0,0,lamp>\n<d>\n";
    check(&format!("{author}#= progress\n<l,5,5>\n<i>\n<u,7,7,lamp>\n<end>"), &["3 saved-game"]);
    let twice = "<l,0,0>\n<i,lamp>\n<u><l,0,0>\n<i>\n<u,0,0,lamp>\n";
    check(&format!("{author}{twice}<end>"), &["3 saved-game"]);
    check(
        &format!("{author}{twice}#= progress\n<l,0,0>\n<end>"),
        &["3 saved-game", "8 saved-game"],
    );
    // With no earlier `u`, the three are simply the author's.
    check("<l,0,0>\n<i>\n<u,0,0,lamp>\n<end>", &[]);
}

#[test]
fn a_key_is_behind_its_door_even_if_other_keys_are_needed_on_the_way() {
    let doors = "<d,0,0,0,1,0,1,2,0, 0,0,1,1,1,0,3,0>";
    let riddles = "<r,0,0,0,a,,,>\n<r,0,0,1,b,,,>";
    let found = codes(format!("{riddles}\n<u,0,1,b,1,0,A>{doors}"));
    assert_eq!(found[..2], ["1 key-behind-door", "2 key-behind-door"]);
    let found = codes(format!("{riddles}\n<u,5,5,a,5,5,b>{doors}"));
    assert!(!found.iter().any(|code| code.ends_with("key-behind-door")), "{found:?}");
}

#[test]
fn coordinates_and_items_have_limits() {
    check("<l,-1000000,1000000>", &[]);
    check("<l,-1000001,99999999999999999999>", &["1 bad-number", "1 bad-number"]);
    let backpack = |count| format!("<i{}>", ",a".repeat(count));
    assert_eq!(codes(backpack(mapc_spec::limits::ENTITIES.max)), [""; 0]);
    assert_eq!(codes(backpack(mapc_spec::limits::ENTITIES.max + 1)), ["1 limit"]);
}

#[test]
fn the_printed_messages_can_be_pasted_into_a_dungeon() {
    for language in ["en", "es", "fr", "pt-BR"] {
        check(&format!("{}<l,0,0>", mapc::dungeon_messages(language).unwrap()), &[]);
    }
    assert_eq!(mapc::dungeon_messages("tlh"), None);
}
