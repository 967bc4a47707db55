//! One compiled level.

use std::collections::BTreeMap;

use mapc::Names;
use mapc_media::printable;
use mapc_solver::{Point, Review};
use mapc_vm::spec::KnownRules;
use mapc_vm::{Pack, Program};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use crate::error::{InputError, refusal};
use crate::history::read_runs;
use crate::interrupt::abandonable;
use crate::machine::Machine;
use crate::search;

/// One compiled level.
#[pyclass(frozen, module = "mapc")]
pub(crate) struct Level {
    pub(crate) program: Program,
    /// The category of an N level's record, or "".
    #[pyo3(get)]
    pub(crate) category: String,
    /// The demo in an N level's record, or the run that lay beside its file.
    #[pyo3(get)]
    pub(crate) demo: Option<String>,
    /// The stem of its file, if that holds no other level.
    pub(crate) file: String,
}

impl Level {
    fn decompiled(&self, py: Python) -> PyResult<mapc::Decompiled> {
        let program = self.program.clone();
        abandonable(py, move || mapc::decompile(&program))
    }
}

/// The index of the level that a name stands for, as in pack[name].
#[pyfunction]
pub(crate) fn choose(levels: Vec<PyRef<Level>>, name: &str) -> PyResult<usize> {
    let names: Vec<_> =
        levels.iter().map(|level| Names { title: level.name(), file: &level.file }).collect();
    let exact = names.iter().position(|names| names.shown() == name);
    exact
        .map_or_else(|| mapc::choose(&names, name), Ok)
        .map_err(|error| PyKeyError::new_err(error.to_string()))
}

pub(crate) fn game_of(program: &Program) -> &'static str {
    match program.rules().known() {
        KnownRules::Cave => "cave",
        KnownRules::Platform => "n",
        KnownRules::Dungeon => "dungeon",
    }
}

/// The `.bin` of one level.
pub(crate) fn encode(program: &Program) -> PyResult<Vec<u8>> {
    let mut pack = Pack::default();
    pack.push(program.code()).map_err(refusal)?;
    pack.encode().map_err(refusal)
}

pub(crate) fn decode(bytes: &[u8]) -> PyResult<Program> {
    Pack::decode(bytes).and_then(|pack| pack.level(0)).map_err(refusal)
}

#[pymethods]
impl Level {
    /// Its name.
    #[getter]
    fn name(&self) -> &str {
        self.program.name()
    }

    /// Its author.
    #[getter]
    fn author(&self) -> &str {
        self.program.author()
    }

    /// "cave", "n" or "dungeon".
    #[getter]
    fn game(&self) -> &'static str {
        game_of(&self.program)
    }

    /// A machine at its start. With clock=False, an N level's time never runs out.
    #[pyo3(signature = (*, clock = true))]
    pub(crate) fn machine(&self, clock: bool) -> Machine {
        Machine::fresh(&self.program, clock)
    }

    /// Source text that compiles to this level again.
    fn decompile(&self, py: Python) -> PyResult<String> {
        let decompiled = self.decompiled(py)?;
        decompiled
            .warnings
            .iter()
            .try_for_each(|warning| crate::history::warn(py, &warning.message))?;
        Ok(decompiled.text)
    }

    /// The image files that the decompiled text names, by name.
    fn images(&self, py: Python) -> PyResult<BTreeMap<String, Vec<u8>>> {
        let images = self.decompiled(py)?.images.into_iter();
        Ok(images.map(|(name, image)| (name, image.to_vec())).collect())
    }

    /// A listing of its bytecode.
    fn disassemble(&self, py: Python) -> PyResult<String> {
        let program = self.program.clone();
        abandonable(py, move || mapc::disassemble(&program))
    }

    /// What a goal can point at: its gold and switches, or its gems and keys.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = crate::record(py, "Item")?;
        let items = mapc_solver::items(&self.program).into_iter();
        items.map(|item| class.call1((item.kind.name(), (item.at[0], item.at[1])))).collect()
    }

    /// Searches for a win, as `maprun solve` does.
    ///
    /// It goes on from the machine `start`, whose inputs the answer begins with. The run must take
    /// `all_gold`, `touch` and `avoid` the items() at those positions, and end within `reach`, which
    /// is (x, y) or (x, y, radius), in place of the exit. `objective` is "time" or "score".
    ///
    /// `budget` is the most ticks to try. The answer is the same for any number of `threads`,
    /// which by default is one for each core.
    #[pyo3(signature = (*, start = None, all_gold = false, touch = Vec::new(), avoid = Vec::new(), reach = None, objective = "time", budget = None, seed = 0, threads = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        start: Option<PyRef<Machine>>,
        all_gold: bool,
        touch: Vec<Point>,
        avoid: Vec<Point>,
        reach: Option<Vec<f64>>,
        objective: &str,
        budget: Option<u64>,
        seed: u64,
        threads: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut options = mapc_solver::Options::default();
        (options.budget, options.seed) = (budget, seed);
        options.goal = search::goal(all_gold, touch, avoid, reach)?;
        options.objective = search::objective(objective)?;
        if let Some(start) = start {
            if start.0.machine.program().code() != self.program.code() {
                return Err(InputError::new_err("`start` is a machine of another level"));
            }
            options.opening = start.0.tape.inputs(&start.0.machine);
        }
        search::solve(py, &self.program, &options, threads)
    }

    /// Playtests the level, as `maprun review` does. `budget`, `seed` and `threads` are as for solve().
    #[pyo3(signature = (*, budget = None, seed = 0, threads = None))]
    fn review<'py>(
        &self,
        py: Python<'py>,
        budget: Option<u64>,
        seed: u64,
        threads: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        search::review(py, &self.program, budget.unwrap_or(Review::BUDGET), seed, threads)
    }

    /// Makes a winning run of a cave or an N level better, as `maprun improve` does.
    ///
    /// `run` is as for Machine.play(), and by default the level's demo. The fastest parts of a list
    /// or a folder of runs are spliced. The inputs before tick `start`, and from tick `stop` on, are
    /// kept. The goal and the rest are as for solve().
    #[pyo3(signature = (run = None, *, objective = "time", start = 0, stop = None, all_gold = false, touch = Vec::new(), avoid = Vec::new(), reach = None, budget = None, seed = 0, threads = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn improve<'py>(
        &self,
        py: Python<'py>,
        run: Option<Bound<'py, PyAny>>,
        objective: &str,
        start: u32,
        stop: Option<u32>,
        all_gold: bool,
        touch: Vec<Point>,
        avoid: Vec<Point>,
        reach: Option<Vec<f64>>,
        budget: Option<u64>,
        seed: u64,
        threads: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut options = mapc_solver::Options::default();
        (options.budget, options.seed, options.from, options.to) = (budget, seed, start, stop);
        options.goal = search::goal(all_gold, touch, avoid, reach)?;
        options.objective = search::objective(objective)?;
        let given = match (run, &self.demo) {
            (Some(run), _) if run.is_instance_of::<PyList>() => run.extract()?,
            (Some(run), _) => vec![run],
            (None, Some(demo)) => vec![demo.into_pyobject(py)?.into_any()],
            (None, None) => {
                return Err(InputError::new_err("this level has no demo, so give a run"));
            }
        };
        let (fresh, mut runs) = (mapc_vm::Machine::new(&self.program), Vec::new());
        for run in &given {
            let (best, others) = read_runs(run, &fresh, options.objective)?;
            runs.push(best);
            runs.extend(others);
        }
        search::improve(py, &fresh, &runs, &options, threads)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let state =
            (encode(&self.program)?, &self.category, &self.demo, &self.file).into_pyobject(py)?;
        Ok((py.get_type::<Level>().getattr("_restore")?, state.into_any()))
    }

    #[classmethod]
    #[pyo3(signature = (bytes, category, demo, file = String::new()))]
    fn _restore(
        _class: &Bound<PyType>,
        bytes: &[u8],
        category: String,
        demo: Option<String>,
        file: String,
    ) -> PyResult<Level> {
        Ok(Level { program: decode(bytes)?, category, demo, file })
    }

    /// It never changes, so a copy would be of no use.
    fn __deepcopy__<'py>(this: Bound<'py, Level>, _memo: &Bound<PyAny>) -> Bound<'py, Level> {
        this
    }

    fn __eq__(&self, other: &Level) -> bool {
        self.program.code() == other.program.code() && self.demo == other.demo
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, self.name()).hash()
    }

    fn __repr__(&self) -> String {
        format!("<mapc.Level '{}' ({})>", printable(self.name()), self.game())
    }
}
