//! Prints the size report and the speed report, as Markdown. `size` or `speed` picks one of them,
//! and `--each` adds a row for every level.

mod size;
mod speed;

use mapc_benches::{Result, Workload};
use mapc_spec::Rules;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |wanted: &str| arguments.iter().any(|argument| argument == wanted);
    if arguments.iter().any(|argument| !["size", "speed", "--each"].contains(&argument.as_str())) {
        return Err("usage: report [size | speed] [--each]".into());
    }
    let workloads =
        Rules::ALL.iter().map(|&rules| Workload::of(rules)).collect::<Result<Vec<_>>>()?;
    if has("size") || !has("speed") {
        size::report(&workloads, has("--each"))?;
    }
    if has("speed") || !has("size") {
        speed::report(&workloads)?;
    }
    Ok(())
}
