//! How an attempt can end well: at the exit, or by joining a known win and playing the rest of it.

use mapc_vm::cave::SIDE;
use mapc_vm::{Input, Machine};

use super::critic::index;
use super::view;
use crate::Objective;
use crate::play::{Play, Status};
use crate::search::{Search, Spent};
use crate::win::Best;

/// How often one attempt tries to join a run at the same tick.
const TRIES: u8 = 12;

/// A win, with what is needed to join it.
pub(super) struct Track<'a> {
    pub(super) best: &'a Best,
    /// The least score that a run needs.
    target: u32,
    /// The player's cell and score before each tick.
    states: Vec<(usize, u32)>,
    /// For each cell, the ticks at which the run can be joined there.
    joints: Vec<Vec<usize>>,
}

impl<'a> Track<'a> {
    pub(super) fn new(search: &mut Search, best: &'a Best) -> Result<Track<'a>, Spent> {
        let (mut machine, run) = (search.start().clone(), &best.win.inputs);
        let (mut states, mut joints) = (Vec::new(), vec![Vec::new(); SIDE * SIDE]);
        for (tick, &input) in run.iter().enumerate() {
            let cell = index(view(&machine).player());
            states.push((cell, machine.score()));
            joints[cell].extend((tick + best.tail <= run.len()).then_some(tick));
            search.tick(&mut machine, input)?;
        }
        let target = if search.terms.reach.is_some() { 0 } else { view(&machine).target() };
        Ok(Track { best, target, states, joints })
    }
}

/// Keeps the best win of one attempt.
pub(super) struct Finish<'a> {
    track: Option<&'a Track<'a>>,
    /// For each tick of the track, how often joining it has been tried.
    tries: Vec<u8>,
    objective: Objective,
    /// What a win has to beat.
    merit: (i64, i64),
    pub(super) winner: Option<Vec<Input>>,
}

impl<'a> Finish<'a> {
    /// Any win will do, or else one that beats `track`.
    pub(super) fn new(track: Option<&'a Track<'a>>) -> Finish<'a> {
        Finish {
            track,
            tries: vec![0; track.map_or(0, |track| track.states.len())],
            objective: track.map_or(Objective::Time, |track| track.best.objective),
            merit: track.map_or((i64::MIN, 0), |track| track.best.merit()),
            winner: None,
        }
    }

    /// Whether a run of so many ticks is too long to be better.
    pub(super) fn is_too_late(&self, ticks: u32) -> bool {
        self.objective.merit(ticks, u32::MAX) <= self.merit
    }

    /// Hears of a state that has met the goal, by the inputs that `run` gives.
    pub(super) fn at_exit(&mut self, end: &Machine, run: impl FnOnce() -> Vec<Input>) {
        if self.track.is_none_or(|track| track.best.tail == 0) {
            self.keep(end, run);
        }
    }

    /// Plays the rest of the track from a state that is at one of its cells sooner, or richer.
    pub(super) fn join(
        &mut self,
        search: &mut Search,
        play: &Play,
        run: impl FnOnce() -> Vec<Input>,
    ) -> Result<(), Spent> {
        let Some(Track { best, target, states, joints }) = self.track else { return Ok(()) };
        let state = &play.machine;
        let is_promising = |&&tick: &&usize| {
            let ticks = state.ticks() + best.win.ticks - tick as u32;
            let score = state.score() + best.win.score - states[tick].1;
            self.tries[tick] < TRIES
                && score >= *target
                && self.objective.merit(ticks, score) > self.merit
        };
        let Some(&joint) = joints[index(view(state).player())].iter().rfind(is_promising) else {
            return Ok(());
        };
        self.tries[joint] += 1;
        let (mut play, rest) = (play.clone(), &best.win.inputs[joint..]);
        for (&input, &(cell, _)) in rest.iter().zip(&states[joint..]) {
            if play.status() != Status::Running || index(view(&play.machine).player()) != cell {
                return Ok(());
            }
            search.play(&mut play, input)?;
        }
        if play.status() == Status::Met {
            self.keep(&play.machine, || [&run(), rest].concat());
        }
        Ok(())
    }

    fn keep(&mut self, end: &Machine, run: impl FnOnce() -> Vec<Input>) {
        let merit = self.objective.merit(end.ticks(), end.score());
        if merit > self.merit {
            (self.merit, self.winner) = (merit, Some(run()));
        }
    }
}
