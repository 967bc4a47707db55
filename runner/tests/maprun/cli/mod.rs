//! The `maprun` command, as its users run it.

mod batch;
mod containers;
mod corpus;
mod desktop;
mod episodes;
mod headless;
mod inputs;
mod keeping;
mod manners;
mod merging;
mod never_lost;
mod one_clock;
mod owners;
mod passed_on;
mod replacing;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(unix)]
mod video;
mod window;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::maprun;
#[cfg(target_os = "linux")]
pub(crate) use containers::a_speedrunners_files;

/// Won by `RRR`, with an emerald on the way.
const CAVE: &str = "set minscore 0;\nput player (2,2);\nput emerald (2,3);\nput exit (2,5);\n";

/// Won by holding right.
fn n_level(ninja_x: u32) -> String {
    format!("{}|5^{ninja_x},566!11^200,564,120,564", "0".repeat(713))
}

/// A demo that holds right.
fn rightwards(count: usize) -> String {
    format!("{count}:{}", vec!["35791394"; count / 7 + 1].join("|"))
}

/// A folder to run in, with a level of each game: `cave`, `n` and `dungeon`.
struct Desk(TempDir);

/// What a command left behind.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("cave", CAVE);
        desk.write("n", n_level(60));
        desk.write("dungeon", "<l,0,0>\n<u,0,0,piña,0,0,lamp>\n<end>\n");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `maprun` with arguments that spaces separate, and with `stdin` as its standard input.
    fn run(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let mut command = maprun();
        command.current_dir(&self.0).args(arguments.split_whitespace()).write_stdin(stdin.as_ref());
        Ran::of(&mut command)
    }

    /// The result of playing an input on a level.
    #[track_caller]
    fn result(&self, level: &str, input: impl AsRef<[u8]>) -> Value {
        let mut lines =
            self.run(&format!("{level} --headless --json --input -"), input).done().lines();
        assert_eq!(lines.len(), 1);
        lines.remove(0)
    }
}

impl Ran {
    fn of(command: &mut assert_cmd::Command) -> Ran {
        let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    fn done(self) -> Ran {
        assert_eq!(self.status, 0, "{self:?}");
        self
    }

    #[track_caller]
    fn refused(self, status: i32, cause: &str) -> Ran {
        assert!(
            self.status == status && self.out.is_empty() && self.err.contains(cause),
            "{self:?}"
        );
        self
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn brief(result: &Value) -> (&str, u64) {
    (result["outcome"].as_str().unwrap(), result["ticks"].as_u64().unwrap())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
