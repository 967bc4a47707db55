//! One run with no window: its result, its trace and its pictures.

use std::io::{self, BufWriter, Write};

use mapc::console::{self, Result, tell};
use mapc::files::is_standard_stream;
use mapc_vm::Machine;

use crate::cli::args::Play;
use crate::games::Context;
use crate::input::{self, Tape};
use crate::run::Run;
use crate::{picture, result};

pub(crate) fn play(fresh: &Machine, tape: Tape, args: &Play) -> Result {
    let last_tick = args.ticks.map_or(tape.len(), |ticks| ticks as usize);
    let mut out = BufWriter::new(io::stdout().lock());
    // The files are written even if the reader of a trace has gone.
    let mut printed = Ok(());
    let files = [&args.record, &args.screenshot, &args.gif];

    let mut machine = fresh.clone();
    for tick in 0..last_tick {
        if input::is_over(&machine) || (printed.is_err() && files.iter().all(|file| file.is_none()))
        {
            break;
        }
        machine.tick(tape.input(tick, &machine));
        if args.trace && printed.is_ok() {
            printed = result::write_json(&mut out, None, &machine);
        }
    }

    // A trace's last line is the result.
    let is_told = args.trace && machine.ticks() > 0;
    if (args.json || args.trace) && !is_told {
        printed = result::write_json(&mut out, None, &machine);
    } else if files.into_iter().flatten().any(|path| is_standard_stream(path)) {
        tell(result::describe(&machine));
    } else if !is_told {
        printed = writeln!(out, "{}", result::describe(&machine));
    }
    let printed = printed.and_then(|()| out.flush());
    if let Some(note) = input::short_note(&tape, &machine).filter(|_| args.ticks.is_none()) {
        tell(format_args!("note[{}]: {note}", note.code));
    }

    if let Some(path) = &args.record {
        console::write(path, tape.text(&machine).as_bytes())?;
    }
    let context = Context { file: None, language: args.language.clone() };
    let again = || Run::new(fresh.clone(), context.clone(), tape.clone());
    if let Some(path) = &args.screenshot {
        let mut run = again();
        run.seek(machine.ticks() as usize);
        console::write(path, &picture::screenshot(&mut run)?)?;
    }
    if let Some(path) = &args.gif {
        console::write(path, &picture::animation(&mut again(), machine.ticks() as usize)?)?;
    }
    Ok(printed?)
}
