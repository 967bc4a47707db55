//! Runs as N's players keep them: in libTAS movies, in the game's save file, and a tick short.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use mapc_replay::{RunFile, Splice, Tape};
use mapc_testing::{compile, corpus, table};
use mapc_vm::Machine;
use mapc_vm::platform::Keys;

use super::{Desk, brief, n_level, rightwards};

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub(super) fn movie(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    gzip(&archive.into_inner().unwrap())
}

/// The text of each member of a movie.
pub(super) fn members(movie: &[u8]) -> Vec<String> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(movie));
    archive
        .entries()
        .unwrap()
        .map(|member| std::io::read_to_string(member.unwrap()).unwrap())
        .collect()
}

fn amf_text(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}

fn amf_object(name: &str, value: &[u8]) -> Vec<u8> {
    [&[3], &*amf_text(name), value, &[0, 0, 9]].concat()
}

/// A Flash shared object with a password and these personal bests.
fn save(bests: &[u8]) -> Vec<u8> {
    let password = [amf_text("userpass"), vec![2], amf_text("SECRET"), vec![0]].concat();
    let head = [&b"TCSO\0\x04\0\0\0\0"[..], &amf_text("n"), &[0; 4], &password].concat();
    let body = [&*head, &amf_text("persBest"), bests, &[0]].concat();
    [&[0, 0xbf][..], &(body.len() as u32).to_be_bytes(), &body].concat()
}

/// A save whose one run is of level 04-1.
fn career() -> Vec<u8> {
    let demo = [vec![2], amf_text(&rightwards(200))].concat();
    save(&["demo", "1", "lev", "4"].iter().fold(demo, |value, name| amf_object(name, &value)))
}

/// Stand-ins for the files that a player of N brings to the manual: an episode, movies and a save.
#[cfg(target_os = "linux")]
pub(crate) fn a_speedrunners_files() -> [(&'static str, Vec<u8>); 5] {
    let record = |level: u32| format!("$04-{level} a#a##{}!0^90,564#\n", n_level(30 + 6 * level));
    let run = format!("|K20|\n{}", "|Kff53|\n".repeat(200));
    let movie_of = |levels| movie(&[("inputs", &format!("{run}|K20|\n").repeat(levels))]);
    [
        ("levels.txt", (0..5).map(record).collect::<String>().into()),
        ("base.ltm", movie_of(1)),
        ("movies/04-1.ltm", movie_of(1)),
        ("04-0_episode.ltm", movie_of(5)),
        ("n_v14b_userdata.sol", career()),
    ]
}

fn desk() -> Desk {
    let desk = Desk::new();
    let records = [("04-0 Far", 30), ("04-1 Near", 60), ("Attic", 72)];
    desk.write("levels", records.map(|(name, x)| format!("${name}#a##{}#\n", n_level(x))).concat());
    desk
}

#[test]
fn every_real_container_gives_its_recorded_result() {
    let Some(folder) = corpus("n") else { return };
    let desk = Desk::new();
    let levels = mapc_testing::build_file(&folder.join("levels.txt"));
    desk.write("levels.bin", levels.pack.encode().unwrap());
    let rows = table(&folder.join("containers/results.tsv"));
    for row in &rows {
        let file = &row["file"];
        std::fs::copy(folder.join("containers").join(file), desk.path(file)).unwrap();
        let level = if file.ends_with(".sol") {
            format!("--level {}", row["level"])
        } else {
            String::new()
        };
        let result =
            &desk.run(&format!("levels.bin --input {file} {level} --json"), "").done().lines()[0];
        let got =
            [brief(result).0.into(), result["ticks"].to_string(), result["score"].to_string()];
        assert_eq!(got, ["outcome", "ticks", "score"].map(|column| row[column].clone()), "{row:?}");
        std::fs::remove_file(desk.path(file)).unwrap();
    }
    desk.write("save", std::fs::read(folder.join("containers/three-episodes.sol")).unwrap());
    let ran = desk.run("batch levels.bin save", "").done();
    assert!(
        ran.out.ends_with("14 demos, 14 won\n") && !format!("{ran:?}").contains("SECRET"),
        "{ran:?}"
    );
}

#[test]
fn a_movie_finds_its_level_by_its_name_and_starts_after_space() {
    let desk = desk();
    let inputs = format!("|Kff51|\n|K20|\n{}", "|M1:2:A:.....:0|Kff53|\n".repeat(200));
    let bytes = movie(&[("./inputs1", "|K20|\n"), ("./inputs", &inputs)]);
    let expected = desk.run("levels --level 1 --input - --json", rightwards(200)).done().out;
    assert!(expected.contains("won"));
    for name in ["04-1_rta.ltm", "04-1.ltm", "best.ltm", "77-0.ltm"] {
        desk.write(name, &bytes);
    }
    assert_eq!(desk.run("levels --input 04-1_rta.ltm --json", "").done().out, expected);
    assert_eq!(desk.run("levels --input best.ltm --level 04-1 --json", "").done().out, expected);
    assert!(desk.run("batch levels 04-1.ltm", "").done().out.ends_with("1 demo, 1 won\n"));
    desk.run("levels --input best.ltm --json", "").refused(1, "`--level`");
    desk.run("levels --input 77-0.ltm --json", "").refused(1, "starts with 77-0");
    desk.run("cave --input best.ltm --json", "").refused(1, "no N level");
}

#[test]
fn a_run_written_into_a_movie_reads_back_and_the_rest_stays() {
    let config = "authors=me\nframe_count=3\nlength_sec=0\nlength_nsec=75000000\n";
    let old =
        movie(&[("config.ini", config), ("inputs", "|\n|K20|\n|Kff51|M1|\n"), ("notes", "hello")]);
    let RunFile::Movie(old) = RunFile::read(&old).unwrap() else { panic!() };
    let jump = Keys::RIGHT | Keys::JUMP;
    let keys = [vec![Keys::RIGHT; 30], vec![jump | Keys::TRIGGER], vec![jump; 9]].concat();
    let (tape, mut machine) = (Tape::Keys(keys.clone()), Machine::new(&compile(&n_level(60))));
    tape.play(&mut machine);
    let new = old.with_run(&Splice::new(2..3, &tape, &machine).unwrap(), None).unwrap();

    let again =
        RunFile::read(&new).unwrap().tape(&Machine::new(machine.program()), None).unwrap().tape;
    assert_eq!(again.inputs(&machine)[..40], tape.inputs(&machine));
    let texts = members(&new);
    assert_eq!(texts[0], "authors=me\nframe_count=42\nlength_sec=1\nlength_nsec=50000000\n");
    assert!(texts[1].starts_with("|\n|K20|\n|Kff53|M1|\n|Kff53|\n") && texts[2] == "hello");

    let unplayable = Tape::Keys(vec![Keys::JUMP | Keys::TRIGGER; 40]);
    assert!(Splice::new(2..3, &unplayable, &machine).unwrap_err().message.contains("tick 1"));
}

#[test]
fn a_movie_that_n_cannot_have_played_says_so() {
    let desk = desk();
    let frames = format!("|K20|\n{}", "|Kff53|\n".repeat(200));
    desk.write(
        "fast.ltm",
        movie(&[("inputs", &frames), ("config.ini", "framerate_num=60\nframerate_den=1\n")]),
    );
    desk.write("varied.ltm", movie(&[("inputs", &(frames.clone() + "|T30:1|\n"))]));
    desk.write("z.ltm", movie(&[("inputs", &frames.replace("ff53", "ff53:7a"))]));
    desk.run("n --input fast.ltm --json", "").refused(1, "60 frames a second");
    desk.run("n --input varied.ltm --json", "").refused(1, "30 frames a second");
    assert!(
        desk.run("n --input z.ltm --json", "").done().err.contains("frame 1 holds the key `z`")
    );
}

#[test]
fn a_save_gives_each_level_its_own_run_and_nothing_else() {
    let desk = desk();
    desk.write("save", career());
    assert_eq!(brief(&desk.result("levels --level 04-1", career())).0, "won");
    let table = desk.run("batch levels save", "").done();
    assert!(table.out.contains("04-1 Near") && table.out.ends_with("1 demo, 1 won\n"), "{table:?}");
    let others = [
        desk.run("levels --input save --level 04-0 --json", "").refused(1, "no run of level 04-0"),
        desk.run("levels --input save --level Attic --json", "").refused(1, "by number"),
        desk.run("batch n save", "").refused(1, "by number"),
        desk.run("save --headless", "").refused(1, "not-text"),
        desk.run("n --headless --record save", "").refused(2, "save file"),
    ];
    assert!(!format!("{table:?}{others:?}").contains("SECRET"));
}

#[test]
fn damaged_huge_and_nested_containers_are_refused() {
    let refusal = |bytes: &[u8]| RunFile::read(bytes).unwrap_err();
    for whole in [career(), movie(&[("inputs", "|K20|\n|\n")])] {
        for length in 10..whole.len() {
            assert!(refusal(&whole[..length]).message.contains("damaged"), "{length}");
        }
    }
    let nested = [[3, 0, 1, b'a'].repeat(1_000_000), vec![5], [0, 0, 9].repeat(1_000_000)].concat();
    let many = [vec![10], 300_000_u32.to_be_bytes().into(), vec![5; 300_000]].concat();
    let bomb = gzip(&[0; 1 << 20]).repeat(65);
    for (bytes, limit) in [(save(&nested), "nesting"), (save(&many), "values"), (bomb, "unpacked")]
    {
        let refusal = refusal(&bytes);
        assert!(refusal.code == "limit" && refusal.message.contains(limit), "{refusal}");
    }
    assert!(refusal(&movie(&[("inputs1", "|K20|")])).message.contains("no member `inputs`"));
    assert!(refusal(&movie(&[("inputs", "|Kff53|")])).message.contains("Space"));
}

#[test]
fn a_level_is_chosen_by_the_start_of_its_name() {
    let desk = desk();
    assert_eq!(desk.result("levels --level att", "0:0")["x"], 72.0);
    desk.run("levels --level 04- --json", "").refused(1, "`04-0 Far` (0), `04-1 Near` (1)");
    desk.run("levels --level Attik --json", "").refused(1, "did you mean `Attic` (2)");
    desk.run("levels --level near --json", "").refused(1, "did you mean `04-1 Near` (1)");
}

#[test]
fn a_demo_that_is_one_short_says_what_comes_next() {
    let desk = Desk::new();
    let short = rightwards(brief(&desk.result("n", rightwards(200))).1 as usize - 2);
    assert_eq!(desk.result("n", &short)["next_outcome"], "won");
    assert!(desk.result("n", rightwards(9)).get("next_outcome").is_none());
    let run = serde_json::json!({"input": short}).to_string();
    assert_eq!(desk.run("batch n -", run).done().lines()[0]["next_outcome"], "won");
    desk.write("records", format!("$a#b##{0}#{short}#\n$c#d##{0}#A9Zx0Q#\n", n_level(60)));
    let total = "2 demos, 0 won, 1 won one tick after the demo ends, 1 compressed and not read\n";
    assert!(desk.run("batch records", "").done().out.ends_with(total));
}

#[test]
fn runs_as_they_are_found() {
    let Some(folder) = corpus("as-found/n") else { return };
    let desk = Desk::new();
    for name in [
        "editor-demo.txt",
        "demo-one-short.txt",
        "demo-one-short.jsonl",
        "compressed-demo-skipped.txt",
    ] {
        desk.write(name, std::fs::read(folder.join(name)).unwrap());
    }
    let editor = "editor-demo.txt --input editor-demo.txt --json";
    assert!(desk.run(editor, "").done().err.contains("--no-clock"));
    assert_eq!(
        brief(&desk.run(&format!("{editor} --no-clock"), "").done().lines()[0]),
        ("won", 3747)
    );
    assert!(desk.run("batch editor-demo.txt", "").done().out.contains("--no-clock"));
    assert!(desk.run("batch editor-demo.txt --no-clock", "").done().out.ends_with("1 won\n"));
    let short = desk.run("batch demo-one-short.txt demo-one-short.jsonl", "").done();
    assert_eq!(short.lines()[0]["next_outcome"], "won");
    let total = "2 demos, 1 won, 1 compressed and not read\n";
    assert!(desk.run("batch compressed-demo-skipped.txt", "").done().out.ends_with(total));
}
