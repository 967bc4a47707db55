//! The save of a compiled dungeon: a text file beside the `.bin`, which is never written to.
//!
//! ```text
//! mapc save 1
//! level 7f3a0c5e9b21d468
//! p lamp
//! f
//! ```
//!
//! The level is the 64-bit FNV-1a hash of the whole `.bin`, and each later line is one tick. Every
//! release must go on reading this.

use std::path::{Path, PathBuf};

const HEADER: &str = "mapc save ";
const VERSION: &str = "1";

/// `cave.bin.save`, or `cave.bin.2.save` for level 2 of a pack.
pub(super) fn path(pack: &Path, index: usize) -> PathBuf {
    let mut path = pack.as_os_str().to_owned();
    path.push(if index == 0 { ".save".to_owned() } else { format!(".{index}.save") });
    path.into()
}

fn level_line(pack: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("level {:016x}", pack.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

pub(super) fn write(pack: &[u8], commands: &[String]) -> Vec<u8> {
    let lines: String = commands.iter().flat_map(|command| [command, "\n"]).collect();
    // A NUL would make the file no text. No name holds one, so its command fails either way.
    format!("{HEADER}{VERSION}\n{}\n{}", level_line(pack), lines.replace('\0', "\u{fffd}")).into()
}

/// The commands, or a clause on why the save is of no use.
pub(super) fn read(pack: &[u8], save: &[u8]) -> Result<Vec<String>, &'static str> {
    const NOT_A_SAVE: &str = "is not a saved game";
    let text = mapc::text::decode(save).map_err(|_| NOT_A_SAVE)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next().and_then(|line| line.strip_prefix(HEADER)).ok_or(NOT_A_SAVE)? != VERSION {
        return Err("was saved by a later release of maprun");
    }
    if lines.next() != Some(&level_line(pack)) {
        return Err("was saved for another level");
    }
    Ok(lines.map(str::to_owned).collect())
}
