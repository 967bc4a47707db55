//! The example levels that come with `maprun`.

/// A bundled source file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Its path within the `examples` folder.
    pub path: &'static str,
    /// Its text, which may hold several levels.
    pub source: &'static str,
    /// An input file that wins it. An N file whose records carry their own demos is its own.
    pub win: &'static str,
    win_path: &'static str,
}

macro_rules! example {
    ($path:literal, $win:literal) => {
        Example {
            path: $path,
            source: include_str!($path),
            win: include_str!($win),
            win_path: $win,
        }
    };
}

/// Every example.
pub const ALL: &[Example] = &[
    // Caves.
    example!("caves/first-dig.emdl", "caves/first-dig.input"),
    example!("caves/powder-room.emdl", "caves/powder-room.input"),
    example!("caves/tomato-harvest.emdl", "caves/tomato-harvest.input"),
    // N levels.
    example!("n/first-steps.txt", "n/first-steps.txt"),
    // N levels with NReality's mods.
    example!("n/showcase.txt", "n/showcase.txt"),
    // Dungeons.
    example!("dungeons/dragon-egg.txt", "dungeons/dragon-egg.input"),
    example!("dungeons/huevo-de-dragona.txt", "dungeons/huevo-de-dragona.input"),
];

/// The path and the text of each source, and of each input file beside one.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    ALL.iter().flat_map(|example| {
        let win = (example.win_path != example.path).then_some((example.win_path, example.win));
        std::iter::once((example.path, example.source)).chain(win)
    })
}
