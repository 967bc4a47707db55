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

#[derive(Clone)]
pub(super) struct Episode {
    pub(super) run: Run,
    pub(super) report: Report,
    observer: platform::Observer,
    /// The keys of the last tick of an N level.
    keys: Keys,
    steps: u64,
    random: fastrand::Rng,
}

/// How the last step or reset left an episode.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub(super) level: usize,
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
            report: Report::default(),
            observer: platform::Observer::default(),
            keys: Keys::NONE,
            steps: 0,
            random,
        }
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub(super) fn reset(&mut self, settings: &Settings, level: Option<usize>) {
        let level =
            level.unwrap_or_else(|| self.random.u64(..settings.courses.len() as u64) as usize);
        self.run.machine.clone_from(&settings.courses[level].fresh);
        self.run.tape.truncate(0);
        self.forget();
        (self.keys, self.steps) = (Keys::NONE, 0);
        self.report = Report { level, score: self.run.machine.score(), ..Report::default() };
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
            level: self.report.level,
            reward,
            is_terminated: outcome != Outcome::Running,
            is_truncated: self.steps >= settings.max_steps,
            is_won: outcome == Outcome::Won,
            ticks: self.run.machine.ticks(),
            score: self.run.machine.score(),
        };
    }

    /// Makes the next observation start from the state alone.
    pub(super) fn forget(&mut self) {
        self.observer = platform::Observer::default();
    }

    pub(super) fn draw(&self, size: (u32, u32), pixels: &mut [u8]) {
        pixels.copy_from_slice(&frame::draw(&self.run.machine, Some(size), false).rgb());
    }

    #[inline]
    pub(super) fn observe_cave(&self, row: &mut [u8]) {
        if let View::Cave(view) = self.run.machine.view() {
            row.copy_from_slice(&cave::observe(view));
        }
    }

    /// `row` starts as zeros.
    #[inline]
    pub(super) fn observe_platform(&mut self, settings: &Settings, row: &mut [f32]) {
        if let (View::Platform(view), Some(row)) = (self.run.machine.view(), row.first_chunk_mut())
        {
            let landmarks = &settings.courses[self.report.level].landmarks;
            self.observer.observe(view, self.report.score, landmarks, row);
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
