//! Which event makes which sound, and the notes of each. No sound is a recording.

mod mixer;
mod synth;

use mapc_vm::cave::CaveTile;
use mapc_vm::{Event, EventKind, Kind, Machine, Rules};

pub use mixer::Mixer;
use synth::{Note, Wave};

macro_rules! sounds {
    ($(#[doc = $doc:literal] $sound:ident $([$wave:ident $start:literal $length:literal $from:literal $to:literal $volume:literal])+)*) => {
        /// A short sound for a host to play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Sound {
            $(#[doc = $doc] $sound,)*
        }

        impl Sound {
            /// Every sound. `as usize` gives a sound's place here.
            pub const ALL: &[Sound] = &[$(Sound::$sound),*];

            fn notes(self) -> &'static [Note] {
                match self {$(
                    Sound::$sound => &[$(Note {
                        wave: Wave::$wave,
                        start: $start,
                        length: $length,
                        pitch: ($from as f32, $to as f32),
                        volume: $volume,
                    }),+],
                )*}
            }
        }
    };
}

// A note is: [wave, start and length in milliseconds, first and last pitch in hertz, volume].
sounds! {
    /// The level is won.
    Win [Triangle 0 160 523 523 0.3] [Triangle 110 160 659 659 0.3] [Triangle 220 160 784 784 0.3]
        [Triangle 330 600 1047 1047 0.3] [Sine 330 600 523 523 0.2]
    /// The player is killed.
    Death [Square 0 450 330 55 0.3] [Noise 0 300 2500 300 0.35]
    /// Time has run out.
    Timeout [Square 0 200 311 311 0.25] [Square 200 200 262 262 0.25] [Square 400 450 196 185 0.25]
    /// A footstep.
    Step [Noise 0 45 700 300 0.14]
    /// A command was of no use.
    Refusal [Square 0 70 150 140 0.2] [Square 90 110 120 110 0.2]
    /// Grass is dug.
    Dig [Noise 0 80 4500 1500 0.16]
    /// A rock is pushed.
    Push [Noise 0 140 500 350 0.3] [Triangle 0 140 80 70 0.25]
    /// Gold or an emerald is taken.
    Coin [Sine 0 60 1319 1319 0.2] [Sine 45 170 1976 1976 0.2]
    /// A sapphire is taken.
    Gem [Sine 0 70 1319 1319 0.2] [Sine 50 90 1760 1760 0.2] [Sine 100 260 2637 2637 0.18]
    /// A key or an item is taken.
    Take [Triangle 0 90 587 587 0.3] [Triangle 80 220 880 880 0.3]
    /// An item is put down.
    Drop [Triangle 0 90 440 440 0.3] [Triangle 80 160 294 294 0.3]
    /// The ninja jumps.
    Jump [Triangle 0 110 260 560 0.2]
    /// The ninja lands.
    Land [Noise 0 60 900 250 0.2]
    /// A pad or a force field throws the ninja.
    Launch [Square 0 220 180 900 0.2]
    /// A bounce block gives way.
    Bounce [Sine 0 150 140 230 0.3]
    /// A switch is pressed.
    Switch [Square 0 35 900 900 0.2] [Square 55 60 1350 1350 0.2]
    /// The exit opens.
    Exit [Sine 60 220 784 784 0.2] [Sine 160 220 988 988 0.2] [Sine 260 420 1175 1175 0.2]
    /// A door opens or shuts.
    Door [Noise 0 130 600 1400 0.2] [Triangle 0 130 130 190 0.2]
    /// An enemy has noticed the ninja.
    Alert [Square 0 50 1100 1250 0.1]
    /// An enemy is about to shoot.
    Charge [Sine 0 240 400 1300 0.12]
    /// A gun fires.
    Shot [Noise 0 110 7000 1200 0.3] [Square 0 70 700 120 0.15]
    /// A laser fires.
    Beam [Square 0 500 240 200 0.15] [Sine 0 500 1500 900 0.1]
    /// A rocket is launched.
    Rocket [Noise 0 380 800 3200 0.22]
    /// Something blows up.
    Explosion [Noise 0 520 1800 120 0.5] [Sine 0 300 110 40 0.35]
    /// A rock or a thwump comes to rest.
    Thud [Sine 0 130 130 55 0.4] [Noise 0 60 600 200 0.2]
    /// A gem comes to rest.
    Clink [Sine 0 90 2349 2349 0.1] [Sine 0 60 3520 3520 0.06]
}

impl Sound {
    /// Samples in a second.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// The sound as one channel of samples from -1 to 1. They are worked out anew on each call.
    pub fn samples(self) -> Vec<f32> {
        synth::render(self.notes())
    }

    /// The sounds of the last tick of a machine that records its events.
    pub(crate) fn of_last_tick(machine: &Machine) -> impl Iterator<Item = Sound> {
        machine.events().iter().filter_map(|event| Sound::of(event, machine))
    }

    fn of(event: &Event, machine: &Machine) -> Option<Sound> {
        let scene = machine.program().scene();
        let kind = event.entity.and_then(|entity| Some(scene.entities.get(entity)?.kind));
        let is_gem = matches!(event.tile, Some(CaveTile::Emerald | CaveTile::Sapphire));
        Some(match event.kind {
            EventKind::Won => Sound::Win,
            EventKind::Died => Sound::Death,
            EventKind::TimedOut => Sound::Timeout,
            EventKind::Stepped => Sound::Step,
            EventKind::Blocked => Sound::Refusal,
            EventKind::Dug => Sound::Dig,
            EventKind::Pushed => Sound::Push,
            EventKind::Collected if event.tile == Some(CaveTile::Sapphire) => Sound::Gem,
            EventKind::Collected if is_gem || scene.rules == Rules::Platform => Sound::Coin,
            EventKind::Collected => Sound::Take,
            EventKind::Dropped => Sound::Drop,
            EventKind::Jumped => Sound::Jump,
            EventKind::Landed => Sound::Land,
            EventKind::Launched => Sound::Launch,
            EventKind::Bounced => Sound::Bounce,
            EventKind::SwitchPressed => Sound::Switch,
            EventKind::ExitOpened => Sound::Exit,
            EventKind::DoorOpened | EventKind::DoorClosed => Sound::Door,
            EventKind::Alerted => Sound::Alert,
            EventKind::Charging => Sound::Charge,
            EventKind::Fired if kind == Some(Kind::Launcher) => Sound::Rocket,
            EventKind::Fired if kind == Some(Kind::LaserDrone) => Sound::Beam,
            EventKind::Fired => Sound::Shot,
            EventKind::Exploded => Sound::Explosion,
            EventKind::Thudded if is_gem => Sound::Clink,
            EventKind::Thudded => Sound::Thud,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_unclipped_and_free_of_clicks() {
        for &sound in Sound::ALL {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.04..0.9).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
        }
    }

    #[test]
    fn the_mixer_adds_sounds_up_and_then_falls_silent() {
        let mut mixer = Mixer::default();
        [Sound::Coin, Sound::Step].into_iter().for_each(|sound| mixer.play(sound));
        let mut step = Sound::Step.samples().into_iter();
        for coin in Sound::Coin.samples() {
            assert_eq!(mixer.next_sample(), coin + step.next().unwrap_or(0.0));
        }
        assert_eq!(mixer.next_sample(), 0.0);
    }
}
