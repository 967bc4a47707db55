//! The guide that refines a run: a state is as far on as the tick of that run that it is most like.

use std::array::from_fn;

use mapc_vm::platform::{NinjaView, Platform};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use super::beam::{Guide, Likeness, Motion, Rating};
use super::switches::{GOLD_TICKS, Switch};
use super::trace::{Press, Trace};

/// A state is compared with this many ticks of the run, from one before its parent's.
const WINDOW: usize = 8;

/// A lead in pixels is turned into ticks by the run's speed, but at least this one, since a run that
/// stands still would give no bound; and counts for at most so many ticks.
const SLOWEST: f32 = 2.0;
const LONGEST_LEAD: f32 = 6.0;

/// Whenever a state takes gold, at most so many pieces that the run left are looked at.
const MOST_GOLD_LEFT: usize = 1000;

pub(super) struct Reference<'a> {
    /// The run's x and y, and those of its weighted velocity, each in a row so that a state is compared
    /// with four ticks at once.
    rows: [Vec<f32>; 4],
    /// For each tick, the ninja's motion, and the ticks of lead that each part of a difference gives.
    /// The last is repeated to fill a window.
    ticks: Vec<(Motion, f32x4)>,
    /// The switches that a state must press to get any further, each with the tick that it bars.
    gates: Vec<(&'a Switch, u32)>,
    gold_left: Vec<&'a Switch>,
    end: u32,
    velocity_weight: f32,
    eagerness: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// How many gates it has opened.
    gates: u32,
    /// The tick that the next one bars.
    barred: u32,
    /// The counts of gold and of switches when it was last brought up to date.
    counts: Option<(u32, u32)>,
    /// How much of that gold the run left.
    extra_gold: u32,
}

impl<'a> Reference<'a> {
    /// A state has to make all of the `presses`.
    pub(super) fn new(trace: &Trace<'a>, presses: &[Press], likeness: Likeness) -> Reference<'a> {
        let Likeness { velocity_weight, eagerness, look_ahead } = likeness;
        let (path, velocities) = (&trace.path, &trace.velocities);
        let tick = |tick: usize| {
            let (at, velocity) =
                (path[tick.min(path.len() - 1)], velocities[tick.min(path.len() - 1)]);
            let [x, y, u, v] = [at.x, at.y, velocity.x, velocity.y].map(|part| part as f32);
            let lead = f32x4::from_array([u, v, look_ahead * u, look_ahead * v])
                / (u * u + v * v).max(SLOWEST * SLOWEST);
            (Motion::from_array([x, y, u, v]), lead)
        };
        let ticks: Vec<_> = (0..path.len() + WINDOW).map(tick).collect();
        let scale = [1.0, 1.0, velocity_weight, velocity_weight];
        let row = |part: usize| {
            ticks.iter().map(|(motion, _)| motion.as_array()[part] * scale[part]).collect()
        };
        let gate = |press: &Press| (&trace.switches[press.switch], press.tick as u32);
        let gold_left = trace.gold_left().into_iter().take(MOST_GOLD_LEFT);
        Reference {
            rows: from_fn(row),
            ticks,
            gates: presses.iter().map(gate).collect(),
            gold_left: gold_left.map(|(gold, _)| &trace.switches[gold]).collect(),
            end: path.len() as u32,
            velocity_weight,
            eagerness,
        }
    }
}

impl Guide for Reference<'_> {
    type Progress = Progress;

    #[inline]
    fn follow(&self, progress: &mut Progress, platform: &Platform, _: &NinjaView) {
        let counts = Some((platform.gold(), platform.switches()));
        if counts != progress.counts {
            let ahead = self.gates[progress.gates as usize..].iter();
            let gates =
                progress.gates + ahead.take_while(|(it, _)| it.is_pressed(platform)).count() as u32;
            let barred = self.gates.get(gates as usize).map_or(self.end, |gate| gate.1);
            let extra_gold =
                self.gold_left.iter().filter(|gold| gold.is_pressed(platform)).count() as u32;
            *progress = Progress { gates, barred, counts, extra_gold };
        }
    }

    #[inline(always)]
    fn rate(&self, progress: &Progress, place: u32, motion: Motion) -> Rating {
        const STEPS: [[i32; 4]; 2] = [[0, 1, 2, 3], [4, 5, 6, 7]];
        let first = (place.saturating_sub(1) as usize).min(self.ticks.len() - WINDOW);
        let weighted =
            motion * f32x4::from_array([1.0, 1.0, self.velocity_weight, self.velocity_weight]);
        let [x, y, u, v] = weighted.to_array().map(f32x4::splat);
        let open = f32x4::splat(progress.barred as i32 as f32 - first as i32 as f32);
        // A cost is positive, and its lowest bits are replaced by its step, so the least one names its step.
        let compare = |[xs, ys, us, vs]: [f32x4; 4], steps: [i32; 4]| {
            let (dx, dy, du, dv) = (x - xs, y - ys, u - us, v - vs);
            let (gaps, steps) =
                (((dx * dx + dy * dy) + (du * du + dv * dv)).sqrt(), i32x4::from_array(steps));
            let toll = steps.round_float().simd_ge(open) & f32x4::splat(1e6);
            let costs = gaps + (WINDOW as f32 - steps.round_float()) * self.eagerness + toll;
            (
                gaps,
                cast::<_, f32x4>(cast::<_, i32x4>(costs) & i32x4::splat(-(WINDOW as i32)) | steps),
            )
        };
        let window = |from: usize| {
            from_fn(|part| {
                f32x4::from_array(self.rows[part][from..from + 4].try_into().unwrap_or_default())
            })
        };
        let (early, late) =
            (compare(window(first), STEPS[0]), compare(window(first + 4), STEPS[1]));
        let least = early.1.fast_min(late.1).to_array().map(f32::to_bits);
        let step = least[0].min(least[1]).min(least[2].min(least[3])) as usize % WINDOW;

        // How far ahead of that tick it will soon be, in ticks of the run's own speed.
        let (own, worth) = self.ticks[first + step];
        let [a, b, c, d] = ((motion - own) * worth).to_array();
        let lead = ((a + c) + (b + d)).clamp(-LONGEST_LEAD, LONGEST_LEAD);
        let place = (first + step) as u32;
        Rating {
            place,
            stage: progress.gates ^ progress.extra_gold << 16,
            ticks: (place + self.bonus(progress)) as i32 as f32 + lead,
            gap: cast::<_, [f32; WINDOW]>([early.0, late.0])[step],
        }
    }

    fn start(&self, tick: usize) -> u32 {
        tick as u32
    }

    fn bonus(&self, progress: &Progress) -> u32 {
        progress.extra_gold * GOLD_TICKS
    }
}
