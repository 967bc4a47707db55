//! `maprun export` and `maprun studio` as commands. The pages themselves are tested in `web/tests`.

use std::fs;

use mapc_media::page::{Contents, read_part};
use mapc_spec::{Identity, Pack};
use mapc_testing::root;

use crate::support::maprun;

const CAVE: &str = "examples/caves/first-dig.emdl";

/// What the command writes to standard output.
#[track_caller]
fn page(args: &[&str]) -> String {
    let done = maprun().current_dir(root()).args(args).args(["-o", "-"]).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn parts(page: &str) -> Vec<&str> {
    let tags = page.split(r#"<script type="application/gzip" data-part=""#).skip(1);
    tags.filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn a_cave_s_page_is_small_and_always_the_same() {
    let html = page(&["export", CAVE]);
    assert_eq!(parts(&html), ["module", "glyphs", "pack", "contents"]);
    assert!(html.contains("<title>First dig</title>") && html.len() < 2_000_000);
    assert!(html == page(&["export", CAVE]));
}

#[test]
fn a_level_is_chosen_among_all_the_files() {
    let html = page(&["export", "examples/n/first-steps.txt", CAVE, "--level", "First dig"]);
    assert!(html == page(&["export", CAVE]));
}

#[test]
fn each_ghost_goes_to_its_level_and_names_no_folder() {
    let contents = |args: &[&str]| -> Contents {
        let html = page(&[&["export", "examples/caves/powder-room.emdl", CAVE], args].concat());
        serde_json::from_slice(&read_part(html.as_bytes(), "contents").unwrap()).unwrap()
    };
    let ghosts = |args: &[&str]| -> Vec<_> {
        contents(args).ghosts.into_iter().map(|ghost| (ghost.level, ghost.name)).collect()
    };
    let (folder, file) =
        (["--ghost", "examples/caves"], ["--ghost", "examples/caves/first-dig.input"]);
    let of = |level, stem: &str| (level, format!("{stem}.input"));
    assert_eq!(
        ghosts(&[folder, file].concat()),
        [of(0, "powder-room"), of(1, "first-dig"), of(1, "first-dig")]
    );
    assert_eq!(ghosts(&[folder, ["--level", "1"]].concat()), [of(0, "first-dig")]);
    assert_eq!(contents(&["--title", "Class 4b"]).title, "Class 4b");
}

#[test]
fn a_dungeon_s_page_leaves_its_saved_game_out_unless_a_run_starts_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let identity = |html: String| {
        let pack = Pack::decode(&read_part(html.as_bytes(), "pack").unwrap()).unwrap();
        Identity::of(&pack.level(0).unwrap())
    };
    let (dungeon, run) = (path("d.txt"), path("run.input"));
    fs::write(&dungeon, "<u,0,0,lamp>\n<d,0,0,0,0,0,1,1,0>\n<w,1,1,lamp>\n<end>\n").unwrap();
    let beginning = identity(page(&["export", &dungeon]));
    maprun().arg(&dungeon).write_stdin("p lamp\nf\nsave\n").assert().success();
    assert_eq!(identity(page(&["export", &dungeon])), beginning);
    assert_eq!(identity(page(&["export", &dungeon, CAVE])), beginning);
    let runs = [("p lamp\nf\nr\nf", false), ("p lamp\nf", false), ("r\nf", true), ("d lamp", true)];
    for (commands, needs_save) in runs {
        fs::write(&run, commands).unwrap();
        for option in ["--input", "--ghost"] {
            let start = identity(page(&["export", &dungeon, option, &run]));
            assert_eq!(start != beginning, needs_save, "{option} {commands}");
        }
    }
    let win = tempfile::NamedTempFile::new().unwrap();
    fs::write(&win, "p lamp\nf\nr\nf").unwrap();
    let win = win.path().to_str().unwrap();
    assert_eq!(identity(page(&["export", &dungeon, "--input", win, "--ghost", &run])), beginning);
    fs::rename(&run, path("d.input")).unwrap();
    assert_ne!(identity(page(&["export", &path("")])), beginning);
    assert_eq!(identity(page(&["export", &path(""), "--input", win])), beginning);
}

#[test]
fn the_studio_carries_its_files_and_the_images_that_they_use() {
    let html = page(&["studio", "runner/tests/frozen/format-1/opcodes.txt"]);
    assert_eq!(parts(&html), ["module", "glyphs", "page", "player", "files", "file-0", "file-1"]);
    assert!(html.len() < 7_500_000);
}

#[test]
fn nothing_is_written_for_a_faulty_level_or_run_and_no_level_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let cave = "put player (1,1); put exit (1,2);";
    for (name, text) in [("good.emdl", cave), ("bad.emdl", "put plyer (1,1);"), ("run", "RXR")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(folder.path().join("n.sol"), b"\0\xbf\0\0\0\x10TCSO password").unwrap();
    let refusals: [(&[&str], i32); 8] = [
        (&["studio", "n.sol", "-o", "out.html"], 1),
        (&["export", "bad.emdl", "-o", "out.html"], 1),
        (&["export", "good.emdl", "--input", "run", "-o", "out.html"], 1),
        (&["export", "good.emdl", "--ghost", "run", "-o", "out.html"], 1),
        (&["export", "good.emdl", "--ghost", "run", "-o", "run"], 2),
        (&["export", "good.emdl", "--level", "7", "-o", "out.html"], 1),
        (&["export", "bad.emdl", "-o", "good.emdl"], 2),
        (&["studio", "-o", "good.emdl"], 2),
    ];
    for (args, status) in refusals {
        maprun().current_dir(&folder).args(args).assert().code(status);
    }
    assert!(!folder.path().join("out.html").exists());
    assert_eq!(fs::read_to_string(folder.path().join("good.emdl")).unwrap(), cave);
}

/// `maprun studio` in a home of its own, with a script in the place of the system's opener.
#[cfg(target_os = "linux")]
fn open_studio(home: &std::path::Path, opener: &str) -> assert_cmd::assert::Assert {
    // A shell writes it. Were it open in this process, another test's child could keep it from running.
    let write = r#"printf '#!/bin/sh\n%s\n' "$0" >xdg-open && chmod +x xdg-open"#;
    assert_cmd::Command::new("sh").current_dir(home).args(["-c", write, opener]).assert().success();
    let mut studio = maprun();
    studio.arg("studio").env_clear().env("HOME", home).env("PATH", home);
    studio.env("XDG_DATA_DIRS", home.join("snapd/desktop")).assert()
}

#[cfg(target_os = "linux")]
#[test]
fn the_studio_is_put_where_a_snap_browser_may_read_it_and_stays_there() {
    let folder = tempfile::tempdir().unwrap();
    let (home, snaps) = (folder.path(), folder.path().join("snapd/desktop/applications"));
    let opens = |page: &str| {
        open_studio(home, &format!(r#"test -s "$1" -a "$1" = "$HOME/{page}""#)).success();
    };
    fs::create_dir_all(&snaps).unwrap();
    fs::write(snaps.join("editor.desktop"), "MimeType=text/plain;").unwrap();
    opens(".local/share/maprun/studio.html");
    fs::write(snaps.join("firefox.desktop"), "MimeType=text/html;x-scheme-handler/http;").unwrap();
    opens("maprun-studio.html");
    fs::remove_dir_all(snaps).unwrap();
    opens("maprun-studio.html");
    assert!(
        home.join(".local/share/maprun/studio.html").exists(),
        "its drafts can still be opened"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_studio_fails_when_no_browser_opens_it() {
    let home = tempfile::tempdir().unwrap();
    let failed = open_studio(home.path(), "/bin/sleep 0.5; exit 3").code(1);
    let said = String::from_utf8_lossy(&failed.get_output().stderr);
    assert!(said.starts_with("error: ") && said.contains("studio.html: no browser"), "{said}");
}
