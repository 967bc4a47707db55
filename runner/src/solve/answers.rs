//! The file that `-o` names: one level's input, or the wins of a pack in a form that `batch` reads.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mapc::console::{self, Result, name_of, tell};
use mapc::files::{is_same, is_standard_stream};
use mapc_vm::Rules;

use crate::cli::outputs;
use crate::level_file::LevelFile;

/// N reads nothing that comes before this line.
const HEADER_END: &str = "&userdata=\n";

/// The first line of a file of records. Such a file holds levels, yet may be written again.
const TITLE: &str = "Winning demos, written by maprun solve\n";

/// Refuses, before the search, a path that could not be written or would cost somebody a level.
pub(super) fn check(path: &Path, pack: &Path) -> Result {
    let mut head = [0; TITLE.len()];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    if is_read && head == TITLE.as_bytes() && !is_same(path, pack) {
        return Ok(());
    }
    outputs::check(&[("-o", path)], &[pack])
}

/// `wins` has the index and the input of each level that was solved.
pub(super) fn write(
    path: &Path,
    file: &LevelFile,
    wins: &[(usize, String)],
    is_pack: bool,
) -> Result {
    let text = match wins {
        [] => {
            let name = if is_standard_stream(path) { "the output".into() } else { name_of(path) };
            tell(format_args!("nothing was solved, so {name} is not written"));
            return Ok(());
        }
        [(_, input)] if !is_pack => input.clone(),
        _ if is_all_platform(file) => records(file, wins)?,
        _ => wins.iter().map(run_line).collect(),
    };
    console::write(path, text.as_bytes())
}

fn is_all_platform(file: &LevelFile) -> bool {
    let pack = &file.build.pack;
    (0..pack.len()).all(|slot| matches!(pack.title(slot), Ok((Rules::Platform, ..))))
}

/// Shared replays, as N's players pass them round: `$name#author#type#level#demo#`.
fn records(file: &LevelFile, wins: &[(usize, String)]) -> Result<String> {
    let mut text = [TITLE, HEADER_END].concat();
    for (index, demo) in wins {
        let source = mapc::decompile(&file.program(*index)?).text;
        let record = source.strip_prefix(HEADER_END).unwrap_or(&source);
        text.extend([record.trim_end(), demo.trim_end(), "#\n"]);
    }
    Ok(text)
}

fn run_line((level, input): &(usize, String)) -> String {
    let run = serde_json::json!({ "id": level.to_string(), "level": level, "input": input });
    mapc::text::json(&run) + "\n"
}
