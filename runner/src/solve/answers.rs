//! The file that `-o` names: one level's input, or the wins of a pack in a form that `batch` reads.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mapc::console::{self, Failure, Result, name_of, tell};
use mapc::files::{is_same, is_standard_stream};
use mapc::outputs::{self, Writes};
use mapc::{Build, HEADER_END};
use mapc_vm::Rules;

/// The start of a file of records. Such a file holds levels, yet may be written again.
const TITLE: &str = "Winning demos, written by maprun";

/// Refuses, before the search, a path that could not be written or would cost somebody a level.
pub(crate) fn check(path: &Path, inputs: &[&Path], writes: Writes, is_pack: bool) -> Result {
    let mut head = [0; TITLE.len()];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    if is_read && head == TITLE.as_bytes() && !inputs.iter().any(|input| is_same(path, input)) {
        let why = "holds the wins of several levels, and one run never replaces them";
        let refusal = format!("{} {why}; name another file for -o", name_of(path));
        return if is_pack { Ok(()) } else { Err(Failure::Usage(refusal)) };
    }
    outputs::check(&[("-o", path)], inputs, writes)
}

/// `wins` has the index and the input of each level that was won.
pub(crate) fn write(path: &Path, build: &Build, wins: &[(usize, String)], is_pack: bool) -> Result {
    let text = match wins {
        [] => {
            let name = if is_standard_stream(path) { "the output".into() } else { name_of(path) };
            tell(format_args!("there is no win, so {name} is not written"));
            return Ok(());
        }
        [(_, input)] if !is_pack => input.clone(),
        _ if is_all_platform(build) => records(build, wins)?,
        _ => wins.iter().map(run_line).collect(),
    };
    console::write(path, text.as_bytes())
}

fn is_all_platform(build: &Build) -> bool {
    let pack = &build.pack;
    (0..pack.len()).all(|slot| matches!(pack.title(slot), Ok((Rules::Platform, ..))))
}

/// Shared replays, as N's players pass them round: `$name#author#type#level#demo#`.
fn records(build: &Build, wins: &[(usize, String)]) -> Result<String> {
    let mut text = format!("{TITLE}\n{HEADER_END}\n");
    for (index, demo) in wins {
        let program = build.level(*index).map_err(|error| Failure::Input(error.to_string()))?;
        let source = mapc::decompile(&program).text;
        let record = source.strip_prefix(HEADER_END).unwrap_or(&source).trim_start();
        text.extend([record.trim_end(), demo.trim_end(), "#\n"]);
    }
    Ok(text)
}

fn run_line((level, input): &(usize, String)) -> String {
    let run = serde_json::json!({ "id": level.to_string(), "level": level, "input": input });
    mapc::text::json(&run) + "\n"
}
