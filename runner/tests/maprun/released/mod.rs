//! What the manual promises to programs. If one of these tests fails, the change breaks somebody's
//! program, and needs an upgrade step in `CHANGELOG.md`.

mod api;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const FLAGS: [(&str, &str); 12] = [
    ("mapc", "--format --assets --message-format -o --output --level -O --keep-going --version"),
    ("mapc check", "--format --assets --message-format --deny-warnings"),
    ("mapc list", "--json"),
    ("mapc disasm", "--level"),
    ("mapc decompile", "--level -o --output"),
    ("mapc new", "<GAME> <FILE>"),
    ("mapc messages", "[LANGUAGE]"),
    ("mapc", "completions man"),
    (
        "maprun",
        "--level --input --record --assets --watch --terminal --language --version --headless \
         --ticks --json --trace --screenshot --gif",
    ),
    ("maprun batch", "--jobs --assets"),
    ("maprun solve", "--level --budget --seed --jobs --json -o --output"),
    ("maprun", "completions man"),
];

/// Each command, with the fields of its first line and their types.
const FIELDS: [(&str, &str); 10] = [
    (
        "mapc check faulty --message-format json",
        "severity:text code:text file:text line:number column:number message:text",
    ),
    (
        "mapc list n --json",
        "index:number name:text author:text category:text rules:text size:number",
    ),
    ("maprun cave --json", "outcome:text ticks:number score:number grid:text"),
    (
        "maprun n --json",
        "outcome:text ticks:number score:number gold:number x:number y:number cause:text",
    ),
    ("maprun n --trace --ticks 2", "outcome:text ticks:number score:number gold:number x:number"),
    (
        "maprun dungeon --json",
        "outcome:text ticks:number score:number room:list facing:number inventory:list \
         items:list open:list",
    ),
    ("maprun batch cave runs", "id:text outcome:text ticks:number score:number grid:text"),
    ("maprun batch cave bad-runs", "id:number error:text"),
    (
        "maprun solve cave --json",
        "level:number verdict:text searched:number input:text ticks:number",
    ),
    ("maprun solve poor --json", "level:number verdict:text searched:number reason:text"),
];

/// Gives what the command prints on standard output.
fn run(line: &str, folder: &Path) -> String {
    let mut words = line.split(' ');
    let program = crate::support::program(words.next().unwrap());
    let output = Command::new(program).args(words).current_dir(folder).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_flag_is_still_there() {
    for (command, flags) in FLAGS {
        let help = run(&format!("{command} --help"), Path::new("."));
        for flag in flags.split(' ') {
            assert!(help.split([' ', ',', '\n']).any(|word| word == flag), "{command} {flag}");
        }
    }
}

#[test]
fn every_json_field_keeps_its_name_and_type() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("cave", "put player (1,1); put exit (1,3); set minscore 0;".into()),
        ("poor", "put player (1,1); put exit (1,3); set minscore 5;".into()),
        ("faulty", "put player (1,1); put saphire (1,2);".into()),
        ("n", format!("$name#author#race#{}|5^36,564!11^756,564,396,564#", "0".repeat(713))),
        ("dungeon", "<l,0,0>\n<u,0,0,lamp>\n<end>\n".into()),
        ("runs", r#"{"id": "a", "level": 0, "input": "R"}"#.into()),
        ("bad-runs", r#"{"id": 1, "level": 9, "input": "R"}"#.into()),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (command, fields) in FIELDS {
        let printed = run(command, folder.path());
        let line: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
        for (name, kind) in fields.split(' ').map(|field| field.split_once(':').unwrap()) {
            let found = match line[name] {
                Value::String(_) => "text",
                Value::Number(_) => "number",
                Value::Array(_) => "list",
                _ => "something else",
            };
            assert_eq!(found, kind, "{command}: {name}");
        }
    }
}
