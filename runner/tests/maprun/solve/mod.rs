//! `maprun solve`, `improve` and `review`, through their command line.

mod command;
mod goal;
mod improve;
mod marking;
mod review;

use std::path::Path;

use serde_json::Value;

use crate::support::maprun;

/// The lines of `maprun solve PATH --json ARGS`, which must succeed.
#[track_caller]
pub(crate) fn solve(path: &Path, args: &[&str]) -> Vec<Value> {
    let run = maprun().arg("solve").arg(path).arg("--json").args(args).assert().success();
    lines(&run.get_output().stdout)
}

fn lines(stdout: &[u8]) -> Vec<Value> {
    let text = std::str::from_utf8(stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
