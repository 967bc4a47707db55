//! What can be told from the name of a file or a level.

use std::path::Path;

/// A file's name in messages, where `-` is standard input.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// A path's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The number of one of N's own levels, such as `04-1`, if a level's or a file's name starts with one.
pub fn level_number(name: &str) -> Option<&str> {
    let name = name.trim_start();
    let (episode, rest) = name.split_once('-')?;
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_number = episode.len() >= 2 && digits(episode) == episode.len() && digits(rest) == 1;
    is_number.then(|| &name[..episode.len() + 2])
}

/// How many levels one of N's episodes has.
pub const EPISODE_LEVELS: usize = 5;

/// The episode that a name's [number](level_number) tells, and the level's place there.
pub fn place_in_episode(name: &str) -> Option<(u32, usize)> {
    let (episode, place) = level_number(name)?.split_once('-')?;
    let number = episode.parse().ok().filter(|number| format!("{number:02}") == episode)?;
    Some((number, place.parse().ok().filter(|&place| place < EPISODE_LEVELS)?))
}

/// Whether a file or an inner folder of this name is one that its owner does not see.
pub fn is_hidden(name: &str) -> bool {
    // Their systems hide these by an attribute, which a copy of the folder loses.
    const HIDDEN: [&str; 4] = ["Thumbs.db", "desktop.ini", "__MACOSX", "Icon\r"];
    name.starts_with('.') || HIDDEN.contains(&name)
}

/// Whether a file of this name is neither a level nor a run, wherever it is found: it is hidden, a
/// backup, a lock file, a picture or a saved game.
pub fn is_passed_over(name: &str) -> bool {
    const LEFTOVERS: [&str; 10] =
        ["bak", "crdownload", "lck", "lock", "orig", "part", "swo", "swp", "tmp", "wbk"];
    let extension = &*extension(Path::new(name));
    is_hidden(name)
        || name.starts_with("~$")
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || LEFTOVERS.contains(&extension)
        || is_picture(name)
        || matches!(extension, "mp4" | "save" | "webm")
}

/// Whether a file is named as a picture, of any format.
pub fn is_picture(name: &str) -> bool {
    const PICTURES: [&str; 11] =
        ["avif", "bmp", "gif", "heic", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp"];
    PICTURES.contains(&&*extension(Path::new(name)))
}

/// Whether a file is named as a run. Then it is one even if it is damaged, and no faulty level.
pub fn is_named_as_run(path: &Path) -> bool {
    matches!(&*extension(path), "input" | "jsonl" | "ltm" | "sol")
}
