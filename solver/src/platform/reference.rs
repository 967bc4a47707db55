//! The guide that refines a run: a state is as far on as the tick of that run that it is most like.

use mapc_vm::platform::{NinjaView, Platform};

use super::beam::{Guide, Rating};
use super::switches::{GOLD_TICKS, Switch};
use super::trace::{Press, Trace};
use crate::random::Random;

/// A state is compared with this many ticks of the run, from one before its parent's.
const WINDOW: usize = 8;

/// A lead in pixels is turned into ticks by the run's speed, but at least this one, since a run that
/// stands still would give no bound; and counts for at most so many ticks.
const SLOWEST: f32 = 2.0;
const LONGEST_LEAD: f32 = 6.0;

/// Whenever a state takes gold, at most so many pieces that the run left are looked at.
const MOST_GOLD_LEFT: usize = 1000;

pub(super) struct Reference<'a> {
    /// The run's x and y, and those of its velocity, each in a row so that a window is compared at
    /// once. The last point is repeated to fill a window.
    rows: [Vec<f32>; 4],
    /// The switches that a state must press to get any further, each with the tick that it bars.
    gates: Vec<(&'a Switch, u32)>,
    gold_left: Vec<&'a Switch>,
    end: u32,
    /// The pixels that one pixel a tick of difference in velocity counts for.
    velocity_weight: f32,
    /// The pixels of difference that a later tick of the run makes up for.
    eagerness: f32,
    /// The ticks for which a difference in velocity is expected to last.
    look_ahead: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// How many gates it has opened.
    gates: u32,
    gold: u32,
    /// How much of that gold the run left.
    extra_gold: u32,
}

impl<'a> Reference<'a> {
    /// A state has to make all of the `presses`. The weights are drawn anew for each line.
    pub(super) fn new(trace: &Trace<'a>, presses: &[Press], random: &mut Random) -> Reference<'a> {
        let (path, velocities) = (&trace.path, &trace.velocities);
        let ticks = || (0..path.len() + WINDOW).map(|tick| tick.min(path.len() - 1));
        let gate = |press: &Press| (&trace.switches[press.switch], press.tick as u32);
        let gold_left = trace.gold_left().into_iter().take(MOST_GOLD_LEFT);
        Reference {
            rows: [
                ticks().map(|tick| path[tick].x as f32).collect(),
                ticks().map(|tick| path[tick].y as f32).collect(),
                ticks().map(|tick| velocities[tick].x as f32).collect(),
                ticks().map(|tick| velocities[tick].y as f32).collect(),
            ],
            gates: presses.iter().map(gate).collect(),
            gold_left: gold_left.map(|(gold, _)| &trace.switches[gold]).collect(),
            end: path.len() as u32,
            velocity_weight: random.around(10.0),
            eagerness: random.around(0.45),
            look_ahead: random.around(9.0),
        }
    }
}

impl Guide for Reference<'_> {
    type Progress = Progress;

    #[inline]
    fn follow(&self, mut progress: Progress, platform: &Platform, _: &NinjaView) -> Progress {
        let ahead = self.gates[progress.gates as usize..].iter();
        progress.gates += ahead.take_while(|(it, _)| it.is_pressed(platform)).count() as u32;
        if platform.gold() != progress.gold {
            let taken = self.gold_left.iter().filter(|gold| gold.is_pressed(platform));
            (progress.gold, progress.extra_gold) = (platform.gold(), taken.count() as u32);
        }
        progress
    }

    #[inline]
    fn rate(&self, progress: Progress, place: u32, ninja: &NinjaView) -> Rating {
        let barred = self.gates.get(progress.gates as usize).map_or(self.end, |gate| gate.1);
        let first = place.saturating_sub(1) as usize;
        let (at, velocity) = (ninja.position, ninja.velocity);
        let [x, y, u, v] = [at.x, at.y, velocity.x, velocity.y].map(|part| part as f32);
        let [xs, ys, us, vs] = self.rows.each_ref().map(|row| &row[first..first + WINDOW]);
        let weight = self.velocity_weight * self.velocity_weight;
        let open = barred.saturating_sub(first as u32) as i32;
        // This has no branch, so that it compiles to vector instructions. A cost is positive, and its
        // lowest bits are replaced by its step, so the least one names its step.
        let (mut gaps, mut costs) = ([0.0; WINDOW], [0.0f32; WINDOW]);
        for step in 0..WINDOW {
            let (dx, dy, du, dv) = (x - xs[step], y - ys[step], u - us[step], v - vs[step]);
            gaps[step] = (dx * dx + dy * dy + weight * (du * du + dv * dv)).sqrt();
            let toll = if (step as i32) < open { 0.0 } else { 1e6 };
            let cost = gaps[step] + self.eagerness * (WINDOW - step) as f32 + toll;
            costs[step] = f32::from_bits(cost.to_bits() & !(WINDOW as u32 - 1) | step as u32);
        }
        let least =
            costs.into_iter().fold(1e9, |least, cost| if cost < least { cost } else { least });
        let step = least.to_bits() as usize % WINDOW;

        // How far ahead of that tick it will soon be, in ticks of the run's own speed.
        let ahead = (x - xs[step] + self.look_ahead * (u - us[step])) * us[step]
            + (y - ys[step] + self.look_ahead * (v - vs[step])) * vs[step];
        let (u, v) = (us[step], vs[step]);
        let lead =
            (ahead / (u * u + v * v).max(SLOWEST * SLOWEST)).clamp(-LONGEST_LEAD, LONGEST_LEAD);
        let place = (first + step) as u32;
        Rating {
            place,
            stretch: progress.gates ^ progress.extra_gold << 16,
            ticks: (place + self.bonus(progress)) as f32 + lead,
            gap: gaps[step],
        }
    }

    fn start(&self, tick: usize) -> u32 {
        tick as u32
    }

    fn bonus(&self, progress: Progress) -> u32 {
        progress.extra_gold * GOLD_TICKS
    }
}
