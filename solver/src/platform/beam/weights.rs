//! How one pass weighs progress against variety. No one weights suits all levels, so each pass draws
//! its own, with every number from half to twice the one that is given here.

use mapc_vm::platform::NinjaView;

use crate::random::{Random, mix};

/// Costs are in ticks.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Weights {
    /// Of the states in one cell of this grid, only the best is kept.
    pub(super) twins: Grid,
    /// A state pays for the better ones in its cell of this grid.
    pub(super) neighbours: Grid,
    pub(super) neighbour_cost: f32,
    /// What a state pays for each tick that a whole beam has spent at its place.
    pub(super) lingering_cost: f32,
    /// Each half of the beam is filled by one of these, the stricter first.
    pub(super) halves: [Strictness; 2],
    pub(super) odds: Odds,
    /// What a state pays for each tick since the beam first came to its cell of neighbours, and the
    /// most ticks that count. Whoever comes later can seldom do more.
    pub(super) delay_cost: f32,
    pub(super) longest_delay: f32,
    /// Makes the lots of one pass differ from those of another.
    pub(super) salt: u64,
}

/// Cells to a pixel, and to a pixel a tick.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    position: f64,
    velocity: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Strictness {
    /// For each pixel that a state has strayed.
    pub(super) gap_cost: f32,
    /// For the better states at its place, if they were a whole beam.
    pub(super) crowd_cost: f32,
}

/// How likely a change of keys is to be tried. The fewer are tried, the wider the beam can be.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    pub(super) turn: f32,
    pub(super) stop_steering: f32,
    pub(super) end_jump: f32,
    pub(super) start_jump: f32,
}

impl Weights {
    /// For finding small gains near a run. One half of the beam may stray and rush ahead. The other
    /// stays near the run and spreads along it, to be there when the first comes to grief.
    pub(in crate::platform) fn fine(random: &mut Random) -> Weights {
        let mut around = |usual| random.around(usual);
        Weights {
            twins: Grid::new(around(0.5), around(0.045)),
            neighbours: Grid::new(around(4.0), around(0.55)),
            neighbour_cost: around(1.3),
            lingering_cost: around(0.12),
            halves: [
                Strictness { gap_cost: around(1.0), crowd_cost: around(130.0) },
                Strictness { gap_cost: around(0.14), crowd_cost: around(6.0) },
            ],
            odds: Odds { turn: 1.0, stop_steering: around(0.35), end_jump: 1.0, start_jump: 1.0 },
            delay_cost: 0.0,
            longest_delay: 0.0,
            salt: random.bits(),
        }
    }

    /// For finding a way, where the guide knows little of what the ninja can do. Keys are held for
    /// longer, and the beam is pushed towards places and speeds that it has not had.
    pub(in crate::platform) fn coarse(random: &mut Random) -> Weights {
        let mut around = |usual| random.around(usual);
        Weights {
            twins: Grid::new(around(2.0), around(0.15)),
            neighbours: Grid::new(around(12.0), around(1.5)),
            neighbour_cost: around(10.0),
            lingering_cost: around(1.5),
            halves: [400.0, 60.0].map(|it| Strictness { gap_cost: 0.0, crowd_cost: around(it) }),
            odds: Odds {
                turn: around(0.25),
                stop_steering: around(0.1),
                end_jump: around(0.25),
                start_jump: around(0.6).min(1.0),
            },
            delay_cost: around(1.0),
            longest_delay: around(40.0),
            salt: random.bits(),
        }
    }
}

impl Grid {
    fn new(pixels: f32, pixels_a_tick: f32) -> Grid {
        Grid { position: f64::from(1.0 / pixels), velocity: f64::from(1.0 / pixels_a_tick) }
    }

    /// A hash of the ninja's cell, and of `rest`.
    #[inline]
    pub(super) fn cell(self, ninja: &NinjaView, rest: u64) -> u32 {
        // Adding this rounds a number, and leaves it in the low bits.
        const ROUND: f64 = (3u64 << 51) as f64;
        let (at, velocity) = (ninja.position * self.position, ninja.velocity * self.velocity);
        let bits = |part: f64| (part + ROUND).to_bits() & 0xffff;
        let cell = bits(at.x) << 48 | bits(at.y) << 32 | bits(velocity.x) << 16 | bits(velocity.y);
        mix(cell ^ rest.wrapping_mul(0x9e37_79b9_7f4a_7c15)) as u32
    }
}
