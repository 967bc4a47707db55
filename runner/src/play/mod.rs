//! `maprun [FILE]...`: in a window, in the terminal or with neither.

mod arcade;
mod args;
mod episode;
mod ffmpeg;
mod headless;
pub(crate) mod home;
mod library;
mod speaker;
#[cfg(test)]
mod tests;
mod watch;
mod window;

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mapc_host::console::{Failure, Result, tell};
use mapc_host::files::is_standard_stream;
use mapc_host::{Output, Writes};
use mapc_player::{Library, PictureOptions, screenshot};
use mapc_replay::{Reading, Tape};
use mapc_vm::{Machine, Rules};

use crate::files::{self, Reader};
use crate::run_file::{Base, RunFile, Wanted};
use crate::terminal;
pub(crate) use args::Play;
use library::{Files, Given, Purpose, Recording};

const EXAMPLE_PICTURE: &str = "maprun-example.png";

pub(crate) fn run(args: &Play) -> Result {
    if args.files.is_empty() {
        return title_screen(args);
    }
    check_usage(args)?;
    if args.video.is_some() {
        ffmpeg::check()?;
    }
    let mut files = open(args)?;
    let levels = files.levels.clone();
    let reported = files::report(&levels);
    // A watched file may be mended while the window is open, but a mistyped name will not be.
    if !args.watch || !levels.files().iter().any(|file| file.source.is_read()) {
        reported?;
    }

    let episode = files::chosen(&levels, None, args.episode)?;
    let named = match &episode {
        Some(episode) => episode.first().copied(),
        None => named_level(&files, args)?,
    };
    let (level, is_windowed) = (named.unwrap_or(0), !args.is_headless() && !args.terminal);
    let shows_list = levels.len() > 1 && named.is_none() && is_windowed;
    files.meant = level;
    let pictures = claim_outputs(&mut files, episode.as_deref(), args)?;
    if let (Some(episode), true) = (&episode, args.is_headless()) {
        return episode::play(&files, episode, args);
    }
    let start = match files::machine(&levels, level) {
        Err(_) if args.watch || shows_list => None,
        fresh => Some(Start::new(&files, level, fresh?, shows_list, args)?),
    };
    let recording = files.recording(level);
    if let (true, Some(start)) = (args.is_headless(), &start) {
        return headless::play(start, args, pictures, |tape, machine| {
            record(recording, tape, machine)
        });
    }
    let single = (!shows_list && episode.is_none()).then_some(level);
    if is_windowed && let Some(shown) = window::play(files, single, args) {
        return shown;
    }
    match start
        .filter(|start| start.fresh.program().rules() == Rules::Dungeon && args.input.is_empty())
    {
        Some(start) => {
            let (file, index) = levels.file(level);
            let (tape, machine) =
                terminal::play(file.clone(), index, start.fresh, args.language())?;
            record(recording, &tape, &machine)
        }
        None if args.terminal => {
            Err(Failure::Usage("only a dungeon can be played with `--terminal`".into()))
        }
        None => Err(Failure::Input(format!(
            "there is no display to open a window on; `--headless` needs none, as in `maprun {} \
             --headless --input FILE --screenshot OUT.png`",
            args.files[0].display()
        ))),
    }
}

fn check_usage(args: &Play) -> Result {
    files::check_one_stream(args.files.iter().chain(&args.input).chain(&args.ghost))?;
    let fault = if args.watch && args.files.iter().any(|path| is_standard_stream(path)) {
        "`--watch` needs a file, not standard input"
    } else if args.record.as_deref().is_some_and(is_standard_stream) && !args.is_headless() {
        "`--record` needs a file, unless the run is `--headless`"
    } else if (args.json || args.trace) && args.writes_to_standard_output() {
        "standard output cannot take both the JSON and a file"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(fault.into()))
}

fn open(args: &Play) -> Result<Files> {
    let reader = Reader { assets: args.assets.clone(), ..Reader::default() };
    let levels = reader.levels(&args.files)?;
    let (language, objective, is_episode) =
        (args.language(), args.objective, args.episode.is_some());
    let purpose = Purpose { language, objective, is_episode };
    let given = |paths: &[PathBuf]| Ok(Given::new(&levels, files::runs(paths)?, purpose));
    let input = (!args.input.is_empty()).then(|| given(&args.input)).transpose()?;
    let ghosts = args.ghost.chunks(1).map(given).collect::<Result<_>>()?;
    Ok(Files { levels: levels.into(), reader: Some(reader), input, ghosts, ..Files::default() })
}

/// The level that `--level` names, or else the one that the input or a single ghost is for.
fn named_level(files: &Files, args: &Play) -> Result<Option<usize>> {
    if let Some(wanted) = &args.level {
        return files::choose(&files.levels, wanted).map(Some);
    }
    let single = files.input.iter().chain(&files.ghosts).find(|given| given.runs.is_single());
    let level = single.or(files.input.as_ref()).map(|given| given.runs.level(&files.levels));
    level.transpose().map_err(files::failure)
}

/// Gives the screenshot, the GIF and the video. `--record` goes to the files.
fn claim_outputs(
    files: &mut Files,
    episode: Option<&[usize]>,
    args: &Play,
) -> Result<[Option<Output>; 3]> {
    let runs = files.input.iter().chain(&files.ghosts).flat_map(|given| given.files.iter());
    let mut guard = files::guard(&files.levels, runs);
    if let Some(path) = &args.record {
        let input = files.input.as_ref().map_or(&[][..], |input| &input.files);
        let (levels, base) = (
            episode.unwrap_or(std::slice::from_ref(&files.meant)),
            Base::new(args.movie.as_deref(), input)?,
        );
        let (option, objective) = ("--record", args.objective);
        let wanted = Wanted { option, path, levels, is_single: episode.is_none(), objective, base };
        files.record =
            Some(Rc::new(RefCell::new(RunFile::claim(&mut guard, &files.levels, wanted)?)));
    }
    let mut claim = |option, path: &Option<PathBuf>, writes| {
        path.as_deref().map(|path| guard.claim(option, path, writes)).transpose()
    };
    Ok([
        claim("--screenshot", &args.screenshot, Writes::Png)?,
        claim("--gif", &args.gif, Writes::Gif)?,
        claim("--video", &args.video, Writes::Video)?,
    ])
}

/// The level that play starts with, and the runs that the arguments give for it.
struct Start {
    /// What a result for people calls the level, unless it is the only one and has no name of its own.
    name: Option<String>,
    fresh: Machine,
    input: Reading,
    ghosts: Vec<(String, Tape)>,
}

impl Start {
    /// Where the user is still to choose a level, a file of many runs need not have one for this.
    fn new(
        files: &Files,
        level: usize,
        mut fresh: Machine,
        shows_list: bool,
        args: &Play,
    ) -> Result<Start> {
        if args.no_clock {
            fresh.disable_clock();
        }
        let levels = &*files.levels;
        let read = |given: &Given| -> Result<Reading> {
            let reading = given.read(levels, level, &fresh).map_err(files::failure)?;
            reading.warning.iter().for_each(files::warn);
            Ok(reading)
        };
        let no_input = || Ok(Reading::new(Tape::new(fresh.program().rules()), None));
        let input = files.input.as_ref().map_or_else(no_input, read)?;
        let named = |ghost: &Given| Ok((ghost.name(levels, level), read(ghost)?.tape));
        let ghosts =
            files.ghosts.iter().filter(|_| !shows_list).map(named).collect::<Result<_>>()?;
        let name = match (levels.names(level), levels.len()) {
            (names, 1) => Some(names.title.to_owned()).filter(|title| !title.is_empty()),
            (names, _) => Some(crate::report::caption(
                &format!("level {level}"),
                Some(names.shown()).filter(|name| !name.is_empty()),
            )),
        };
        Ok(Start { name, fresh, input, ghosts })
    }
}

/// Offers a run to `--record`, and tells the user if the file has kept a better one.
fn record(recording: Option<Recording>, tape: &Tape, machine: &Machine) -> Result {
    let refusal = recording.map(|recording| recording.record(tape, machine)).transpose()?;
    refusal.flatten().into_iter().for_each(tell);
    Ok(())
}

/// With no display, there is still something to see: a bundled win, as a picture.
fn title_screen(args: &Play) -> Result {
    if let Some(shown) = window::show_title(args) {
        return shown;
    }
    let files = Files::bundled("", mapc_examples::files());
    let (levels, mut machine) = (files.levels.clone(), files::machine(&files.levels, 0)?);
    let tape =
        files.demo(0, &machine).ok_or(Failure::Input("the first example has no win".into()))?;
    let picture = screenshot(&machine, &tape, tape.len() / 2, &PictureOptions::default());
    let picture = picture.map_err(Failure::Input)?;
    tape.play(&mut machine);

    let mut guard = files::guard(&Default::default(), std::iter::empty());
    guard.claim("the picture", Path::new(EXAMPLE_PICTURE), Writes::Png)?.write(&picture)?;
    tell(
        "There is no display, so here is a recorded run. `maprun --help` shows what else needs none.",
    );
    let (example, result) = (levels.file(0).0.path().display(), mapc_replay::describe(&machine));
    Ok(writeln!(io::stdout(), "{example}: {result}; wrote {EXAMPLE_PICTURE}")?)
}
