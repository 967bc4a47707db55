//! Input files, tidy and not.

use super::{Desk, brief, n_level, rightwards, utf16};

#[test]
fn an_input_may_be_saved_in_any_way() {
    let desk = Desk::new();
    for (level, tidy, untidy) in [
        ("cave", "...RRR", "… R\tR\r\n\u{a0}R\r\x1a"),
        ("n", "9:107374190|34", " #9: 1073\u{ad}74190|\r\n34|#\r\n"),
        ("dungeon", "p piña\nr", "\r\n Take  piña \rright\r\n"),
    ] {
        let expected = desk.result(level, tidy);
        for saved in [untidy.into(), format!("\u{feff}{untidy}").into(), utf16(untidy)] {
            assert_eq!(desk.result(level, saved), expected, "{level}");
        }
    }
    assert_eq!(desk.result("dungeon", b"p pi\xf1a")["inventory"][0], "piña");
}

#[test]
fn a_faulty_input_gets_its_place_and_cause() {
    let desk = Desk::new();
    for (level, input, cause) in [
        ("cave", "RR\nRx", "line 2, column 2: `x` is no move"),
        ("cave", "RR\x1b[2J", "`\u{fffd}` is no move"),
        ("cave", "RRRRRRRRRRRRRRRRRRRRRRRRRRRRRRR\0", "not look like a text file"),
        ("n", "", "it is empty"),
        ("n", "920", "`:` is missing"),
        ("n", "920:", "cut short"),
        ("n", ":1|2", "count of frames"),
        ("n", "9:107374190|", "cut short: a count of 9 needs 2 numbers, and it has 1"),
        ("n", "920:35791394|35791394|357", "cut short: a count of 920 needs 132 numbers"),
        ("n", "9:1||2", "column 5: a number is missing"),
        ("n", "9:1|2x", "column 6: `x` does not belong"),
        ("n", "9:1|-2", "`-` does not belong"),
        ("n", "9:3579139435791394", "is a `|` missing?"),
        ("n", "1:1\n1:1", "one demo at a time"),
        ("n", "A12Bx", "compressed"),
        ("n", "99999999999999999999999:0", "over the limit"),
    ] {
        desk.run(&format!("{level} --input - --headless"), input).refused(1, cause);
    }
}

#[test]
fn an_empty_input_gets_a_warning() {
    assert!(
        Desk::new().run("cave --input - --json", "\n").done().err.contains("warning[empty-input]")
    );
}

#[test]
fn a_few_words_too_few_or_too_many_are_no_fault() {
    let desk = Desk::new();
    let expected = desk.result("n", "48:34|34|0|0|0|0|0");
    for demo in ["48:34|34", "48:34|34|0|0|0|0|0|1|1|1|1|1", "48:4026531874|34|0"] {
        let ran = desk.run("n --input - --json", demo).done();
        // It is undecided, so the missing numbers may be the cause.
        let is_noted = ran.err.starts_with("note[demo-cut]");
        assert_eq!(
            (&ran.lines()[0], is_noted),
            (&expected, demo.matches('|').count() < 6),
            "{demo}"
        );
    }
    assert_eq!(
        desk.run("n --input - --json", rightwards(200).replace("200:", "220:")).done().err,
        ""
    );
    desk.run("n --input - --json", "49:34|34").refused(1, "demo-cut");
    assert!(desk.run("n --input - --json", "99:34|0").done().err.contains("warning[demo-cut]"));
}

#[test]
fn the_last_tick_of_a_demo_repeats_the_keys_before_it() {
    let desk = Desk::new();
    assert_eq!(desk.result("n --ticks 9", "1:2"), desk.result("n", "8:34|0"));
}

#[test]
fn an_input_may_have_twenty_million_ticks() {
    let desk = Desk::new();
    assert_eq!(brief(&desk.result("n", "20000000:0")), ("timeout", 3600));
    desk.run("n --input - --json", "20000001:0").refused(1, "limit of 20000000 ticks");
    desk.run("cave --input - --json", ".".repeat(20_000_001)).refused(1, "limit of 20000000 ticks");
}

#[test]
fn a_demo_is_found_among_records() {
    let desk = Desk::new();
    let record = |x, demo| format!("$level#mapc##{}#{demo}#\n", n_level(x));
    let records = [record(72, "1:0"), record(60, "2:0"), record(60, "3:0")].concat();
    desk.write("records", &records);
    assert_eq!(desk.result("records --level 2", &records)["ticks"], 4, "the same index");
    assert_eq!(desk.result("n", &records)["ticks"], 3, "the first that fits");

    let other = desk.run("n --input - --json", record(72, "1:0")).done();
    assert!(
        other.err.contains("warning[other-level]") && other.lines()[0]["ticks"] == 2,
        "{other:?}"
    );
    desk.run("n --input - --json", record(72, "1:0").repeat(2)).refused(1, "error[no-demo]");
    desk.run("n --input n --json", "").refused(1, "error[no-demo]");
}

#[test]
fn a_count_that_is_one_short_gets_a_note() {
    let desk = Desk::new();
    let count = brief(&desk.result("n", rightwards(200))).1 as usize - 1;
    for (count, outcome, is_noted) in
        [(count, "won", false), (count - 1, "running", true), (count - 9, "running", false)]
    {
        let ran = desk.run("n --input - --json", rightwards(count)).done();
        assert_eq!(
            (brief(&ran.lines()[0]).0, ran.err.contains("note[demo-short]")),
            (outcome, is_noted)
        );
    }
}
