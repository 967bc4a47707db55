//! What all the episodes of a batch share: the options, and the levels.

use std::sync::OnceLock;

use mapc_player::CloseUp;
use mapc_solver::Navigator;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Program, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{cave, guide, platform};
use crate::frame;
use crate::history::{CAVE_ACTIONS, cave_action, number_of};

/// The bits of the keys that N's actions hold: none, left and right, then the same with jump.
const N_ACTIONS: [u8; 6] = [0, 1, 2, 4, 5, 6];

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) rules: Rules,
    pub(super) observation: Observation,
    pub(super) frame_skip: usize,
    pub(super) max_steps: u64,
    /// The reward for a pixel of progress along N's route.
    pub(super) progress_reward: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Observation {
    Compact,
    Guided,
    View,
    /// With the width and the height.
    Pixels(u32, u32),
}

impl Observation {
    pub(super) fn new(name: &str, size: [i64; 2]) -> PyResult<Observation> {
        match name {
            "compact" => Ok(Observation::Compact),
            "guided" => Ok(Observation::Guided),
            "view" => Ok(Observation::View),
            "pixels" => {
                frame::check_size(size).map(|(width, height)| Observation::Pixels(width, height))
            }
            _ => Err(PyValueError::new_err(format!(
                "observation is 'compact', 'guided', 'view' or 'pixels', not {name:?}"
            ))),
        }
    }
}

impl Settings {
    pub(super) fn actions(&self) -> usize {
        if self.rules == Rules::Cave { CAVE_ACTIONS.len() } else { N_ACTIONS.len() }
    }

    /// An action's input for one tick. `keys` are those of N's last tick, and become this one's.
    #[inline]
    pub(super) fn input(&self, action: usize, keys: &mut Keys) -> Input {
        if self.rules == Rules::Cave {
            return cave_action(action).unwrap_or_default();
        }
        *keys = Keys::from_bits(N_ACTIONS[action]).after(*keys);
        (*keys).into()
    }

    /// The action that holds what an input holds. Left and right together steer as neither does.
    pub(super) fn action(&self, input: Input) -> usize {
        let number = usize::from(number_of(input));
        if self.rules == Rules::Cave { number } else { (number & 3) % 3 + 3 * (number >> 2 & 1) }
    }

    pub(super) fn shape(&self) -> Vec<usize> {
        match (self.observation, self.rules) {
            (Observation::Compact, Rules::Cave) => vec![cave::LENGTH],
            (Observation::Compact, _) => vec![platform::LENGTH],
            (Observation::Guided, Rules::Cave) => vec![cave::LENGTH + guide::CAVE_LENGTH],
            (Observation::Guided, _) => vec![platform::LENGTH + guide::PLATFORM_LENGTH],
            (Observation::View, _) => vec![CloseUp::SIDE, CloseUp::SIDE, 3],
            (Observation::Pixels(width, height), _) => vec![height as usize, width as usize, 3],
        }
    }

    /// Whether an observation has floats, and not bytes.
    pub(super) fn has_floats(&self) -> bool {
        self.rules == Rules::Platform
            && matches!(self.observation, Observation::Compact | Observation::Guided)
    }

    /// Whether an episode must know where it is on N's route.
    pub(super) fn follows_route(&self) -> bool {
        self.rules == Rules::Platform
            && (self.observation == Observation::Guided || self.progress_reward != 0.0)
    }
}

/// A level, ready for its episodes. What only some options need is made when it is first asked for.
pub(super) struct Course {
    pub(super) fresh: Machine,
    pub(super) landmarks: platform::Landmarks,
    navigator: OnceLock<Option<Box<Navigator>>>,
    close_up: OnceLock<CloseUp>,
}

impl Course {
    pub(super) fn new(program: &Program) -> Course {
        let mut fresh = Machine::new(program);
        fresh.record_events(true);
        let landmarks = platform::Landmarks::of(&fresh);
        Course { fresh, landmarks, navigator: OnceLock::new(), close_up: OnceLock::new() }
    }

    pub(super) fn navigator(&self) -> Option<&Navigator> {
        self.navigator.get_or_init(|| Navigator::new(self.fresh.program()).map(Box::new)).as_deref()
    }

    pub(super) fn close_up(&self) -> &CloseUp {
        self.close_up.get_or_init(|| CloseUp::new(self.fresh.program()))
    }
}
