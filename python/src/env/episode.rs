//! One environment's episode: its level, its steps and its observations.

use mapc_vm::platform::Keys;
use mapc_vm::{Machine, Outcome, View};

use super::guide::{self, Guide};
use super::reward::Tally;
use super::settings::{Course, Observation, Settings};
use super::{cave, platform};
use crate::frame;
use crate::history::History;

#[derive(Clone)]
pub(super) struct Episode {
    pub(super) run: History,
    pub(super) report: Report,
    observer: platform::Observer,
    guide: Option<Guide>,
    tally: Tally,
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

/// Where an episode starts.
pub(super) enum Start {
    /// On a level that it draws.
    Drawn,
    Level(usize),
    /// In a state of that level.
    History(usize, History),
}

impl Episode {
    /// One that must be reset before its first step.
    pub(super) fn new(machine: &Machine) -> Episode {
        Episode {
            run: History::new(machine.clone()),
            report: Report::default(),
            observer: platform::Observer::default(),
            guide: None,
            tally: Tally::default(),
            keys: Keys::NONE,
            steps: 0,
            random: fastrand::Rng::with_seed(0),
        }
    }

    pub(super) fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub(super) fn reset(&mut self, settings: &Settings, courses: &[Course], start: &Start) {
        let level = match *start {
            Start::Drawn => self.random.u64(..courses.len() as u64) as usize,
            Start::Level(level) | Start::History(level, _) => level,
        };
        if let Start::History(_, run) = start {
            self.run.clone_from(run);
        } else {
            self.run.machine.clone_from(&courses[level].fresh);
            self.run.tape.truncate(0);
        }
        self.start_here(settings, courses, level);
    }

    /// Starts an episode in the state that its run is in.
    pub(super) fn start_here(&mut self, settings: &Settings, courses: &[Course], level: usize) {
        let (machine, course) = (&self.run.machine, &courses[level]);
        self.guide = settings.follows_route().then(|| guide_for(machine, course)).flatten();
        (self.keys, self.steps, self.tally) = (self.run.last_keys(), 0, Tally::default());
        self.tally.collect(machine, &course.landmarks);
        let (ticks, score) = (machine.ticks(), machine.score());
        self.report = Report { level, ticks, score, ..Report::default() };
        self.forget();
    }

    /// Holds an action for the ticks of one step, or until the level is decided.
    #[inline]
    pub(super) fn step(&mut self, settings: &Settings, courses: &[Course], action: usize) {
        for _ in 0..settings.frame_skip {
            if self.run.machine.outcome() != Outcome::Running {
                break;
            }
            self.run.tick(settings.input(action, &mut self.keys));
            self.observer.hear(self.run.machine.events());
        }
        let (machine, course) = (&self.run.machine, &courses[self.report.level]);
        let mut reward = self.tally.collect(machine, &course.landmarks);
        if let (Some(guide), View::Platform(platform)) = (&mut self.guide, machine.view()) {
            reward += settings.progress_reward * guide.follow(platform);
            if guide.is_outdated(platform) {
                self.guide = guide_for(machine, course);
            }
        }
        self.steps += 1;
        self.report = Report {
            level: self.report.level,
            reward,
            is_terminated: machine.outcome() != Outcome::Running,
            is_truncated: self.steps >= settings.max_steps,
            is_won: machine.outcome() == Outcome::Won,
            ticks: machine.ticks(),
            score: machine.score(),
        };
    }

    /// Makes the next observation start from the state alone.
    pub(super) fn forget(&mut self) {
        self.observer = platform::Observer::default();
    }

    /// Any observation but N's numbers.
    #[inline]
    pub(super) fn observe_bytes(&self, settings: &Settings, courses: &[Course], row: &mut [u8]) {
        let machine = &self.run.machine;
        match (settings.observation, machine.view()) {
            (Observation::Pixels(width, height), _) => {
                row.copy_from_slice(&frame::draw(machine, Some((width, height)), false).rgb());
            }
            (Observation::View, _) => {
                if let Some(pixels) = row.first_chunk_mut() {
                    courses[self.report.level].close_up().draw(machine, pixels);
                }
            }
            (observation, View::Cave(view)) => {
                row[..cave::LENGTH].copy_from_slice(&cave::observe(view));
                if observation == Observation::Guided {
                    row[cave::LENGTH..].copy_from_slice(&guide::observe_cave(view));
                }
            }
            _ => {}
        }
    }

    /// `row` starts as zeros.
    #[inline]
    pub(super) fn observe_floats(&mut self, courses: &[Course], row: &mut [f32]) {
        if let View::Platform(view) = self.run.machine.view()
            && let Some((compact, rest)) = row.split_first_chunk_mut()
        {
            let landmarks = &courses[self.report.level].landmarks;
            self.observer.observe(view, self.report.score, landmarks, compact);
            if let (Some(guide), Some(rest)) = (&self.guide, rest.first_chunk_mut()) {
                *rest = guide.observe();
            }
        }
    }
}

/// None for a level with no ninja.
pub(super) fn guide_for(machine: &Machine, course: &Course) -> Option<Guide> {
    let View::Platform(platform) = machine.view() else { return None };
    Some(Guide::new(course.navigator()?, platform))
}
