//! One run with no window: its result, its trace and its pictures.

use std::io::{self, BufWriter, Write};

use mapc_host::Output;
use mapc_host::console::{Failure, Result, tell};
use mapc_media::printable;
use mapc_player::{PictureOptions, Video, animation, screenshot};
use mapc_replay::{Extras, Tape, describe, is_over, write_json};
use mapc_vm::Machine;

use super::{Play, Start, ffmpeg};

pub(super) fn play(
    start: &Start,
    args: &Play,
    [screenshot_file, gif_file, video_file]: [Option<Output>; 3],
    record: impl FnOnce(&Tape, &Machine) -> Result,
) -> Result {
    let Start { name, fresh, input, ghosts } = start;
    let tape = &input.tape;
    let last_tick = args.ticks.map_or(tape.len(), |ticks| ticks as usize);
    let mut out = BufWriter::new(io::stdout().lock());
    // The files are written even if the reader of a trace has gone.
    let mut printed = Ok(());

    let extras = |machine: &Machine| {
        let mut extras = Extras::default();
        extras.is_trace = args.trace;
        extras.has_ended =
            last_tick == tape.len() && machine.ticks() as usize == last_tick && last_tick > 0;
        extras
    };

    let mut machine = fresh.clone();
    for tick in 0..last_tick {
        if is_over(&machine) || (printed.is_err() && args.outputs().next().is_none()) {
            break;
        }
        machine.tick(tape.input(tick, &machine));
        if args.trace && printed.is_ok() {
            printed = write_json(&mut out, &machine, extras(&machine));
        }
    }

    // A trace's last line is the result.
    let is_told = args.trace && machine.ticks() > 0;
    let name = name.as_ref().map(|name| format!(" ({})", printable(name))).unwrap_or_default();
    if (args.json || args.trace) && !is_told {
        printed = write_json(&mut out, &machine, extras(&machine));
    } else if args.writes_to_standard_output() {
        tell(describe(&machine) + &name);
    } else if !is_told {
        printed = writeln!(out, "{}{name}", describe(&machine));
    }
    let printed = printed.and_then(|()| out.flush());
    if let Some(note) = input.closing_note(&machine).filter(|_| args.ticks.is_none()) {
        tell(format_args!("note[{}]: {note}", note.code));
    }

    record(tape, &machine)?;
    let (ticks, mut options) = (machine.ticks() as usize, PictureOptions::default());
    (options.whole, options.ghosts, options.language) =
        (args.whole, ghosts.clone(), args.language());
    options.fonts = crate::fonts::with_system();
    if let Some(mut file) = screenshot_file {
        file.write(&screenshot(fresh, tape, ticks, &options).map_err(Failure::Input)?)?;
    }
    if let Some(mut file) = gif_file {
        file.write(&animation(fresh, tape, ticks, &options).map_err(Failure::Input)?)?;
    }
    if let Some(mut file) = video_file {
        let video = Video::new(fresh, tape, ticks, &options);
        file.write(&ffmpeg::encode(
            video.map_err(|why| Failure::Coded("limit", why))?,
            !args.mute,
        )?)?;
    }
    Ok(printed?)
}
