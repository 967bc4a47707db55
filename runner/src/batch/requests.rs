//! A batch from a runs file: a line of JSON in, a line of JSON out.

use mapc::Source;
use mapc_collection::{Choice, Owner, RunLine, Runs, may_hold_level};
use mapc_media::json;
use mapc_replay::{Extras, Objective, Remark, write_json};
use mapc_vm::{Machine, Rules};

use super::lines::NumberedLine;
use super::machines::{Machines, Reused};
use super::{PLAYED, warning_field};
use crate::report::Lines;

pub(super) fn answer(
    machines: &Machines,
    (number, bytes): &NumberedLine,
    reused: &mut Reused,
    out: &mut Lines,
) {
    let decoded = mapc_media::decode(bytes);
    let (id, played) = match decoded.as_deref().map(str::trim) {
        Ok("") => return,
        Ok(text) => match RunLine::parse(text) {
            Ok(line) => (line.id, play(machines, &line, reused)),
            Err(cause) => (RunLine::id_of(text), Err(cause)),
        },
        Err(error) => (None, Err(error.to_string())),
    };
    out.count(PLAYED);
    match played {
        Ok((machine, warning)) => {
            let front = format!(r#""id":{},{}"#, json(&id), warning_field(warning.as_ref()));
            let mut extras = Extras::default();
            (extras.front, extras.has_ended) = (&front, machine.ticks() > 0);
            // Writing to memory cannot fail.
            let _ = write_json(&mut out.text, machine, extras);
        }
        Err(cause) => {
            out.faults += 1;
            out.add(format_args!(
                r#"{{"id":{},"error":{}}}"#,
                json(&id),
                json(&format!("line {number}: {cause}"))
            ));
        }
    }
}

fn play<'core>(
    machines: &Machines,
    line: &RunLine,
    reused: &'core mut Reused,
) -> Result<(&'core Machine, Option<Remark>), String> {
    let (levels, input) = (machines.levels, &*line.input);
    let owner = line.owner(levels)?;
    let level = owner.level().ok_or("the level that this run was made on is not among these")?;
    let machine = machines.start(level, reused).map_err(|error| error.to_string())?;
    let played = if input.is_empty() {
        Ok(None)
    } else if machine.program().rules() == Rules::Platform && may_hold_level(input) {
        let runs = Runs::read(levels, &[Source::new("", input)], None);
        let reading = runs.read_chosen(levels, level, machine, Choice::InPlace(Objective::Score));
        reading.inspect(|reading| reading.tape.play(machine)).map(|reading| reading.warning)
    } else {
        mapc_replay::play(input, machine)
    };
    let warning = played.map_err(|fault| format!("`input`: {fault}"))?;
    Ok((machine, matches!(owner, Owner::Changed(_)).then(Owner::changed).or(warning)))
}
