//! What the benchmarks and the report share: the levels and runs to measure, and the commands.

mod commands;
pub mod records;
mod workload;

pub use commands::{Commands, Cost, cost_of};
pub use workload::{Replay, Workload};

/// Any failure ends a measurement, with its message.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A path in the folder of reference material beside the checkout, if it is there.
pub fn shared(part: &str) -> Option<std::path::PathBuf> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(part);
    path.exists().then_some(path)
}
