//! `maprun [FILE]...`: in a window, in the terminal or with neither.

mod args;
mod campaign;
mod headless;
pub(crate) mod home;
mod library;
mod speaker;
#[cfg(test)]
mod tests;
mod watch;
mod window;

use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result, name_of, tell};
use mapc::files::is_standard_stream;
use mapc::outputs::{self, Writes};
use mapc_player::{PictureOptions, screenshot};
use mapc_replay::Tape;
use mapc_vm::{Machine, Rules};

use crate::input::{InputFile, Recorder};
use crate::level_file::LevelFile;
use crate::terminal;
pub(crate) use args::Play;
pub(crate) use campaign::Campaign;
use library::Files;

const EXAMPLE_PICTURE: &str = "maprun-example.png";

pub(crate) fn run(args: &Play) -> Result {
    if args.files.is_empty() {
        return examples(args);
    }
    let paths = console::expand(&args.files)?;
    check_usage(args, &paths)?;
    let mut files = Files::new(Campaign::read(&paths, args.assets.as_deref())?);
    let reported = files.campaign.report();
    let read = |path: &PathBuf| InputFile::read(path, args.language.as_deref());
    files.input = args.input.as_ref().map(read).transpose()?;
    files.ghosts = args.ghost.iter().map(read).collect::<Result<_>>()?;
    (files.record, files.assets) = (args.record.clone(), args.assets.clone());
    files.language = args.language.clone();
    // A watched file may be mended while the window is open.
    if !args.watch {
        reported?;
    }

    let named = named_level(&files, args)?;
    let has_choice = files.campaign.len() > 1 && named.is_none() && files.input.is_none();
    let (level, is_windowed) = (named.unwrap_or(0), !args.is_headless() && !args.terminal);
    files.meant = level;
    let start = match files.campaign.program(level) {
        Err(_) if args.watch || (has_choice && is_windowed) => None,
        program => {
            Some(Start::new(&files, Machine::new(&program?), has_choice && is_windowed, args)?)
        }
    };
    if let (true, Some(start)) = (args.is_headless(), &start) {
        return headless::play(start, args, |tape, machine| {
            record(&files.campaign, level, tape, machine, args)
        });
    }
    let campaign = files.campaign.clone();
    if is_windowed
        && let Some(shown) = window::play(files, Some(level).filter(|_| !has_choice), args)
    {
        return shown;
    }
    match start
        .filter(|start| start.fresh.program().rules() == Rules::Dungeon && args.input.is_none())
    {
        Some(start) => {
            let (file, index) = campaign.file(level)?;
            let (tape, machine) =
                terminal::play(file.clone(), index, start.fresh, args.language())?;
            record(&campaign, level, &tape, &machine, args)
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

/// The level that play starts with, and the runs that the arguments give for it.
struct Start {
    fresh: Machine,
    tape: Tape,
    ghosts: Vec<Tape>,
}

impl Start {
    /// Where the user is still to choose a level, a file of many runs need not have one for this.
    fn new(files: &Files, mut fresh: Machine, has_choice: bool, args: &Play) -> Result<Start> {
        if args.no_clock {
            fresh.disable_clock();
        }
        let read = |run: &InputFile| read_tape(run, &fresh, files.campaign.place(files.meant).1);
        let tape = files.input.as_ref().map_or(Ok(Tape::new(fresh.program().rules())), read)?;
        let ghosts =
            files.ghosts.iter().filter(|_| !has_choice).map(read).collect::<Result<_>>()?;
        Ok(Start { fresh, tape, ghosts })
    }
}

/// The level that `--level` names, or else the one that a movie or a lone ghost is for.
fn named_level(files: &Files, args: &Play) -> Result<Option<usize>> {
    if let Some(wanted) = &args.level {
        return files.campaign.find(wanted).map(Some);
    }
    let run = files.input.iter().chain(&files.ghosts).find(|run| !run.has_many());
    run.map(|run| files.campaign.level_for(run)).transpose()
}

fn check_usage(args: &Play, levels: &[PathBuf]) -> Result {
    let inputs: Vec<&Path> =
        levels.iter().chain(&args.input).chain(&args.ghost).map(PathBuf::as_path).collect();
    let outputs =
        [("--record", &args.record), ("--screenshot", &args.screenshot), ("--gif", &args.gif)];
    let outputs: Vec<_> =
        outputs.iter().filter_map(|(flag, path)| Some((*flag, path.as_deref()?))).collect();
    let fault = if inputs.iter().filter(|path| is_standard_stream(path)).count() > 1 {
        "two of FILE, `--input` and `--ghost` cannot both be standard input"
    } else if args.watch && levels.iter().any(|path| is_standard_stream(path)) {
        "`--watch` needs a file, not standard input"
    } else if args.record.as_deref().is_some_and(is_standard_stream) && !args.is_headless() {
        "`--record` needs a file, unless the run is `--headless`"
    } else if (args.json || args.trace) && outputs.iter().any(|(_, path)| is_standard_stream(path))
    {
        "standard output cannot take both the JSON and a file"
    } else {
        outputs::check(&outputs, &inputs, Writes::Run)?;
        // Only `--record` may take the place of a run.
        return outputs::check(
            &outputs[usize::from(args.record.is_some())..],
            &inputs,
            Writes::Picture,
        );
    };
    Err(Failure::Usage(fault.into()))
}

fn read_tape(run: &InputFile, fresh: &Machine, index: usize) -> Result<Tape> {
    let reading = run.tape(fresh, index).map_err(|fault| run.blame(&fault))?;
    if let Some(warning) = reading.warning {
        tell(format_args!("warning[{}]: {}: {warning}", warning.code, run.name()));
    }
    Ok(reading.tape)
}

/// Offers a run to `--record`, and tells the user if the file has kept a better one.
fn record(
    campaign: &Campaign,
    level: usize,
    tape: &Tape,
    machine: &Machine,
    args: &Play,
) -> Result {
    let Some(path) = &args.record else { return Ok(()) };
    let files: Vec<&LevelFile> = campaign.files().map(|file| &**file).collect();
    let verdict =
        Recorder::new(path.clone()).offer(&files, campaign.place(level).1, tape, machine)?;
    if !verdict.is_recorded {
        tell(verdict.line);
    }
    Ok(())
}

/// With no display, there is still something to see: a bundled win, as a picture.
fn examples(args: &Play) -> Result {
    if let Some(shown) = window::play(Files::examples()?, None, args) {
        return shown;
    }
    let example = mapc_examples::ALL.first().ok_or(Failure::Input("there is no example".into()))?;
    let mut machine = Machine::new(&LevelFile::example(example)?.program(0)?);
    let tape = read_tape(&InputFile::new(example.win), &machine, 0)?;
    let picture = screenshot(&machine, &tape, tape.len() / 2, &PictureOptions::default());
    let picture = picture.map_err(Failure::Input)?;
    tape.play(&mut machine);

    let path = Path::new(EXAMPLE_PICTURE);
    outputs::check(&[("the picture", path)], &[], Writes::Picture)?;
    console::write(path, &picture)?;
    tell(
        "There is no display, so here is a recorded run. `maprun --help` shows what else needs none.",
    );
    let line =
        format!("{}: {}; wrote {}\n", example.path, mapc_replay::describe(&machine), name_of(path));
    console::write(Path::new("-"), line.as_bytes())
}
