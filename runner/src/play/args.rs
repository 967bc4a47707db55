//! The arguments of `maprun [FILE]...`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use mapc_host::console::folder;
use mapc_host::files::is_standard_stream;
use mapc_replay::Objective;
use mapc_vm::dungeon::Language;

use crate::cli::args::objective;

#[derive(Args)]
#[command(group(ArgGroup::new("windowless").multiple(true).requires("files")))]
pub(crate) struct Play {
    /// Sources, .bin files, exported pages or folders of them; - is standard input [default: the title screen]
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// Which level: a number from 0, or a name or its start
    #[arg(long, value_name = "N", requires = "files")]
    pub(crate) level: Option<String>,
    /// Play the five N levels whose names start EE-0 to EE-4, on one clock
    #[arg(long, value_name = "EE", requires = "files")]
    #[arg(conflicts_with_all = ["level", "terminal", "ticks", "screenshot", "gif", "video"])]
    pub(crate) episode: Option<u32>,
    /// Replay a cave's moves, an N demo, movie or save, or a dungeon's commands; of several files or a
    /// folder, the level's best; - is standard input
    #[arg(long, value_name = "RUN", requires = "files")]
    pub(crate) input: Vec<PathBuf>,
    /// Show another run beside this one, with the lead or lag at each switch; may be repeated
    #[arg(long, value_name = "RUN", requires = "files", conflicts_with = "terminal")]
    pub(crate) ghost: Vec<PathBuf>,
    /// Play an N level as its editor does: time never runs out
    #[arg(long)]
    pub(crate) no_clock: bool,
    /// Start with the sound off, or make a silent video
    #[arg(long)]
    pub(crate) mute: bool,
    /// Show all of the level: a cave's numbered cells, N's paths and wiring, a dungeon's map
    #[arg(long, conflicts_with = "terminal")]
    pub(crate) whole: bool,
    /// Write the run as an input file, or as a movie if FILE ends in .ltm; of several tries, the best win
    #[arg(long, value_name = "FILE", requires = "files")]
    pub(crate) record: Option<PathBuf>,
    /// Which of several wins is the best, for --record and --input
    #[arg(long, value_parser = objective(), default_value = "score")]
    pub(crate) objective: Objective,
    /// The libTAS movie that the run is put into, for a --record that ends in .ltm [default: --input]
    #[arg(long, value_name = "BASE.ltm", requires = "record")]
    pub(crate) movie: Option<PathBuf>,
    /// The folder that holds a level's images [default: the source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub(crate) assets: Option<PathBuf>,
    /// Reload the level whenever its file is saved
    #[arg(long, requires = "files", conflicts_with_all = ["windowless", "terminal"])]
    pub(crate) watch: bool,
    /// Play a dungeon in the terminal, not in a window
    #[arg(long, requires = "files", conflicts_with_all = ["windowless", "input"])]
    pub(crate) terminal: bool,
    /// The language of a dungeon's own messages: en, es, fr, pt, ar or hi
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub(crate) language: Option<String>,

    /// Open no window: play the input and print the result. The options below imply it
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) headless: bool,
    /// Stop at tick N, going on with no keys if the input ends first
    #[arg(long, value_name = "N", group = "windowless", help_heading = "Without a window")]
    pub(crate) ticks: Option<u32>,
    /// Print the result as a line of JSON
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) json: bool,
    /// Print such a line after every tick
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) trace: bool,
    /// Draw the last tick
    #[arg(long, value_name = "OUT.png", group = "windowless", help_heading = "Without a window")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Draw the whole run
    #[arg(long, value_name = "OUT.gif", group = "windowless", help_heading = "Without a window")]
    pub(crate) gif: Option<PathBuf>,
    /// Film the whole run, with its sound and with each ghost's name; needs ffmpeg
    #[arg(long, value_name = "OUT.mp4", group = "windowless", help_heading = "Without a window")]
    pub(crate) video: Option<PathBuf>,
}

impl Play {
    pub(crate) fn language(&self) -> Option<Language> {
        self.language.as_deref().and_then(Language::from_code)
    }

    pub(crate) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.record, &self.screenshot, &self.gif, &self.video].into_iter().flatten()
    }

    pub(crate) fn writes_to_standard_output(&self) -> bool {
        self.outputs().any(|path| is_standard_stream(path))
    }

    pub(crate) fn is_headless(&self) -> bool {
        let draws = self.screenshot.is_some() || self.gif.is_some() || self.video.is_some();
        self.headless || self.ticks.is_some() || self.json || self.trace || draws
    }
}

fn language(code: &str) -> Result<String, &'static str> {
    Language::from_code(code).map(|_| code.to_owned()).ok_or("try en, es, fr, pt, ar or hi")
}
