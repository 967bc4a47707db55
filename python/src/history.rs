//! Inputs: reading them from Python's values, and remembering those that a machine has played.

use mapc::Source;
use mapc_collection::{Runs, may_hold_level};
use mapc_replay::{Objective, Reading, TICKS, Tape, is_over};
use mapc_vm::cave::Action;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome, View};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::error::InputError;
use crate::interrupt::Interrupt;

/// A cave's actions, in the order of their numbers.
pub(crate) const CAVE_ACTIONS: &str = ".UDLRudlr";

pub(crate) fn cave_action(number: usize) -> Option<Input> {
    CAVE_ACTIONS.as_bytes().get(number).map(|&symbol| Action::from_symbol(symbol.into()).into())
}

/// The number of a cave's action, or the bits of N's keys.
pub(crate) fn number_of(input: Input) -> u8 {
    match input {
        Input::Cave(action) => CAVE_ACTIONS.find(action.symbol()).unwrap_or(0) as u8,
        Input::Platform(keys) => keys.bits(),
        _ => 0,
    }
}

/// A run from its text, from the bytes of a file, or from the path object of a file or a folder. Of
/// several for the level, it is the best by the objective.
pub(crate) fn read_run(
    run: &Bound<PyAny>,
    machine: &Machine,
    objective: Objective,
) -> PyResult<Tape> {
    Ok(read_runs(run, machine, objective)?.0)
}

/// The same, with the level's other runs.
pub(crate) fn read_runs(
    run: &Bound<PyAny>,
    machine: &Machine,
    objective: Objective,
) -> PyResult<(Tape, Vec<Tape>)> {
    let py = run.py();
    let of_files = |files: &[Source]| match files {
        // An empty run is a mistake in a file, but an ordinary value in a program.
        [file] if file.kind() == mapc::FileKind::Empty => {
            Ok((Reading::new(Tape::new(machine.program().rules()), None), Vec::new()))
        }
        _ => py.detach(|| mapc_collection::read_runs(files, machine, objective)),
    };
    let reading = match (run.cast::<PyString>().map(|text| text.to_str()), run.cast::<PyBytes>()) {
        (Ok(text), _) => match text? {
            text if text.trim().is_empty() || may_hold_level(text) => {
                of_files(&[Source::new("", text)])
            }
            text => py.detach(|| Tape::parse(text, machine, None)).map(|it| (it, Vec::new())),
        },
        (_, Ok(bytes)) => of_files(&[Source::new("", bytes.as_bytes())]),
        _ => {
            let path: std::path::PathBuf = run.extract()?;
            let files = crate::files::read(py, &path)?;
            of_files(&if path.is_dir() { Runs::among(files) } else { files })
        }
    };
    let (Reading { tape, warning, .. }, others) =
        reading.map_err(|remark| InputError::new_err(remark.message))?;
    warning.into_iter().try_for_each(|remark| warn(py, &format!("{}: {remark}", remark.code)))?;
    Ok((tape, others))
}

pub(crate) fn warn(py: Python, message: &str) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    py.import("warnings")?.call_method1("warn", (message, category)).map(drop)
}

/// A machine with all the inputs that it has played, from which it can be pickled.
#[derive(Clone)]
pub(crate) struct History {
    pub(crate) machine: Machine,
    pub(crate) tape: Tape,
}

impl History {
    pub(crate) fn new(machine: Machine) -> History {
        History { tape: Tape::new(machine.program().rules()), machine }
    }

    /// Plays a tick of a cave or an N level, unless it is over.
    #[inline(always)]
    pub(crate) fn tick(&mut self, input: Input) {
        if self.machine.outcome() != Outcome::Running {
            return;
        }
        match (&mut self.tape, input) {
            (Tape::Keys(all), Input::Platform(keys)) => all.push(keys),
            (Tape::Moves(all), Input::Cave(action)) => all.push(Some(action)),
            (tape, _) => tape.push(Input::None),
        }
        self.machine.tick(input);
    }

    /// Plays a dungeon's command. A line that takes no tick, such as a blank one, does nothing.
    pub(crate) fn command(&mut self, line: &str) {
        if let View::Dungeon(dungeon) = self.machine.view()
            && let Some(command) = dungeon.command(line)
        {
            self.tape.push_command(line);
            self.machine.tick(command);
        }
    }

    /// Held keys as a keyboard gives them after the last tick's.
    pub(crate) fn pressed(&self, held: Keys) -> Keys {
        held.after(self.last_keys())
    }

    pub(crate) fn last_keys(&self) -> Keys {
        let last = if let Tape::Keys(keys) = &self.tape { keys.last().copied() } else { None };
        last.unwrap_or_default()
    }

    /// Refuses to grow past what an input file can hold.
    pub(crate) fn check_room(&self, ticks: usize) -> PyResult<()> {
        TICKS.check(self.tape.len() + ticks).map_err(|error| InputError::new_err(error.to_string()))
    }

    /// Plays a tape until it ends or the run is over, and shows `watch` each tick's input and result.
    pub(crate) fn play(
        &mut self,
        tape: &Tape,
        interrupt: &Interrupt,
        mut watch: impl FnMut(Input, &Machine),
    ) {
        // Reading the clock costs as much as a fifth of a tick.
        const TICKS_BETWEEN_LOOKS: usize = 64;
        for tick in 0..tape.len() {
            if is_over(&self.machine) || (tick % TICKS_BETWEEN_LOOKS == 0 && interrupt.is_raised())
            {
                return;
            }
            let input = tape.input(tick, &self.machine);
            match tape {
                Tape::Commands { .. } => self.command(tape.command(tick)),
                _ => self.tick(input),
            }
            watch(input, &self.machine);
        }
    }
}
