//! One environment's episode: its level, its steps and its rewards.

use mapc_vm::platform::Keys;
use mapc_vm::{Event, EventKind, Machine, Outcome, Program, Rules, View};

use super::{cave, platform};
use crate::frame;
use crate::history::{CAVE_ACTIONS, Run, cave_action};

/// The bits of the keys that N's actions hold: none, left and right, then the same with jump.
const N_ACTIONS: [u8; 6] = [0, 1, 2, 4, 5, 6];

/// What all the episodes of a batch share.
pub(super) struct Settings {
    pub(super) rules: Rules,
    /// At least one.
    pub(super) courses: Vec<Course>,
    pub(super) frame_skip: usize,
    pub(super) max_steps: u64,
    /// The width and the height of an observation, if it is a picture.
    pub(super) pixels: Option<(u32, u32)>,
}

impl Settings {
    pub(super) fn actions(&self) -> usize {
        if self.rules == Rules::Cave { CAVE_ACTIONS.len() } else { N_ACTIONS.len() }
    }

    pub(super) fn observation_bytes(&self) -> usize {
        match self.pixels {
            Some((width, height)) => 3 * width as usize * height as usize,
            None if self.rules == Rules::Cave => cave::LENGTH,
            None => platform::LENGTH * size_of::<f32>(),
        }
    }
}

/// A level, ready for its episodes.
pub(super) struct Course {
    fresh: Machine,
    landmarks: platform::Landmarks,
}

impl Course {
    pub(super) fn new(program: &Program) -> Course {
        let mut fresh = Machine::new(program);
        fresh.record_events(true);
        Course { landmarks: platform::Landmarks::of(&fresh), fresh }
    }
}

pub(super) struct Episode {
    pub(super) run: Run,
    pub(super) level: usize,
    pub(super) report: Report,
    observer: platform::Observer,
    /// The keys of the last tick of an N level.
    keys: Keys,
    steps: u64,
    random: fastrand::Rng,
}

/// How the last step or reset left an episode.
#[derive(Default)]
pub(super) struct Report {
    pub(super) reward: f64,
    pub(super) is_terminated: bool,
    pub(super) is_truncated: bool,
    pub(super) is_won: bool,
    pub(super) ticks: u32,
    pub(super) score: u32,
}

impl Episode {
    pub(super) fn new(settings: &Settings) -> Episode {
        let (run, random) =
            (Run::new(settings.courses[0].fresh.clone()), fastrand::Rng::with_seed(0));
        Episode {
            run,
            level: 0,
            report: Report::default(),
            observer: platform::Observer::NEW,
            keys: Keys::NONE,
            steps: 0,
            random,
        }
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub(super) fn reset(&mut self, settings: &Settings, level: Option<usize>) {
        self.level =
            level.unwrap_or_else(|| self.random.u64(..settings.courses.len() as u64) as usize);
        self.run.machine.clone_from(&settings.courses[self.level].fresh);
        self.run.tape.truncate(0);
        (self.observer, self.keys, self.steps) = (platform::Observer::NEW, Keys::NONE, 0);
        self.report = Report { score: self.run.machine.score(), ..Report::default() };
    }

    /// Holds an action for the ticks of one step, or until the level is decided.
    #[inline]
    pub(super) fn step(&mut self, settings: &Settings, action: usize) {
        let (mut reward, mut outcome) = (0.0, self.run.machine.outcome());
        for _ in 0..settings.frame_skip {
            if outcome != Outcome::Running {
                break;
            }
            if settings.rules == Rules::Cave {
                self.run.tick(cave_action(action).unwrap_or_default());
            } else {
                self.keys = Keys::from_bits(N_ACTIONS[action]).after(self.keys);
                self.run.tick(self.keys.into());
            }
            for event in self.run.machine.events() {
                reward += reward_for(event);
                self.observer.hear(event);
            }
            outcome = self.run.machine.outcome();
        }
        self.steps += 1;
        self.report = Report {
            reward,
            is_terminated: outcome != Outcome::Running,
            is_truncated: self.steps >= settings.max_steps,
            is_won: outcome == Outcome::Won,
            ticks: self.run.machine.ticks(),
            score: self.run.machine.score(),
        };
    }

    #[inline]
    pub(super) fn observe(&mut self, settings: &Settings, observation: &mut [u8]) {
        let machine = &self.run.machine;
        match machine.view() {
            _ if settings.pixels.is_some() => {
                observation.copy_from_slice(&frame::draw(machine, settings.pixels, false).rgb());
            }
            View::Cave(view) => observation.copy_from_slice(&cave::observe(view)),
            View::Platform(view) => {
                let landmarks = &settings.courses[self.level].landmarks;
                let numbers = self.observer.observe(view, self.report.score, landmarks);
                let pairs = observation.chunks_exact_mut(size_of::<f32>()).zip(&numbers);
                pairs.for_each(|(bytes, number)| bytes.copy_from_slice(&number.to_ne_bytes()));
            }
            _ => {}
        }
    }
}

fn reward_for(event: &Event) -> f64 {
    match event.kind {
        EventKind::Won => 1.0,
        EventKind::Died | EventKind::TimedOut => -1.0,
        EventKind::ExitOpened => 0.5,
        // Gold is worth as much as a point in a cave, where a key is worth none.
        EventKind::Collected => 0.01 * f64::from(event.tile.map_or(1, |tile| tile.points())),
        _ => 0.0,
    }
}
