//! The manual does what it says.
//!
//! A page shows commands in two kinds of fence. In `sh`, each line must succeed. In `console`, each
//! line that starts with `$ ` must print the lines under it, where `…` stands for the rest of a line. It
//! must succeed too, unless those lines tell of a fault.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use mapc_testing::root;

use crate::support::program;

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "spec", "spec/rules", "examples/campaign", "fuzz", "web"];
    let entries = folders.into_iter().flat_map(|folder| root().join(folder).read_dir().unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The language and the contents of each of a page's fences.
fn fences(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, contents)| (language.into(), contents.into())).collect()
}

/// A page without its fences.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The name that GitHub gives a heading in an address.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for page in pages() {
        let text: String = prose(&page).split('`').step_by(2).collect();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, name) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_named = |line: &str| line.starts_with('#') && anchor(line) == name;
            let leads =
                target.exists() && (name.is_empty() || prose(&target).lines().any(is_named));
            assert!(leads, "{} links to {link}", page.display());
        }
    }
}

#[test]
fn the_embedding_page_shows_the_example_and_what_it_prints() {
    let mut cargo = Command::new(env!("CARGO"));
    let ran = cargo.args(["run", "--quiet", "--example=embed"]).current_dir(root()).output();
    let printed = String::from_utf8(ran.unwrap().stdout).unwrap();
    let example = fs::read_to_string(root().join("runner/examples/embed.rs")).unwrap();
    let shown = fences(&root().join("docs/embedding.md"));
    assert!(shown.contains(&("rust".into(), example)));
    assert!(shown.contains(&("output".into(), printed.clone())), "it prints {printed}");
}

#[test]
fn a_command_in_a_sentence_has_real_flags_and_none_is_in_a_fence_that_does_not_run() {
    let is_command = |text: &&str| text.starts_with("mapc ") || text.starts_with("maprun ");
    for page in pages() {
        let is_run = |language: &str| ["sh", "console"].contains(&language);
        for (_, text) in fences(&page).iter().filter(|(language, _)| !is_run(language)) {
            let command = text.lines().map(|line| line.trim_start_matches("$ ")).find(is_command);
            assert_eq!(command, None, "{}", page.display());
        }
        for command in prose(&page).split('`').skip(1).step_by(2).filter(is_command) {
            let words: Vec<&str> = command.split_whitespace().collect();
            let subcommand = words.get(1).filter(|word| !word.starts_with('-'));
            let help = Command::new(program(words[0])).args(subcommand).arg("--help").output();
            let help = String::from_utf8(help.unwrap().stdout).unwrap();
            // A plain word that is no subcommand must be a folder that the page's commands use.
            let is_file = |word: &str| {
                !word.chars().all(|it| it.is_ascii_lowercase())
                    || fences(&page).iter().any(|(_, text)| text.contains(&format!(" {word}\n")))
            };
            let is_real =
                |word: &&str| is_file(word) || help.contains(&format!("{} {word}", words[0]));
            assert!(subcommand.is_none_or(is_real), "{}: {command}", page.display());
            let mut flags = words.iter().filter(|word| word.starts_with('-'));
            let is_listed = |flag: &&str| help.split([' ', ',', '\n']).any(|word| word == *flag);
            assert!(flags.all(is_listed), "{}: {command}", page.display());
        }
    }
}

/// A page's commands run in order, in a folder that has a copy of the examples. There is no display, so
/// a command for the window goes as far as opening it. Those that install, build or
/// train are left to `.ci/check-install` and `.ci/check-manual`.
#[cfg(target_os = "linux")]
#[test]
fn every_command_works_and_prints_what_is_shown() {
    let programs = tempfile::tempdir().unwrap();
    let no_browser = ("xdg-open", Path::new("/bin/true"));
    for (name, path) in [("mapc", program("mapc")), ("maprun", program("maprun")), no_browser] {
        std::os::unix::fs::symlink(path, programs.path().join(name)).unwrap();
    }
    let path = format!("{}:{}", programs.path().display(), std::env::var("PATH").unwrap());
    let is_ours =
        |line: &&str| !["cargo ", "cd ", "pip ", "python "].iter().any(|it| line.starts_with(it));

    let (mut commands, mut faults) = (0, Vec::new());
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        let run = |command: &str| {
            let mut shell = Command::new("bash");
            shell.args(["-eo", "pipefail", "-c", &format!("exec 2>&1\n{command}")]);
            shell.current_dir(&folder).env_clear().env("PATH", &path).env("HOME", folder.path());
            let output = shell.env("ROOT", root()).output().unwrap();
            (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
        };
        assert!(run("cp -R \"$ROOT/examples\" . && mkdir movies").0);
        for (name, bytes) in crate::cli::a_speedrunners_files() {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        for (language, text) in fences(&page) {
            let text = format!("\n{text}");
            let steps: Vec<(&str, Option<&str>)> = match language.as_str() {
                "sh" => text.lines().skip(1).filter(is_ours).map(|line| (line, None)).collect(),
                "console" => text.split("\n$ ").skip(1).map(command_and_output).collect(),
                _ => continue,
            };
            for (command, shown) in steps {
                let (has_succeeded, printed) = run(command);
                let lacks_ffmpeg = command.contains("--video")
                    && !run("command -v ffmpeg").0
                    && std::env::var_os("MAPC_REQUIRE_CORPUS").is_none();
                let works = match shown {
                    Some(shown) => {
                        is_shown(&printed, shown) && has_succeeded != tells_of_fault(shown)
                    }
                    None => {
                        has_succeeded || lacks_ffmpeg || printed.contains("there is no display")
                    }
                };
                if !works {
                    faults.push(format!("{}:\n$ {command}\n{printed}", page.display()));
                }
                commands += 1;
            }
        }
    }
    assert!(faults.is_empty() && commands > 80, "{commands} commands\n{}", faults.join("\n"));

    fn command_and_output(step: &str) -> (&str, Option<&str>) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        (command, Some(shown))
    }

    fn tells_of_fault(shown: &str) -> bool {
        shown.starts_with("error") || shown.contains(" unknown ")
    }

    fn is_shown(printed: &str, shown: &str) -> bool {
        let fits = |(printed, shown): (&str, &str)| match shown.strip_suffix('…') {
            Some(start) => printed.starts_with(start),
            None => printed.trim_end() == shown,
        };
        printed.lines().count() == shown.lines().count()
            && printed.lines().zip(shown.lines()).all(fits)
    }
}
