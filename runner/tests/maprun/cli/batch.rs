//! `maprun batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use super::{Desk, brief, n_level, rightwards, utf16};

#[test]
fn results_keep_their_order_on_any_number_of_cores() {
    let desk = Desk::new();
    // Several rounds, and more than one block of the file.
    let run = |id: usize| {
        format!(
            "{:>500}\n",
            json!({"id": id, "level": 0, "input": ".".repeat(id % 50)}).to_string()
        )
    };
    desk.write("runs", (0..3000).map(run).collect::<String>());
    let (one, all) =
        (desk.run("batch cave runs --jobs 1", "").done(), desk.run("batch cave runs", "").done());
    let got = all.lines().into_iter().map(|line| (line["id"].as_u64().unwrap(), brief(&line).1));
    assert!(got.eq((0..3000).map(|id| (id, id % 50))));
    assert!(one.out == all.out && all.err.is_empty());
}

#[test]
fn each_run_starts_its_own_level_afresh_in_whatever_order_they_come() {
    let desk = Desk::new();
    let start = |level: usize| 60 + 12 * level;
    let record = |level| format!("${level}#a##{}#", n_level(start(level) as _));
    desk.write("pack", (0..3).map(record).collect::<String>());
    let levels = [0, 0, 1, 0, 2, 2, 1, 0, 1, 2, 2];
    let run = |level| format!("{}\n", json!({"level": level, "input": "0:0"}));
    let results = desk.run("batch pack - --jobs 1", levels.map(run).concat()).done().lines();
    let got: Vec<_> = results.iter().map(|line| (line["x"].as_f64(), brief(line).1)).collect();
    assert_eq!(got, levels.map(|level| (Some(start(level) as f64), 1)));
}

#[test]
fn a_file_with_no_run_gets_a_warning() {
    for runs in ["", " \n\n"] {
        let ran = Desk::new().run("batch cave -", runs).done();
        assert!(ran.out.is_empty() && ran.err.contains("holds no run"), "{ran:?}");
    }
}

#[test]
fn a_result_is_the_headless_one_with_the_id_as_it_was_given() {
    let desk = Desk::new();
    for (level, input, id) in [
        ("cave", "RRR", r#""a\nñ""#),
        ("n", "9:34|34", "123456789012345678901234567890"),
        ("dungeon", "p lamp\nr", r#"{"b":1.50,"a":[]}"#),
    ] {
        let alone = desk.run(&format!("{level} --input - --json"), input).done().out;
        let run = format!(r#"{{"input": {}, "note": 1, "level": 0, "id": {id}}}"#, json!(input));
        assert_eq!(
            desk.run(&format!("batch {level} -"), run).done().out,
            format!(r#"{{"id":{id},{}"#, &alone[1..])
        );
    }
}

#[test]
fn a_bad_run_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.write(
        "pack",
        format!(
            "$one#a##{}#\n$bad#a##{}|5^1,1#\n$two#a##{}#",
            n_level(60),
            "0".repeat(50),
            n_level(72)
        ),
    );
    let runs = r#"{"id": 1, "level": "two", "input": "0:0"}
        {"id": 2, "level": 1, "input": "0:0"}
        {"id": 3, "level": 3, "input": "0:0"}
        {"id": 4, "level": -1, "input": "0:0"}
        {"id": 5, "level": 0, "input": "0:x"}
        {"id": 6, "level": 0}

        {"id": 7, "level": 0, "inp
        {"id": 8, "level": 2.0, "input": "0:0"}"#;
    let ran = desk.run("batch pack -", runs.replace('\n', "\r\n"));
    let lines = ran.lines();
    assert_eq!(
        (ran.status, lines.len(), &lines[0]["x"], &lines[7]["x"]),
        (1, 8, &json!(72.0), &json!(72.0))
    );
    let faults = [
        (json!(2), "line 2: level 1 did not compile"),
        (json!(3), "there is no level `3`"),
        (json!(4), "must be an index"),
        (json!(5), "`x` does not belong"),
        (json!(6), "missing field `input`"),
        (json!(null), "line 8: EOF"),
    ];
    for (line, (id, cause)) in lines[1..].iter().zip(faults) {
        assert!(line["id"] == id && line["error"].as_str().unwrap().contains(cause), "{line}");
    }
}

#[test]
fn a_runs_file_may_be_saved_in_any_way() {
    let desk = Desk::new();
    let runs = "{\"id\": \"ñ\", \"level\": 0, \"input\": \"R\"}\n".repeat(2);
    let expected = desk.run("batch cave -", &runs).done().out;
    let latin = runs.chars().map(|character| character as u8).collect();
    for saved in [utf16(&runs), latin, format!("\u{feff}{}\x1a", runs.replace('\n', "\r")).into()] {
        assert_eq!(desk.run("batch cave -", saved).done().out, expected);
    }
}

#[test]
fn a_program_may_wait_for_each_result_before_it_sends_the_next_run() {
    let desk = Desk::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_maprun"));
    command
        .arg("batch")
        .arg(desk.path("cave"))
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for (input, outcome) in [("R", "running"), ("RRR", "won")] {
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!({"id": 0, "level": 0, "input": input}))
            .unwrap();
        assert!(results.next().unwrap().unwrap().contains(outcome));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn with_no_runs_file_it_checks_the_demos() {
    let desk = Desk::new();
    let level = n_level(60);
    desk.write(
        "demos",
        format!(
            "$idle#a##{level}#10:0#\n$none#a##{level}#\n$win\x1b#a##{level}#{}#",
            rightwards(200)
        ),
    );
    let frames = brief(&desk.result("n", rightwards(200))).1 - 1;
    let table = desk.run("batch demos", "").done().out;
    let rows: Vec<String> =
        table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let win = format!("2 won {:.3} {frames} 0 win\u{fffd}", (3600 - frames) as f64 / 40.0);
    assert_eq!(
        rows,
        [
            "level outcome seconds frames gold name",
            "0 running 89.725 10 0 idle",
            &win,
            "2 demos, 1 won"
        ]
    );
    desk.run("batch n", "").refused(1, "no record here has a demo");
}
