//! A tape and a machine that is somewhere along it.

use mapc_replay::{Tape, is_over};
use mapc_vm::Machine;

use super::history::History;
use crate::games::Frame;

/// The work of one look ahead, in ticks of a level with no entities. It is a few milliseconds'.
const LOOK_AHEAD: usize = 20_000;

/// So many entities double the cost of a tick, at worst.
const ENTITIES_A_TICK: usize = 200;

pub(crate) struct Playback {
    /// The ticks played, and in a replay those still to come.
    tape: Tape,
    history: History,
    machine: Machine,
    /// The state one tick earlier, or the same state if that is not known.
    previous: Machine,
}

impl Playback {
    pub(super) fn new(fresh: &Machine, tape: Tape) -> Playback {
        let history = History::new(fresh);
        let machine = history.frontier().clone();
        Playback { tape, previous: machine.clone(), machine, history }
    }

    pub(crate) fn tape(&self) -> &Tape {
        &self.tape
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The ticks played.
    pub(crate) fn position(&self) -> usize {
        self.machine.ticks() as usize
    }

    /// The ticks that the run lasts, as far as is known: the tape's, unless it is over sooner.
    pub(crate) fn len(&self) -> usize {
        if is_over(self.history.frontier()) { self.history.len() } else { self.tape.len() }
    }

    /// The state at the end of the run, if that has been worked out.
    pub(crate) fn known_end(&self) -> Option<&Machine> {
        self.history.is_complete(&self.tape).then(|| self.history.frontier())
    }

    /// The state at the end of the run.
    pub(super) fn end(&mut self) -> &Machine {
        self.history.extend(&self.tape, self.tape.len());
        self.history.frontier()
    }

    /// Works out some more of the run, and says whether there was any.
    pub(super) fn look_ahead(&mut self) -> bool {
        let entities = self.machine.program().scene().entities.len();
        let ticks = LOOK_AHEAD * ENTITIES_A_TICK / (entities + ENTITIES_A_TICK);
        let was_complete = self.history.is_complete(&self.tape);
        self.history.extend(&self.tape, self.tape.len().min(self.history.len() + ticks));
        !was_complete
    }

    /// `tick`, or the tick at which the run is over if that is sooner.
    pub(super) fn reachable(&mut self, tick: usize) -> usize {
        self.history.extend(&self.tape, tick);
        tick.min(self.history.len())
    }

    /// Plays the tape's next tick.
    pub(super) fn step(&mut self) {
        let tick = self.position();
        self.history.extend(&self.tape, tick + 1);
        self.previous.clone_from(&self.machine);
        self.machine.tick(self.tape.input(tick, &self.machine));
    }

    /// Goes to a [reachable](Playback::reachable) tick, by way of a checkpoint.
    pub(super) fn jump(&mut self, tick: usize) {
        self.machine = self.history.state_at(&self.tape, tick);
        self.previous.clone_from(&self.machine);
    }

    /// Lets `change` alter the tape from `tick` on. If the machine is past that, it must then jump.
    pub(super) fn change(&mut self, tick: usize, change: impl FnOnce(&mut Tape)) {
        self.history.forget_from(&self.tape, tick);
        change(&mut self.tape);
    }

    /// The moment that lies a fraction of the way through the last tick.
    pub(super) fn frame(&self, fraction: f32) -> Frame<'_> {
        Frame { previous: &self.previous, fraction, ..Frame::still(&self.machine) }
    }
}
