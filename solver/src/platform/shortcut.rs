//! Looks for a faster way through one part of a run.
//!
//! A beam that looks for new ways is slower than a refined run nearly everywhere, so what it gains in one
//! place is lost by the end. This keeps the state that is furthest ahead when it comes back to the run.

use std::ops::Range;

use mapc_vm::platform::{Keys, Vec2};

use super::beam::{Beam, Weights};
use super::course::Course;
use super::splice::Joints;
use super::trace::Trace;
use super::trail::Trails;
use super::{Level, look};
use crate::play::Status;
use crate::search::{Search, Spent};

/// The ticks that a shortcut must seem to gain.
const LEAST_GAIN: f64 = 1.0;

pub(super) struct Shortcut {
    /// From the start to where it joins the run.
    pub(super) keys: Vec<Keys>,
    /// The run's tick there.
    pub(super) joint: usize,
}

/// Searches some `ticks` of a run, with `width` tries for each. It shuns the `failed` joins.
pub(super) fn find(
    level: &Level,
    (run, trace): (&[Keys], &Trace),
    ticks: Range<usize>,
    width: u64,
    failed: &[Vec2],
    search: &mut Search,
) -> Result<Option<Shortcut>, Spent> {
    let (presses, detour) = (trace.needed_presses(), search.random.pick(&[1, 1, 2]));
    let course = Course::along(level, trace, &presses, trace.goal(), detour);
    search.spend(course.cost())?;
    let (joints, weights) =
        (Joints::new(trace, failed, &mut search.random), Weights::coarse(&mut search.random));
    let mut trails = Trails::default();
    let mut beam = Beam::new((level, &course), (run, ticks.start), weights, search, &mut trails)?;
    let (mut most, mut best) = (LEAST_GAIN, None);
    while beam.tick() < ticks.end && beam.advance(search, &mut trails, width)? {
        for state in beam.states().iter().filter(|state| state.status == Status::Running) {
            let Some((_, ninja)) = look(&state.machine) else { continue };
            // It may not join after a press that it lacks. In mid-tick it has made its next move.
            let barred = presses.get(state.progress.leg()).map_or(usize::MAX, |press| press.tick);
            for (joint, cost) in joints.near(ninja.position, ninja.velocity) {
                let gain = joint as f64 - (beam.tick() + 1) as f64 - cost;
                if gain > most && joint < barred {
                    (most, best) = (gain, Some((state.trail, ninja.keys.after(ninja.keys), joint)));
                }
            }
        }
    }
    Ok(best.map(|(trail, last, joint)| Shortcut {
        keys: [trails.keys(trail), vec![last]].concat(),
        joint,
    }))
}
