//! Another run of the level, which keeps pace with the one on show.

use mapc_replay::Tape;
use mapc_vm::Machine;

use super::playback::Playback;
use super::splits::Split;
use crate::canvas::Colour;
use crate::games::Apparition;

/// They tell ghosts apart, on a light level and on a dark one.
const COLOURS: [Colour; 4] =
    [Colour::rgb(0x2f9bff), Colour::rgb(0xe85fd0), Colour::rgb(0x22b573), Colour::rgb(0xf08c1e)];

pub(crate) struct Ghost {
    pub(super) playback: Playback,
    pub(crate) name: String,
    pub(crate) colour: Colour,
}

impl Ghost {
    pub(super) fn new(fresh: &Machine, (name, tape): (String, Tape), number: usize) -> Ghost {
        let colour = COLOURS[number % COLOURS.len()];
        Ghost { playback: Playback::new(fresh, tape), name, colour }
    }

    pub(crate) fn splits(&self) -> &[Split] {
        self.playback.history().splits()
    }

    /// The ticks that its run lasts, as far as is known.
    pub(crate) fn len(&self) -> usize {
        self.playback.len()
    }

    /// Goes to a tick, or stays where its own run ends.
    pub(super) fn follow(&mut self, tick: usize) {
        let playback = &mut self.playback;
        let tick = playback.reachable(tick.min(playback.tape().len()));
        if tick != playback.position() && tick != playback.position() + 1 {
            playback.jump(tick.saturating_sub(1));
        }
        if tick > playback.position() {
            playback.step();
        }
    }

    pub(super) fn apparition(&self, tick: usize, fraction: f32) -> Apparition<'_> {
        let fraction = if tick == self.playback.position() { fraction } else { 1.0 };
        Apparition { frame: self.playback.frame(fraction), name: &self.name, colour: self.colour }
    }
}
