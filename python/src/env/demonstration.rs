//! A recorded run as the observations and the actions of an environment.

use std::sync::Arc;

use mapc_replay::Tape;
use mapc_vm::platform::Keys;
use mapc_vm::{Outcome, Program};
use pyo3::prelude::*;

use super::episode::Episode;
use super::settings::{Course, Settings};
use super::workers::Workers;
use super::{Array, Batch};
use crate::history::warn;

/// For each step of the run, what is seen before it and the action of its first tick.
pub(super) fn demonstration<'py>(
    py: Python<'py>,
    settings: Settings,
    program: &Program,
    tape: &Tape,
) -> PyResult<(Vec<Array<'py>>, Vec<usize>)> {
    let course = Course::new(program);
    // It is played by the actions, to tell whether they are the run.
    let (mut twin, mut keys) = (course.fresh.clone(), Keys::NONE);
    let inputs = tape.inputs(&twin);
    let (episodes, workers) = (vec![Episode::new(&twin)], Workers::new(1)?);
    let mut batch = Batch { settings, courses: Arc::new([course]), episodes, workers };
    let (mut observations, mut actions) = (Vec::new(), Vec::new());
    for step in inputs.chunks(settings.frame_skip) {
        if batch.episodes[0].run.machine.outcome() != Outcome::Running {
            break;
        }
        py.check_signals()?;
        observations.push(batch.each(py, |_, episode, settings, courses| {
            episode.start_here(settings, courses, 0);
            true
        })?);
        let action = settings.action(step[0]);
        actions.push(action);
        for &input in step {
            batch.episodes[0].run.machine.tick(input);
            twin.tick(settings.input(action, &mut keys));
        }
    }
    let end = &batch.episodes[0].run.machine;
    if (twin.ticks(), twin.state_key()) != (end.ticks(), end.state_key()) {
        let cause = match settings.frame_skip {
            1 => "it has jumps that no keyboard gives",
            _ => "it changes keys within a step of `frame_skip` ticks",
        };
        warn(py, &format!("these actions do not replay the run, since {cause}"))?;
    }
    Ok((observations, actions))
}
