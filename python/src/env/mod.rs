//! Many episodes, stepped in one call. `mapc/envs.py` gives them Gymnasium's interface.

mod cave;
mod episode;
mod platform;

use mapc_vm::Rules;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::error::check_count;
use crate::interrupt::interruptible;
use crate::level::Level;
use crate::machine::Machine;
use crate::{frame, search};
use episode::{Course, Episode, Settings};

const MOST_ENVS: usize = 65_536;
const MOST_SKIP: usize = 1000;

/// How many episodes a thread takes at a time. Their memory is fetched together.
const PART: usize = 16;

/// The episodes behind an environment. This is not part of the package's interface.
#[pyclass(module = "mapc._native")]
pub(crate) struct Batch {
    settings: Settings,
    episodes: Vec<Episode>,
    pool: Option<ThreadPool>,
}

type Rows<'py, T> = Bound<'py, PyArray1<T>>;

impl Batch {
    /// Calls `work` with each episode and its index, and then writes its observation if `work` says so.
    fn each(
        &mut self,
        py: Python,
        mut observations: PyReadwriteArray1<u8>,
        work: impl Fn(usize, &mut Episode, &Settings) -> bool + Sync,
    ) -> PyResult<()> {
        let Batch { settings, episodes, pool } = self;
        let (observations, bytes) = (observations.as_slice_mut()?, settings.observation_bytes());
        check_length(observations.len(), episodes.len() * bytes)?;
        let run_part = |(part, (episodes, observations)): (usize, (&mut [Episode], &mut [u8]))| {
            episodes.iter().for_each(|episode| episode.run.machine.prefetch());
            let mut is_wanted = [false; PART];
            for (offset, episode) in episodes.iter_mut().enumerate() {
                is_wanted[offset] = work(part * PART + offset, episode, settings);
            }
            let pairs = episodes.iter_mut().zip(observations.chunks_exact_mut(bytes));
            for ((episode, observation), _) in
                pairs.zip(is_wanted).filter(|&(_, is_wanted)| is_wanted)
            {
                episode.observe(settings, observation);
            }
        };
        interruptible(py, |interrupt| match pool {
            Some(pool) => pool.install(|| {
                let parts =
                    episodes.par_chunks_mut(PART).zip(observations.par_chunks_mut(PART * bytes));
                parts.enumerate().for_each(run_part);
            }),
            None => {
                let parts = episodes.chunks_mut(PART).zip(observations.chunks_mut(PART * bytes));
                parts.enumerate().take_while(|_| !interrupt.is_raised()).for_each(run_part);
            }
        })
    }

    /// Rows of one value for each episode. Making an array costs as much as several steps, so the
    /// rows of a type share one.
    fn rows<'py, T: numpy::Element + Copy + Default, const N: usize>(
        &self,
        py: Python<'py>,
        get: impl Fn(&Episode) -> [T; N],
    ) -> Rows<'py, T> {
        let count = self.episodes.len();
        let mut values = vec![T::default(); N * count];
        for (index, episode) in self.episodes.iter().enumerate() {
            (0..N).zip(get(episode)).for_each(|(row, value)| values[row * count + index] = value);
        }
        PyArray1::from_slice(py, &values)
    }
}

fn check_length(length: usize, wanted: usize) -> PyResult<()> {
    if length == wanted {
        Ok(())
    } else {
        Err(PyValueError::new_err(format!("{wanted} values are needed, not {length}")))
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        levels: Vec<PyRef<Level>>,
        count: usize,
        frame_skip: usize,
        max_steps: Option<u64>,
        pixels: Option<(usize, usize)>,
        threads: usize,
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
        Ok(Batch { settings, episodes, pool: search::pool(Some(threads))? })
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> usize {
        self.settings.actions()
    }

    /// How many bytes one observation takes.
    #[getter]
    fn observation_bytes(&self) -> usize {
        self.settings.observation_bytes()
    }

    /// Restarts one episode's stream of levels.
    fn seed(&mut self, index: usize, seed: u64) -> PyResult<()> {
        self.episodes.get_mut(index).ok_or_else(|| PyIndexError::new_err(index))?.seed(seed);
        Ok(())
    }

    /// Starts the marked episodes again, on the given level or on one that each draws.
    fn reset(
        &mut self,
        py: Python,
        mask: PyReadonlyArray1<u8>,
        level: Option<usize>,
        observations: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let (mask, count) = (mask.as_slice()?, self.settings.courses.len());
        check_length(mask.len(), self.episodes.len())?;
        if let Some(level) = level.filter(|&level| level >= count) {
            return Err(PyIndexError::new_err(format!("there is no level {level} among {count}")));
        }
        self.each(py, observations, |index, episode, settings| {
            if mask[index] != 0 {
                episode.reset(settings, level);
            }
            mask[index] != 0
        })
    }

    /// Writes every observation again.
    fn observe(&mut self, py: Python, observations: PyReadwriteArray1<u8>) -> PyResult<()> {
        self.each(py, observations, |_, _, _| true)
    }

    /// Steps every episode. With `autoreset`, one that had ended starts again in place of its step.
    fn step(
        &mut self,
        py: Python,
        actions: PyReadonlyArray1<i64>,
        autoreset: bool,
        observations: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        // A copy, since another thread could change the array once the lock is released.
        let (actions, count) = (actions.to_vec()?, self.settings.actions() as i64);
        check_length(actions.len(), self.episodes.len())?;
        if let Some(action) = actions.iter().find(|action| !(0..count).contains(action)) {
            return Err(PyValueError::new_err(format!(
                "an action is from 0 to {}, not {action}",
                count - 1
            )));
        }
        self.each(py, observations, |index, episode, settings| {
            if autoreset && (episode.report.is_terminated || episode.report.is_truncated) {
                episode.reset(settings, None);
            } else {
                episode.step(settings, actions[index] as usize);
            }
            true
        })
    }

    /// How the episodes stand, as flat rows: the rewards; the terminations, the truncations and the
    /// wins; and the levels, the ticks and the scores.
    fn report<'py>(&self, py: Python<'py>) -> (Rows<'py, f64>, Rows<'py, bool>, Rows<'py, i64>) {
        (
            self.rows(py, |episode| [episode.report.reward]),
            self.rows(py, |Episode { report, .. }| {
                [report.is_terminated, report.is_truncated, report.is_won]
            }),
            self.rows(py, |Episode { level, report, .. }| {
                [*level as i64, report.ticks.into(), report.score.into()]
            }),
        )
    }

    /// A fork of one episode's machine.
    fn machine(&self, index: usize) -> PyResult<Machine> {
        let episode = self.episodes.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok(Machine(episode.run.clone()))
    }
}
