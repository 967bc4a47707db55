//! The optimised `mapc` and `maprun`, measured as whole processes.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use wait4::Wait4;

use crate::Result;

/// Where the two programs are.
pub struct Commands {
    /// The compiler.
    pub mapc: PathBuf,
    /// The runner.
    pub maprun: PathBuf,
}

impl Commands {
    /// Has cargo bring them up to date.
    pub fn build() -> Result<Commands> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "build",
            "--release",
            "--bin",
            "mapc",
            "--bin",
            "maprun",
            "--message-format",
            "json",
        ]);
        let output = cargo
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
            .stderr(Stdio::inherit())
            .output()?;
        let messages = String::from_utf8(output.stdout)?;
        let built: Vec<PathBuf> = (messages.lines())
            .filter_map(|line| {
                Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into())
            })
            .collect();
        let find = |name: &str| {
            let path = built.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name));
            path.cloned().ok_or_else(|| format!("{name} could not be built"))
        };
        Ok(Commands { mapc: find("mapc")?, maprun: find("maprun")? })
    }

    /// `maprun batch` on a pack and a runs file.
    pub fn batch(&self, files: &[PathBuf; 2], jobs: usize) -> Command {
        let mut command = Command::new(&self.maprun);
        command.arg("batch").args(files).args(["--jobs", &jobs.to_string()]);
        command
    }
}

/// What a process took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time, over all threads.
    pub cpu: Duration,
    /// Time by the clock.
    pub wall: Duration,
}

/// Runs a command that must succeed, and reads all that it prints.
pub fn cost_of(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    io::copy(child.stdout.as_mut().ok_or("no pipe")?.by_ref(), &mut io::sink())?;
    let ended = child.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} ended with {}", ended.status).into());
    }
    Ok(Cost { cpu: ended.rusage.utime + ended.rusage.stime, wall: start.elapsed() })
}
