//! Many episodes, stepped in one call. `mapc/envs.py` gives them Gymnasium's interface.

mod cave;
mod episode;
mod platform;
mod team;

use std::sync::Arc;

use mapc_vm::Rules;
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::check_count;
use crate::frame;
use crate::level::Level;
use crate::machine::Machine;
use episode::{Course, Episode, Report, Settings};
use team::Team;

const MOST_ENVS: usize = 65_536;
const MOST_SKIP: usize = 1000;

/// The episodes behind an environment. This is not part of the package's interface.
#[pyclass(module = "mapc._native")]
#[derive(Clone)]
pub(crate) struct Batch {
    settings: Arc<Settings>,
    episodes: Vec<Episode>,
    team: Team,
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
        work: impl Fn(usize, &mut Episode, &Settings) -> bool + Sync,
    ) -> PyResult<Array<'py>> {
        let (settings, episodes, team) = (&*self.settings, &mut self.episodes, &mut self.team);
        let work = |index, episode: &mut Episode| work(index, episode, settings);
        if let Some((width, height)) = settings.pixels {
            let shape = [height as usize, width as usize, 3];
            team.fill(py, episodes, &shape, work, |it, row| it.draw((width, height), row))
        } else if settings.rules == Rules::Cave {
            team.fill(py, episodes, &[cave::LENGTH], work, |it, row| it.observe_cave(row))
        } else {
            let observe = |it: &mut Episode, row: &mut _| it.observe_platform(settings, row);
            team.fill(py, episodes, &[platform::LENGTH], work, observe)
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
    fn new(
        levels: Vec<PyRef<Level>>,
        count: i64,
        frame_skip: i64,
        max_steps: Option<u64>,
        pixels: Option<[i64; 2]>,
        threads: i64,
    ) -> PyResult<Batch> {
        let rules = levels.first().map(|level| level.program.rules());
        let is_one_game = levels.iter().all(|level| Some(level.program.rules()) == rules);
        let Some(rules @ (Rules::Cave | Rules::Platform)) = rules.filter(|_| is_one_game) else {
            return Err(PyValueError::new_err("the levels must all be caves, or all be N levels"));
        };
        let settings = Settings {
            rules,
            courses: levels.iter().map(|level| Course::new(&level.program)).collect(),
            frame_skip: check_count("frame_skip", frame_skip, MOST_SKIP)?,
            max_steps: max_steps.unwrap_or(u64::MAX),
            pixels: pixels.map(frame::check_size).transpose()?,
        };
        let count = check_count("num_envs", count, MOST_ENVS)?;
        let episodes = (0..count).map(|_| Episode::new(&settings)).collect();
        Ok(Batch { settings: settings.into(), episodes, team: Team::new(threads)? })
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> usize {
        self.settings.actions()
    }

    /// How many numbers a compact observation has.
    #[getter]
    fn observation_length(&self) -> usize {
        if self.settings.rules == Rules::Cave { cave::LENGTH } else { platform::LENGTH }
    }

    /// Restarts one episode's stream of levels.
    fn seed(&mut self, index: isize, seed: u64) -> PyResult<()> {
        self.check_index(index).map(|index| self.episodes[index].seed(seed))
    }

    /// Starts the marked episodes again, on the given level or on one that each draws, and gives
    /// observations, which are zeros for the others.
    fn reset<'py>(
        &mut self,
        mask: &Bound<'py, PyArray1<u8>>,
        level: Option<i64>,
    ) -> PyResult<Array<'py>> {
        let (py, mask, count) = (mask.py(), mask.to_vec()?, self.settings.courses.len());
        self.check_length(mask.len())?;
        if let Some(level) = level.filter(|level| !(0..count as i64).contains(level)) {
            return Err(PyIndexError::new_err(format!("there is no level {level} among {count}")));
        }
        self.each(py, |index, episode, settings| {
            if mask[index] != 0 {
                episode.reset(settings, level.map(|level| level as usize));
            }
            mask[index] != 0
        })
    }

    /// Every observation, worked out from the state alone.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py>> {
        self.each(py, |_, episode, _| {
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
        let observations = self.each(py, |index, episode, settings| {
            if autoreset && (episode.report.is_terminated || episode.report.is_truncated) {
                episode.reset(settings, None);
            } else {
                episode.step(settings, actions[index] as usize);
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

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Batch {
        self.clone()
    }
}
