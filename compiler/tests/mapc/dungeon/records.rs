//! What the records of a file mean.

use mapc_spec::{Kind, Op, Pack, Program, Property, Value};
use mapc_testing::dungeon::state_after;
use mapc_testing::{assert_decompiles, bytes, compile};

#[track_caller]
fn same(typed: &str, tidy: &str) {
    let program = compile(typed);
    assert_eq!(mapc::disassemble(&program), mapc::disassemble(&compile(tidy)));
    assert_eq!(bytes(&program), bytes(&compile(tidy)));
    assert_decompiles(&program);
}

#[track_caller]
fn backpack(source: &str) -> Vec<String> {
    assert_decompiles(&compile(source));
    state_after(source, "").backpack.iter().map(|name| name.to_string()).collect()
}

#[test]
fn every_bracket_comma_digit_and_dash_is_read() {
    for typed in [
        "[ L , 3 , −2 ]",
        "＜ｌ，３，－２＞",
        "［l、٣،–२］",
        "〈l,+3,-02,〉",
        "‹l\n,3,\n-2›",
        "<lugar,3,-2>",
    ] {
        same(typed, "<l,3,-2>");
    }
}

#[test]
fn the_last_record_counts_but_the_first_riddle_and_the_most_open_side() {
    same("<i,a><i,b><u,0,0,a><u><w,1,1,,x><w,0,0,b,y>", "<i,b><w,0,0,b,y>");
    same("<r,0,0,0,a,b,c,d><r,0,0,0,e,f,g,h>", "<r,0,0,0,a,b,c,d>");
    same("<d,0,0,0,1,0,0,0,0,0,0,0,1, 0,0,1,7,0,0,1,1, 0,0,9,0>", "<d,0,0,1,1,0,0,0,0>");
    same("<i,a>\n[end] # done\n<i,b>", "<i,a>");
    same("<i,a>\n[i] [end]\n<l,1,1>", "<i,a><l,1,1>");
}

#[test]
fn a_comment_hides_only_square_records() {
    assert_eq!(backpack("<i,a>\n# [i,b]"), ["a"]);
    assert_eq!(backpack("<i,a>\n# <i,b> [i,c]"), ["b"]);
    assert_eq!(backpack("<i,a, # first\n# all of this\nb#2, c # 3>"), ["a", "b#2", "c # 3"]);
}

#[test]
fn quotes_count_only_round_a_whole_field() {
    assert_eq!(
        backpack("<i,«a», “b” c,5\" nail,,  old \n map>"),
        ["a", "\"b\" c", "5\" nail", "old map"]
    );
    assert_eq!(backpack("<i,\"a,\"\",b\">"), ["\"a", "b\""]);
    same("<r,0,0,0,k,“Stop, thief!”,,>", "<r,0,0,0,k,\"Stop, thief!\",,,,>");
    same("<l,0,0><w,0,0,,Well, done,>", "<l,0,0><w,0,0,,\"Well, done\">");
}

#[test]
fn other_commas_are_text_in_a_riddle_that_is_whole_without_them() {
    same("<r,0,0,0,k,a，b,c,d>", "<r，0，0，0，k，“a，b”，c，d>");
}

/// The level with every text `from` made `to`, which no source need be able to say.
fn with_text(source: &str, from: &str, to: &str) -> Program {
    let mut code = compile(source).code().clone();
    for op in &mut code.ops {
        match op {
            Op::Set { to: (_, Value::Text(text)) } | Op::Say { text } if **text == *from => {
                *text = to.into();
            }
            _ => {}
        }
    }
    let mut pack = Pack::default();
    pack.push(&code).unwrap();
    pack.level(0).unwrap()
}

#[test]
fn no_text_in_a_crafted_level_can_inject_a_record() {
    let source = "<l,3,4><i,x,x><u,0,0,x><r,0,0,0,x,x,x,x><w,0,0,x,x>";
    for text in
        ["a><l,9,9", "a\n<l,9,9>", "\",9,\"", "\"", "\"a\"", "", "\0", ">]＞］》〉〉】›<l,9,9>"]
    {
        let decompiled = mapc::decompile(&with_text(source, "x", text));
        let state = state_after(&decompiled.text, "");
        let shape = (state.room.to_string(), state.backpack.len(), state.items.len());
        assert_eq!(shape, ("3,4".into(), 2, 1), "{}", decompiled.text);
        let is_changed = decompiled.warnings.iter().any(|warning| warning.code == "changed");
        assert_eq!(is_changed, *state.backpack[0] != *text, "{text}");
    }
}

#[test]
fn items_cannot_all_inherit_one_long_name() {
    let mut code = compile("<i,a>").code().clone();
    code.ops.insert(1, Op::Define { owner: Kind::Item.into(), to: (Property::Name, "a".into()) });
    let refusal = Pack::default().push(&code).unwrap_err().to_string();
    assert!(refusal.contains("only an entity"), "{refusal}");
}

#[test]
fn no_text_can_end_its_record_when_decompiled() {
    let source = "【r,0,0,0,k,a> <i,\"x] [i,y\",z】\n[m,won,> <end>]\n[c,f,\"a,b\",<end>]";
    assert_decompiles(&compile(source));
    let decompiled = mapc::decompile(&compile(source));
    assert!(decompiled.warnings.iter().any(|warning| warning.message.contains("misread")));
}

#[test]
fn a_description_that_looks_like_an_end_survives_decompiling() {
    let program = compile("<l,1,0>[p,0,0,>[end]]");
    assert_decompiles(&program);
    assert!(mapc::decompile(&program).text.contains("＜p,0,0,>[end＞"));
}
