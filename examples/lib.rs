//! The example levels and the campaign that come with `maprun`.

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
    ($path:expr, $win:expr) => {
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

/// A level of the campaign, with the input file of the same name.
macro_rules! campaign {
    (cave $name:literal) => {
        campaign!("campaign/caves/", $name, ".emdl")
    };
    (dungeon $name:literal) => {
        campaign!("campaign/dungeons/", $name, ".txt")
    };
    ($folder:literal, $name:literal, $extension:literal) => {
        example!(concat!($folder, $name, $extension), concat!($folder, $name, ".input"))
    };
}

/// The campaign: 20 episodes of N in one file, then 30 caves and 10 dungeons, each from easy to hard.
pub const CAMPAIGN: &[Example] = &[
    example!("campaign/n.txt", "campaign/n.txt"),
    campaign!(cave "01-dig"),
    campaign!(cave "02-boulders"),
    campaign!(cave "03-pushing"),
    campaign!(cave "04-keys"),
    campaign!(cave "05-three-shafts"),
    campaign!(cave "06-court-of-three-keys"),
    campaign!(cave "07-unfinished-galleries"),
    campaign!(cave "08-bombs"),
    campaign!(cave "09-the-herons-lair"),
    campaign!(cave "10-the-strongroom"),
    campaign!(cave "11-chambers-of-excuses"),
    campaign!(cave "12-warren-of-plenty"),
    campaign!(cave "13-peppers"),
    campaign!(cave "14-tomatoes"),
    campaign!(cave "15-cavern-of-bad-habits"),
    campaign!(cave "16-bricks-and-peppers"),
    campaign!(cave "17-the-tailors-palace"),
    campaign!(cave "18-hollow-quarry"),
    campaign!(cave "19-jealous-chambers"),
    campaign!(cave "20-northern-court"),
    campaign!(cave "21-the-pinball-keep"),
    campaign!(cave "22-glass-mines"),
    campaign!(cave "23-the-millers-pits"),
    campaign!(cave "24-deep-seams"),
    campaign!(cave "25-the-sly-diamond"),
    campaign!(cave "26-wistful-hall"),
    campaign!(cave "27-dusty-park"),
    campaign!(cave "28-chambers-in-autumn"),
    campaign!(cave "29-grandmas-warren"),
    campaign!(cave "30-hall-of-the-pepper-king"),
    campaign!(dungeon "01-bea-and-the-popcorn"),
    campaign!(dungeon "02-lola-misses-the-bus"),
    campaign!(dungeon "03-mina-the-fox-cub"),
    campaign!(dungeon "04-eden-the-stowaway"),
    campaign!(dungeon "05-wizard-junos-runaway-book"),
    campaign!(dungeon "06-doctor-gitas-egg"),
    campaign!(dungeon "07-princess-xias-pearl"),
    campaign!(dungeon "08-farah-in-the-tower"),
    campaign!(dungeon "09-professor-quinns-star-crystal"),
    campaign!(dungeon "10-a-cake-for-olive"),
];

/// The campaign's levels of one game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Part {
    /// A word or two.
    pub name: &'static str,
    /// What the game is about, in a sentence or two.
    pub blurb: &'static str,
    start_of_paths: &'static str,
}

/// The parts of the campaign, in the order in which they are offered.
pub const PARTS: &[Part] = &[
    Part {
        name: "N episodes",
        blurb: "Run, jump and climb. Five levels share one clock, and gold buys time.",
        start_of_paths: "campaign/n",
    },
    Part {
        name: "Caves",
        blurb: "Dig for gems, and mind what falls.",
        start_of_paths: "campaign/caves",
    },
    Part {
        name: "Dungeons",
        blurb: "Type your way past locks and riddles.",
        start_of_paths: "campaign/dungeons",
    },
];

impl Part {
    /// Its share of [`campaign_files`].
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        campaign_files().filter(|(path, _)| path.starts_with(self.start_of_paths))
    }
}

/// The path and the text of each example's source, and of each input file beside one.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    files_of(ALL)
}

/// The path and the text of each source of the campaign, and of each input file beside one.
pub fn campaign_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    files_of(CAMPAIGN)
}

fn files_of(examples: &[Example]) -> impl Iterator<Item = (&'static str, &'static str)> {
    examples.iter().flat_map(|example| {
        let win = (example.win_path != example.path).then_some((example.win_path, example.win));
        std::iter::once((example.path, example.source)).chain(win)
    })
}
