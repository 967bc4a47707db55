//! `maprun [LEVEL]`: in a window, in the terminal or with neither.

mod args;
mod headless;
mod library;
mod recorder;
#[cfg(test)]
mod tests;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::console::{self, Failure, Result, name_of, tell};
use mapc::files::is_standard_stream;
use mapc_player::{App, Options, PictureOptions, screenshot};
use mapc_vm::{Machine, Rules};

use crate::cli::outputs;
use crate::display::Window;
use crate::input::{InputFile, Tape};
use crate::level_file::LevelFile;
use crate::terminal;
pub(crate) use args::Play;
use library::Files;
use recorder::FileRecorder;
use watch::Watch;

const EXAMPLE_PICTURE: &str = "maprun-example.png";

pub(crate) fn run(args: &Play) -> Result {
    let Some(path) = &args.file else { return examples(args) };
    check_usage(args, path)?;
    let file = Arc::new(LevelFile::read(path, args.assets.as_deref())?);
    let reported = file.report();
    let input = args
        .input
        .as_deref()
        .map(|path| InputFile::read(path, args.language.as_deref()))
        .transpose()?;

    let has_choice = file.len() > 1 && args.level.is_none() && input.is_none();
    let index = file.find(args.level.as_deref());
    // A watched file may be mended while the window is open.
    if !args.watch {
        reported?;
    }
    let index = index?;
    let may_be_faulty = args.watch || (has_choice && !args.is_headless() && !args.terminal);
    let fresh = match file.program(index) {
        Err(_) if may_be_faulty => None,
        program => Some(Machine::new(&program?)),
    };
    let tape = fresh.as_ref().map(|fresh| read_tape(input.as_ref(), fresh, index)).transpose()?;

    if let (true, Some(fresh), Some(tape)) = (args.is_headless(), &fresh, tape) {
        return headless::play(fresh, tape, args);
    }
    if !args.terminal {
        let mut files = Files::new(vec![file.clone()]);
        files.input = input.map(|input| (input, index));
        if let Some(shown) = in_window(files, Some(index).filter(|_| !has_choice), args) {
            return shown;
        }
    }
    match fresh.filter(|fresh| fresh.program().rules() == Rules::Dungeon && args.input.is_none()) {
        Some(fresh) => play_in_terminal(file, index, fresh, args),
        None if args.terminal => {
            Err(Failure::Usage("only a dungeon can be played with `--terminal`".into()))
        }
        None => Err(Failure::Input(format!(
            "there is no display to open a window on; `--headless` needs none, as in `maprun {} \
             --headless --input FILE --screenshot OUT.png`",
            path.display()
        ))),
    }
}

/// Plays until the user leaves. `None` where there is no display.
fn in_window(mut files: Files, level: Option<usize>, args: &Play) -> Option<Result> {
    (files.assets, files.language) = (args.assets.clone(), args.language.clone());
    let mut watch = args.watch.then(|| Watch::new(files.paths()));
    let mut options = Options::default();
    options.level = level;
    options.language = args.language();
    options.shows_diagnostics = args.watch;
    options.can_quit = true;
    options.recorder = args.record.clone().map(|path| Box::new(FileRecorder::new(path)) as _);

    let mut app = App::new(Box::new(files), options);
    let shown = Window::open(&app)?.show(&mut app, |app, elapsed| {
        if watch.as_mut().is_some_and(|watch| watch.is_saved(elapsed)) {
            app.reload();
        }
    });
    Some(app.close().map_err(|_| Failure::Reported).and(shown))
}

fn check_usage(args: &Play, level: &Path) -> Result {
    let is_stream = |path: &Option<PathBuf>| path.as_deref().is_some_and(is_standard_stream);
    let fault = if is_standard_stream(level) && is_stream(&args.input) {
        "LEVEL and `--input` cannot both be standard input"
    } else if is_standard_stream(level) && args.watch {
        "`--watch` needs a file, not standard input"
    } else if is_stream(&args.record) && !args.is_headless() {
        "`--record` needs a file, unless the run is `--headless`"
    } else {
        let inputs: Vec<&Path> = [level].into_iter().chain(args.input.as_deref()).collect();
        let all =
            [("--record", &args.record), ("--screenshot", &args.screenshot), ("--gif", &args.gif)];
        let given: Vec<_> =
            all.iter().filter_map(|(flag, path)| Some((*flag, path.as_deref()?))).collect();
        if (args.json || args.trace) && given.iter().any(|(_, path)| is_standard_stream(path)) {
            "standard output cannot take both the JSON and a file"
        } else {
            return outputs::check(&given, &inputs);
        }
    };
    Err(Failure::Usage(fault.into()))
}

fn read_tape(input: Option<&InputFile>, fresh: &Machine, index: usize) -> Result<Tape> {
    let Some(input) = input else { return Ok(Tape::new(fresh.program().rules())) };
    let reading = input.tape(fresh, index).map_err(|fault| input.blame(&fault))?;
    if let Some(warning) = reading.warning {
        tell(format_args!("warning[{}]: {}: {warning}", warning.code, input.name()));
    }
    Ok(reading.tape)
}

fn play_in_terminal(file: Arc<LevelFile>, index: usize, fresh: Machine, args: &Play) -> Result {
    let (commands, machine) = terminal::play(file, index, fresh, args.language())?;
    let Some(path) = &args.record else { return Ok(()) };
    console::write(path, commands.text(&machine).as_bytes())
}

/// With no display, there is still something to see: a bundled win, as a picture.
fn examples(args: &Play) -> Result {
    if let Some(shown) = in_window(Files::examples()?, None, args) {
        return shown;
    }
    let example = mapc_examples::ALL.first().ok_or(Failure::Input("there is no example".into()))?;
    let mut machine = Machine::new(&LevelFile::example(example)?.program(0)?);
    let tape = read_tape(Some(&InputFile::new(example.win)), &machine, 0)?;
    let picture = screenshot(&machine, &tape, tape.len() / 2, &PictureOptions::default());
    let picture = picture.map_err(Failure::Input)?;
    tape.play(&mut machine);

    let path = Path::new(EXAMPLE_PICTURE);
    outputs::check(&[("the picture", path)], &[])?;
    console::write(path, &picture)?;
    tell(
        "There is no display, so here is a recorded run. `maprun --help` shows what else needs none.",
    );
    let line =
        format!("{}: {}; wrote {}\n", example.path, mapc_replay::describe(&machine), name_of(path));
    console::write(Path::new("-"), line.as_bytes())
}
