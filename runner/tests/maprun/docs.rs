//! The manual does what it says.

use std::fs;
use std::path::{Path, PathBuf};

use mapc_testing::root;

// Its Rust examples are tests too.
#[path = "../../examples/embed.rs"]
mod embed;

fn pages() -> Vec<PathBuf> {
    let folders =
        ["", "docs", "spec", "spec/rules"].map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The contents of a page's fences of one language.
fn fences(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

#[test]
fn the_embedding_page_shows_the_example_that_runs() {
    embed::main().unwrap();
    let example = fs::read_to_string(root().join("runner/examples/embed.rs")).unwrap();
    let shown = fences(&root().join("docs/embedding.md"), "rust");
    assert!(!shown.is_empty() && shown.iter().all(|code| example.contains(code)));
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2);
        let targets = prose
            .flat_map(|prose| prose.split("](").skip(1))
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}

/// Each page's `sh` fences run as one script beside a copy of the examples, with no display. Lines
/// for `cargo` are left to `.ci/run`.
#[cfg(unix)]
#[test]
fn every_command_works() {
    // The folder of one program may hold an old build of the other.
    let programs = tempfile::tempdir().unwrap();
    for name in ["mapc", "maprun"] {
        std::os::unix::fs::symlink(crate::support::program(name), programs.path().join(name))
            .unwrap();
    }
    let path = format!("{}:{}", programs.path().display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages() {
        let script = fences(&page, "sh").concat();
        let lines: Vec<&str> = script.lines().filter(|line| !line.starts_with("cargo ")).collect();
        commands += lines.len();
        let folder = tempfile::tempdir().unwrap();
        let mut shell = std::process::Command::new("bash");
        shell.args([
            "-euxo",
            "pipefail",
            "-c",
            &format!("cp -R \"$0\" examples\n{}", lines.join("\n")),
        ]);
        shell.arg(root().join("examples")).current_dir(&folder).env_clear().env("PATH", &path);
        let output = shell.stdin(std::process::Stdio::null()).output().unwrap();
        assert!(
            output.status.success(),
            "{}:\n{}",
            page.display(),
            String::from_utf8_lossy(&output.stderr)
        );
    }
    assert!(commands > 20);
}
