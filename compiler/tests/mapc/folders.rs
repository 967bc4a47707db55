//! A folder in place of files, as a teacher gives it.

use std::fs;

use serde_json::Value;

const CAVE: &str = "put player (1,1);\nput exit (1,3);\n";

fn class() -> tempfile::TempDir {
    let desk = tempfile::tempdir().unwrap();
    for folder in ["class/inner", "class/pupil"] {
        fs::create_dir_all(desk.path().join(folder)).unwrap();
    }
    let files = [
        ("level10.emdl", CAVE),
        ("Level2.emdl", "put player (1,1);\nput saphire (1,2);\n"),
        ("level1.emdl", CAVE),
        ("level1.bin", "beside its source"),
        ("notes.txt", "I forgot my homework."),
        ("sky.PNG", ""),
        ("old.bin.save", ""),
        (".hidden", ""),
        ("level1.emdl~", CAVE),
        ("~$notes.docx", "a lock file"),
        ("level10.input", "RR"),
        ("pupil/cave.txt", CAVE),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(desk.path().join("class").join(name), text).unwrap());
    desk
}

fn run(desk: &tempfile::TempDir, line: &str) -> (String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_mapc"));
    let output = command.args(line.split(' ')).current_dir(desk).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace("\\\\", "/").replace('\\', "/");
    (text(output.stdout), text(output.stderr))
}

#[test]
fn every_file_keeps_its_place_and_its_name() {
    let listed = run(&class(), "list class --json").0;
    let row = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", row["index"], row["file"].as_str().unwrap(), row["rules"])
    };
    let expected = [
        r#"0 class/level1.emdl "cave""#,
        "1 class/Level2.emdl null",
        r#"2 class/level10.emdl "cave""#,
        "3 class/notes.txt null",
        r#"4 class/pupil/cave.txt "cave""#,
    ];
    assert_eq!(listed.lines().map(row).collect::<Vec<_>>(), expected);
}

#[test]
fn a_check_ends_with_the_counts_of_each_file() {
    let said = run(&class(), "check class").1;
    let errors: Vec<&str> =
        said.lines().rev().take(6).filter_map(|line| line.split(',').next()).collect();
    let expected = [
        "checked 5 levels: 2 errors",
        "class/pupil/cave.txt: 0 errors",
        "class/notes.txt: 1 error",
        "class/level10.emdl: 0 errors",
        "class/Level2.emdl: 1 error",
        "class/level1.emdl: 0 errors",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn a_folder_compiles_to_a_pack_of_its_name() {
    let desk = class();
    assert!(run(&desk, "class --keep-going").1.contains("wrote class.bin: 3 levels (2 left out)"));
    assert!(run(&desk, "class --level level10").1.contains("wrote class.bin: 1 level"));
    assert!(run(&desk, "class/inner").1.contains("holds no level"));
}

#[test]
fn a_file_past_the_limit_has_the_code_for_that() {
    let desk = class();
    let huge = fs::File::create(desk.path().join("huge")).unwrap();
    huge.set_len(mapc_media::FILE_BYTES.max as u64 + 1).unwrap();
    let said: Value = serde_json::from_str(&run(&desk, "huge --message-format json").0).unwrap();
    assert_eq!(said["code"], "limit");
    assert!(run(&desk, "list huge").1.starts_with("error[limit]"));
}

#[test]
fn a_compile_says_when_it_leaves_demos_out() {
    let desk = class();
    fs::write(desk.path().join("n"), format!("$a#b##{}|5^36,564#1:0#", "0".repeat(713))).unwrap();
    assert!(run(&desk, "n").1.trim_end().ends_with("1 demo left out, since a .bin holds none"));
}
