//! How the files that hold runs begin, for those that read them and those that must not replace them.

/// The start of a dungeon's saved game, up to its version.
pub const SAVED_GAME: &str = "mapc save ";

/// Whether the bytes open as a libTAS movie does, or any other gzipped file.
pub fn is_movie(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Whether the bytes open as N's save file does.
pub fn is_career(bytes: &[u8]) -> bool {
    matches!(bytes, [0, 0xbf, _, _, _, _, b'T', b'C', b'S', b'O', ..])
}
