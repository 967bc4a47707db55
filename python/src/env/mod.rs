//! Many episodes, stepped in one call. `mapc/envs.py` gives them Gymnasium's interface.

mod cave;
mod demonstration;
mod episode;
mod guide;
mod platform;
mod reward;
mod settings;
mod workers;

use std::sync::Arc;

use mapc_replay::Objective;
use mapc_vm::{Outcome, Rules};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::check_count;
use crate::history::read_run;
use crate::interrupt::interruptible;
use crate::level::Level;
use crate::machine::Machine;
use episode::{Episode, Report, Start};
use settings::{Course, Observation, Settings};
use workers::Workers;

const MOST_ENVS: usize = 65_536;
const MOST_SKIP: usize = 1000;

/// The episodes behind an environment. This is not part of the package's interface.
#[pyclass(module = "mapc._native")]
#[derive(Clone)]
pub(crate) struct Batch {
    settings: Settings,
    /// At least one.
    courses: Arc<[Course]>,
    episodes: Vec<Episode>,
    workers: Workers,
}

type Array<'py> = Bound<'py, PyAny>;

/// What Gymnasium's `step` gives: observations, rewards, terminations, truncations and info.
type Stepped<'py> = (Array<'py>, Array<'py>, Array<'py>, Array<'py>, Bound<'py, PyDict>);

impl Batch {
    /// Calls `work` with each episode and its index. The observation of one for which it says no is
    /// left as zeros.
    fn each<'py>(
        &mut self,
        py: Python<'py>,
        work: impl Fn(usize, &mut Episode, &Settings, &[Course]) -> bool + Sync,
    ) -> PyResult<Array<'py>> {
        let Batch { settings, courses, episodes, workers } = self;
        let (settings, courses, shape) = (&*settings, &**courses, &settings.shape());
        let work = |index, episode: &mut Episode| work(index, episode, settings, courses);
        if settings.has_floats() {
            workers.fill(py, episodes, shape, work, |it, row| it.observe_floats(courses, row))
        } else {
            workers
                .fill(py, episodes, shape, work, |it, row| it.observe_bytes(settings, courses, row))
        }
    }

    /// The start that a level's index or a machine stands for.
    fn start(&self, given: &Bound<PyAny>) -> PyResult<Start> {
        let Ok(machine) = given.cast::<Machine>() else {
            let (level, count) = (given.extract::<i64>()?, self.courses.len());
            let refuse =
                || PyIndexError::new_err(format!("there is no level {level} among {count}"));
            let index = usize::try_from(level).ok().filter(|&index| index < count);
            return index.map(Start::Level).ok_or_else(refuse);
        };
        let run = machine.try_borrow()?.0.clone();
        let code = run.machine.program().code();
        match self.courses.iter().position(|course| course.fresh.program().code() == code) {
            Some(level) if run.machine.outcome() == Outcome::Running => {
                Ok(Start::History(level, run))
            }
            Some(_) => Err(PyValueError::new_err(format!(
                "{given} has ended, so no episode can start there"
            ))),
            None => Err(PyValueError::new_err(format!(
                "{given} plays none of the environment's levels"
            ))),
        }
    }

    fn reports(&self) -> Vec<Report> {
        self.episodes.iter().map(|episode| episode.report).collect()
    }

    fn check_length(&self, length: usize) -> PyResult<()> {
        let wanted = self.episodes.len();
        let refuse = || PyValueError::new_err(format!("{wanted} values are needed, not {length}"));
        (length == wanted).then_some(()).ok_or_else(refuse)
    }

    fn check_index(&self, index: isize) -> PyResult<usize> {
        let count = self.episodes.len();
        let refuse = || PyIndexError::new_err(format!("there is no episode {index} among {count}"));
        usize::try_from(index).ok().filter(|&index| index < count).ok_or_else(refuse)
    }
}

fn column<'py, T: Element>(py: Python<'py>, all: &[Report], get: fn(&Report) -> T) -> Array<'py> {
    PyArray1::from_slice(py, &all.iter().map(get).collect::<Vec<_>>()).into_any()
}

/// Each key has a mask, as in the info of any vector environment.
fn info<'py>(py: Python<'py>, all: &[Report]) -> PyResult<Bound<'py, PyDict>> {
    let columns = [
        (intern!(py, "level"), intern!(py, "_level"), column(py, all, |it| it.level as i64)),
        (intern!(py, "ticks"), intern!(py, "_ticks"), column(py, all, |it| i64::from(it.ticks))),
        (intern!(py, "score"), intern!(py, "_score"), column(py, all, |it| i64::from(it.score))),
        (intern!(py, "is_success"), intern!(py, "_is_success"), column(py, all, |it| it.is_won)),
    ];
    let (info, everyone) = (PyDict::new(py), vec![true; all.len()]);
    for (key, mask_key, values) in columns {
        info.set_item(key, values)?;
        info.set_item(mask_key, PyArray1::from_slice(py, &everyone))?;
    }
    Ok(info)
}

#[pymethods]
impl Batch {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are an environment's options")]
    fn new(
        levels: Vec<PyRef<Level>>,
        count: i64,
        frame_skip: i64,
        max_steps: Option<u64>,
        observation: &str,
        size: [i64; 2],
        progress_reward: f64,
        threads: i64,
    ) -> PyResult<Batch> {
        let rules = levels.first().map(|level| level.program.rules());
        let is_one_game = levels.iter().all(|level| Some(level.program.rules()) == rules);
        let Some(rules @ (Rules::Cave | Rules::Platform)) = rules.filter(|_| is_one_game) else {
            return Err(PyValueError::new_err("the levels must all be caves, or all be N levels"));
        };
        if !progress_reward.is_finite() || (rules == Rules::Cave && progress_reward != 0.0) {
            return Err(PyValueError::new_err(
                "progress_reward is a finite number, and only for N",
            ));
        }
        let settings = Settings {
            rules,
            observation: Observation::new(observation, size)?,
            frame_skip: check_count("frame_skip", frame_skip, MOST_SKIP)?,
            max_steps: max_steps.unwrap_or(u64::MAX),
            progress_reward,
        };
        let count = check_count("num_envs", count, MOST_ENVS)?;
        let courses: Arc<[_]> = levels.iter().map(|level| Course::new(&level.program)).collect();
        let episodes = (0..count).map(|_| Episode::new(&courses[0].fresh)).collect();
        Ok(Batch { settings, courses, episodes, workers: Workers::new(threads)? })
    }

    /// Plans the first leg of every level's route now, if the options need it, so that no reset has to.
    fn plan_routes(&self, py: Python) -> PyResult<()> {
        let wanted = self.courses.iter().filter(|_| self.settings.follows_route());
        interruptible(py, |interrupt| {
            for course in wanted.take_while(|_| !interrupt.is_raised()) {
                episode::guide_for(&course.fresh, course);
            }
        })
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> usize {
        self.settings.actions()
    }

    /// The shape of one observation.
    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.settings.shape()
    }

    /// Whether an observation has floats from -1 to 1, and not bytes.
    #[getter]
    fn has_floats(&self) -> bool {
        self.settings.has_floats()
    }

    /// Restarts one episode's stream of levels.
    fn seed(&mut self, index: isize, seed: u64) -> PyResult<()> {
        self.check_index(index).map(|index| self.episodes[index].seed(seed))
    }

    /// Starts the marked episodes again, and gives observations, which are zeros for the others. Each
    /// has a start, unless there are none: a level's index, a machine, or None to draw a level.
    fn reset<'py>(
        &mut self,
        mask: &Bound<'py, PyArray1<u8>>,
        starts: Vec<Option<Bound<'py, PyAny>>>,
    ) -> PyResult<Array<'py>> {
        let (py, mask) = (mask.py(), mask.to_vec()?);
        self.check_length(mask.len())?;
        let start =
            |given: &Option<_>| given.as_ref().map_or(Ok(Start::Drawn), |it| self.start(it));
        let starts = starts.iter().map(start).collect::<PyResult<Vec<_>>>()?;
        self.each(py, |index, episode, settings, courses| {
            if mask[index] != 0 {
                episode.reset(settings, courses, starts.get(index).unwrap_or(&Start::Drawn));
            }
            mask[index] != 0
        })
    }

    /// Every observation, worked out from the state alone.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.each(py, |_, episode, _, _| {
            episode.forget();
            true
        })
    }

    /// Steps every episode. With `autoreset`, one that had ended starts again in place of its step.
    /// It makes the whole answer, since Python would take a fifth of the time to put it together.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyArray1<i64>>,
        autoreset: bool,
    ) -> PyResult<Stepped<'py>> {
        // A copy, since another thread could change the array once the lock is released.
        let (py, actions, count) = (actions.py(), actions.to_vec()?, self.actions() as i64);
        self.check_length(actions.len())?;
        if let Some(action) = actions.iter().find(|action| !(0..count).contains(action)) {
            let last = count - 1;
            return Err(PyValueError::new_err(format!(
                "an action is from 0 to {last}, not {action}"
            )));
        }
        let observations = self.each(py, |index, episode, settings, courses| {
            if autoreset && (episode.report.is_terminated || episode.report.is_truncated) {
                episode.reset(settings, courses, &Start::Drawn);
            } else {
                episode.step(settings, courses, actions[index] as usize);
            }
            true
        })?;
        let all = &self.reports();
        let rewards = column(py, all, |it| it.reward);
        let terminations = column(py, all, |it| it.is_terminated);
        let truncations = column(py, all, |it| it.is_truncated);
        Ok((observations, rewards, terminations, truncations, info(py, all)?))
    }

    /// The info of the last step or reset.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        info(py, &self.reports())
    }

    /// A fork of one episode's machine.
    fn machine(&self, index: isize) -> PyResult<Machine> {
        Ok(Machine(self.episodes[self.check_index(index)?].run.clone()))
    }

    /// An array of one observation, and an action, for each step of a run. No episode is changed.
    fn demonstration<'py>(
        &self,
        level: &Level,
        run: &Bound<'py, PyAny>,
    ) -> PyResult<(Vec<Array<'py>>, Vec<usize>)> {
        if level.program.rules() != self.settings.rules {
            return Err(PyValueError::new_err("the level is of another game than the environment"));
        }
        let tape = read_run(run, &mapc_vm::Machine::new(&level.program), Objective::Score)?;
        demonstration::demonstration(run.py(), self.settings, &level.program, &tape)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Batch {
        self.clone()
    }
}
