//! The saved game of a compiled dungeon: a text file beside the `.bin`, which is never written to.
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

use mapc_media::SAVED_GAME;
use mapc_spec::dungeon::Plan;
use mapc_spec::{Identity, Pack, Rules};

use crate::console::{Failure, Result, tell};
use crate::{Output, files};

const VERSION: &str = "1";

/// `cave.bin.save`, or `cave.bin.2.save` for level 2 of a pack.
pub fn path(pack: &Path, index: usize) -> PathBuf {
    files::with_suffix(pack, &if index == 0 { ".save".into() } else { format!(".{index}.save") })
}

/// The file that saves these commands for a level of `pack`.
pub fn write<'a>(pack: &[u8], commands: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let lines: String = commands.flat_map(|command| [command, "\n"]).collect();
    // A NUL would make the file no text. No name holds one, so its command fails either way.
    let lines = lines.replace('\0', "\u{fffd}");
    format!("{SAVED_GAME}{VERSION}\n{}\n{lines}", level_line(pack)).into()
}

/// The commands, or a clause on why the save is of no use.
pub fn read(pack: &[u8], save: &[u8]) -> std::result::Result<Vec<String>, &'static str> {
    const NOT_A_SAVE: &str = "is not a saved game";
    let text = mapc_media::decode(save).map_err(|_| NOT_A_SAVE)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next().and_then(|line| line.strip_prefix(SAVED_GAME)).ok_or(NOT_A_SAVE)? != VERSION {
        return Err("was saved by a later release of maprun");
    }
    if lines.next() != Some(&level_line(pack)) {
        return Err("was saved for another level");
    }
    Ok(lines.map(str::to_owned).collect())
}

/// Writes a pack, and sees to the games that were saved for the one that it replaces. A game goes on in
/// the new pack if its dungeon still plays alike. Otherwise the old pack is backed up with its saves.
pub fn write_pack(output: &mut Output, pack: &Pack, bytes: &[u8]) -> Result {
    let lock = output.lock()?;
    let (file, old_bytes) = (output.path().to_owned(), output.held().to_vec());
    let Some(old) = Pack::decode(&old_bytes).ok().filter(|_| old_bytes != bytes) else {
        drop(lock);
        return output.write(bytes);
    };
    let saved = |index: usize| {
        old.title(index).ok().filter(|&(rules, ..)| rules == Rules::Dungeon)?;
        Some((index, read(&old_bytes, &files::read(&path(&file, index)).ok()?).ok()?))
    };
    let (carried, stranded): (Vec<_>, Vec<_>) = (0..old.len())
        .filter_map(saved)
        .partition(|&(index, _)| play_of(&old, index) == play_of(pack, index));
    let save = |pack: &Path, bytes: &[u8], (index, commands): &(usize, Vec<String>)| {
        let save = path(pack, *index);
        let written = files::write(&save, &write(bytes, commands.iter().map(String::as_str)));
        written.map_err(|error| Failure::unwritable(&save, error))
    };
    let is_loss = !stranded.is_empty() || output.would_lose(bytes);
    if let Some(backup) = output.replace(bytes, is_loss)? {
        for game in &stranded {
            save(&backup, &old_bytes, game)?;
            tell(format_args!(
                "the game saved in {} does not fit the changed dungeon; `maprun {}` goes on with it",
                path(&file, game.0).display(),
                backup.display()
            ));
        }
    }
    carried.iter().try_for_each(|game| save(&file, bytes, game))
}

/// All that decides where a list of typed commands leads.
fn play_of(pack: &Pack, index: usize) -> Option<impl PartialEq> {
    let program = pack.level(index).ok()?;
    let wording = Plan::of(program.scene()).wording;
    Some((Identity::of(&program), wording.language, wording.words))
}

fn level_line(pack: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("level {:016x}", pack.iter().fold(0xcbf2_9ce4_8422_2325, step))
}
