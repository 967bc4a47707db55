//! A level in play.

use mapc_media::printable;
use mapc_replay::{Extras, Objective, Tape};
use mapc_vm::platform::{Keys, Object, Vec2};
use mapc_vm::{Event, Input, Program, Rules, View};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::error::{Error, InputError};
use crate::history::{CAVE_ACTIONS, History, cave_action, number_of, read_run};
use crate::interrupt::interruptible;
use crate::{Choice, frame, level, record, trace};

/// A level in play. It can be copied, which forks it, and pickled.
#[pyclass(module = "mapc")]
pub(crate) struct Machine(pub(crate) History);

/// A pickled history: a byte for each tick, or a dungeon's commands.
#[derive(FromPyObject, IntoPyObject)]
enum Inputs {
    Numbers(Vec<u8>),
    Commands(Vec<String>),
}

impl Machine {
    pub(crate) fn fresh(program: &Program, has_clock: bool) -> Machine {
        let mut machine = mapc_vm::Machine::new(program);
        machine.record_events(true);
        if !has_clock {
            machine.disable_clock();
        }
        Machine(History::new(machine))
    }

    fn program(&self) -> &Program {
        self.0.machine.program()
    }

    fn lacks(&self, what: &str) -> PyErr {
        Error::new_err(format!("a level of the game \"{}\" has no {what}", self.game()))
    }
}

fn cave_input(action: &Choice) -> PyResult<Input> {
    let number = match action {
        Choice::Number(number) => usize::try_from(*number).ok(),
        Choice::Text(text) => CAVE_ACTIONS.find(text).filter(|_| text.len() <= 1),
    };
    number.and_then(cave_action).ok_or_else(|| {
        InputError::new_err(format!(
            "a cave's action is a character of `{CAVE_ACTIONS}`, or its index"
        ))
    })
}

fn keys(action: &Choice) -> PyResult<Keys> {
    let key = |letter| "LRJ".find(letter).map(|bit| Keys::from_bits(1 << bit));
    let keys = match action {
        Choice::Number(bits) => (0..16).contains(bits).then(|| Keys::from_bits(*bits as u8)),
        Choice::Text(text) => {
            text.chars().try_fold(Keys::NONE, |keys, letter| Some(keys | key(letter)?))
        }
    };
    keys.ok_or_else(|| {
        InputError::new_err("N's action is any of the letters `LRJ`, or bits from 0 to 15")
    })
}

#[pymethods]
impl Machine {
    /// Plays one tick. A cave or an N level that is decided stays as it is.
    ///
    /// In a cave the action is a character of ".UDLRudlr", or its index. In N it is the keys that
    /// are held: any of the letters "LRJ", or a sum of LEFT, RIGHT and JUMP. A new press of jump
    /// gains TRIGGER, as from a keyboard, unless raw=True. In a dungeon it is a typed command.
    #[pyo3(signature = (action = None, *, raw = false))]
    fn tick(&mut self, action: Option<Choice>, raw: bool) -> PyResult<()> {
        self.0.check_room(1)?;
        match (self.program().rules(), action) {
            (Rules::Dungeon, Some(Choice::Text(line))) if !line.contains(['\n', '\r']) => {
                self.0.command(&line)
            }
            (Rules::Dungeon, _) => {
                return Err(InputError::new_err("a dungeon's action is one line of text"));
            }
            (_, None) => self.0.tick(Input::None),
            (Rules::Cave, Some(action)) => self.0.tick(cave_input(&action)?),
            (_, Some(action)) => {
                let keys = keys(&action)?;
                self.0.tick((if raw { keys } else { keys | self.0.pressed(keys) }).into());
            }
        }
        Ok(())
    }

    /// Plays a run from where the machine is, until the run ends or the level is decided.
    ///
    /// A str is the text of an input file. Bytes or a path object can also be a libTAS movie or
    /// N's save file.
    fn play(&mut self, run: &Bound<PyAny>) -> PyResult<()> {
        let tape = read_run(run, &self.0.machine, Objective::Score)?;
        self.0.check_room(tape.len())?;
        interruptible(run.py(), |interrupt| self.0.play(&tape, interrupt, |_, _| {}))
    }

    /// Plays a run on a fork, and gives an array for each quantity, with a row for each tick.
    ///
    /// Row 0 is the state before the run. With full=True there is also a cave's "grid", or the
    /// positions of N's "objects".
    #[pyo3(signature = (run, *, full = false))]
    fn trace<'py>(&self, run: &Bound<'py, PyAny>, full: bool) -> PyResult<Bound<'py, PyDict>> {
        trace::trace(run.py(), &self.0, &read_run(run, &self.0.machine, Objective::Score)?, full)
    }

    /// A fork: a machine in the same state, which goes on by itself.
    fn copy(&self) -> Machine {
        Machine(self.0.clone())
    }

    fn __copy__(&self) -> Machine {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Machine {
        self.copy()
    }

    /// "cave", "n" or "dungeon".
    #[getter]
    fn game(&self) -> &'static str {
        level::game_of(self.program())
    }

    /// "running", "won", "dead" or "timeout".
    #[getter]
    fn outcome(&self) -> &'static str {
        self.0.machine.outcome().name()
    }

    /// The ticks played, counting the one that decided the run.
    #[getter]
    fn ticks(&self) -> u32 {
        self.0.machine.ticks()
    }

    /// A cave's points, the ticks left on N's clock, or 0 in a dungeon.
    #[getter]
    fn score(&self) -> u32 {
        self.0.machine.score()
    }

    /// What lost the run, such as "mine" or "boulder", or None.
    #[getter]
    fn cause(&self) -> Option<&'static str> {
        self.0.machine.cause()
    }

    /// A 128-bit hash of the state without the time that has passed, to tell where a search has been.
    #[getter]
    fn key(&self) -> u128 {
        self.0.machine.state_key_128()
    }

    /// The text of an input file for all that has been played. Replaying it gives this state.
    #[getter]
    fn input(&self) -> String {
        self.0.tape.exact_text(&self.0.machine)
    }

    /// The fields of a line of `maprun --trace`.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (mut line, mut extras) = (Vec::new(), Extras::default());
        extras.is_trace = true;
        mapc_replay::write_json(&mut line, &self.0.machine, extras)?;
        py.import("json")?.call_method1("loads", (line,))
    }

    /// What happened in the last tick that was played.
    #[getter]
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = record(py, "Event")?;
        let event = |&Event { kind, x, y, entity, tile, .. }: &Event| {
            class.call1((kind.name(), x, y, entity, tile.map(|tile| tile.name())))
        };
        self.0.machine.events().iter().map(event).collect()
    }

    /// The actions that are worth trying in the next tick, as tick() takes them.
    fn legal_actions(&self) -> Vec<String> {
        let mut inputs = Vec::new();
        self.0.machine.legal_inputs(&mut inputs);
        let spell = |input| match (input, self.0.machine.view()) {
            (Input::Dungeon(command), View::Dungeon(dungeon)) => dungeon.spell(command),
            (Input::Platform(keys), _) => {
                let held = "LRJ".chars().enumerate().filter(|(bit, _)| keys.bits() >> bit & 1 != 0);
                Some(held.map(|(_, letter)| letter).collect())
            }
            (Input::Cave(action), _) => Some(action.symbol().into()),
            _ => Some(".".into()),
        };
        inputs.into_iter().filter_map(spell).collect()
    }

    /// The tiles by row and column: 32 x 32 indices into CAVE_TILES, or 25 x 33 of N's tile numbers.
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let tiles = match self.0.machine.view() {
            View::Cave(cave) => cave.tiles().map(|tile| tile as u8).to_vec(),
            View::Platform(platform) => platform.tiles().to_vec(),
            _ => return Err(self.lacks("grid")),
        };
        let width = self.program().rules().canvas().width;
        let shape = [tiles.len() / width, width];
        PyArray1::from_vec(py, tiles).reshape(shape)
    }

    /// Every object of an N level as it is now, in the order of the level's text.
    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let View::Platform(platform) = self.0.machine.view() else {
            return Err(self.lacks("objects"));
        };
        let pair = |point: Vec2| (point.x, point.y);
        let class = record(py, "Object")?;
        let object = |Object { kind, phase, position, velocity, target, .. }| {
            let phase = format!("{phase:?}").to_lowercase();
            class.call1((kind.name(), phase, pair(position), pair(velocity), target.map(pair)))
        };
        platform.objects().map(object).collect()
    }

    /// What a dungeon tells its player after the last command, or at the start.
    fn narration(&self) -> PyResult<String> {
        let View::Dungeon(dungeon) = self.0.machine.view() else {
            return Err(self.lacks("narration"));
        };
        let (book, tape) = (dungeon.phrasebook(), &self.0.tape);
        let lines = dungeon.narrate(book, &book.read(tape.command(tape.len().saturating_sub(1))));
        Ok(lines.iter().map(|line| printable(&line.text)).collect::<Vec<_>>().join("\n"))
    }

    /// A picture of the state, as an array of height x width x RGB.
    ///
    /// `size` is (width, height), and by default the game's own. With whole=True it is the
    /// author's view of the whole level.
    #[pyo3(signature = (size = None, *, whole = false))]
    fn frame<'py>(
        &self,
        py: Python<'py>,
        size: Option<[i64; 2]>,
        whole: bool,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let size = size.map(frame::check_size).transpose()?;
        let canvas = py.detach(|| frame::draw(&self.0.machine, size, whole));
        let (width, height) = canvas.size();
        PyArray1::from_vec(py, canvas.rgb()).reshape([height as usize, width as usize, 3])
    }

    /// A machine's memory is private to its release, so a pickle holds the level and the inputs.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let History { machine, tape } = &self.0;
        let ticks = 0..tape.len();
        let inputs = match tape {
            Tape::Commands { .. } => {
                Inputs::Commands(ticks.map(|tick| tape.command(tick).into()).collect())
            }
            _ => Inputs::Numbers(ticks.map(|tick| number_of(tape.input(tick, machine))).collect()),
        };
        let has_clock =
            !matches!(machine.view(), View::Platform(platform) if !platform.has_clock());
        let state = (level::encode(self.program())?, has_clock, inputs).into_bound_py_any(py)?;
        Ok((py.get_type::<Machine>().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        class: &Bound<PyType>,
        level: &[u8],
        has_clock: bool,
        inputs: Inputs,
    ) -> PyResult<Machine> {
        let Machine(mut run) = Machine::fresh(&level::decode(level)?, has_clock);
        let mut tape = run.tape.clone();
        match inputs {
            Inputs::Commands(lines) => lines.iter().for_each(|line| tape.push_command(line)),
            Inputs::Numbers(numbers) => numbers.into_iter().for_each(|number| match tape {
                Tape::Keys(_) => tape.push(Keys::from_bits(number).into()),
                _ => tape.push(cave_action(number.into()).unwrap_or_default()),
            }),
        }
        run.check_room(tape.len())?;
        interruptible(class.py(), |interrupt| run.play(&tape, interrupt, |_, _| {}))?;
        Ok(Machine(run))
    }

    fn __repr__(&self) -> String {
        let name = printable(self.program().name());
        format!("<mapc.Machine '{name}': {}>", mapc_replay::describe(&self.0.machine))
    }
}
