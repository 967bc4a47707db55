//! How one pass weighs progress against variety. No one set of weights suits all levels, so each pass draws
//! its own, with every number from half to twice the one that is given here.

use mapc_vm::platform::{Keys, Mode, NinjaView};
use wide::{f32x4, i32x4};

use super::Motion;
use crate::random::{Random, mix};

/// Costs are in ticks.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Weights {
    /// Of the states in one cell of this grid, only the best is kept.
    pub(super) twins: Grid,
    /// What each pixel that a state has strayed counts for in that choice.
    pub(super) twin_gap_cost: f32,
    /// A state pays for the better ones in its cell of this grid.
    pub(super) neighbours: Grid,
    pub(super) neighbour_cost: f32,
    /// What a state pays for each tick that a whole beam has spent at its place.
    pub(super) lingering_cost: f32,
    /// Each half of the beam is filled by one of these, the stricter first.
    pub(super) halves: [Strictness; 2],
    odds: Odds,
    pub(in crate::platform) likeness: Likeness,
    /// What a state pays for each tick since the beam first came to its cell of neighbours, and the
    /// most ticks that count. Whoever comes later can seldom do more.
    pub(super) delay_cost: f32,
    pub(super) longest_delay: f32,
    /// Makes the lots of one pass differ from those of another.
    salt: u64,
}

/// How a state is compared with a run that it follows.
#[derive(Clone, Copy, Default)]
pub(in crate::platform) struct Likeness {
    /// The pixels that one pixel a tick of difference in velocity counts for.
    pub(in crate::platform) velocity_weight: f32,
    /// The pixels of difference that a later tick of the run makes up for.
    pub(in crate::platform) eagerness: f32,
    /// The ticks for which a difference in velocity is expected to last.
    pub(in crate::platform) look_ahead: f32,
}

/// Cells to a pixel, and to a pixel a tick.
#[derive(Clone, Copy)]
pub(super) struct Grid(f32x4);

#[derive(Clone, Copy)]
pub(super) struct Strictness {
    /// For each pixel that a state has strayed.
    pub(super) gap_cost: f32,
    /// For the better states at its place, if they were a whole beam.
    pub(super) crowd_cost: f32,
}

/// How likely a change of keys is to be tried. The fewer are tried, the wider the beam can be.
#[derive(Clone, Copy)]
struct Odds {
    turn: f32,
    stop_steering: f32,
    end_jump: f32,
    start_jump: f32,
}

impl Weights {
    /// For finding small gains near a run. One half of the beam may stray and rush ahead. The other
    /// stays near the run and spreads along it, to be there when the first comes to grief.
    pub(in crate::platform) fn fine(random: &mut Random) -> Weights {
        let mut around = |usual| random.around(usual);
        Weights {
            twins: Grid::new(around(0.56), around(0.045)),
            twin_gap_cost: around(0.2),
            neighbours: Grid::new(around(4.6), around(0.55)),
            neighbour_cost: around(1.3),
            lingering_cost: around(0.1),
            halves: [
                Strictness { gap_cost: around(1.0), crowd_cost: around(130.0) },
                Strictness { gap_cost: around(0.14), crowd_cost: around(6.0) },
            ],
            odds: Odds { turn: 1.0, stop_steering: around(0.35), end_jump: 1.0, start_jump: 1.0 },
            likeness: Likeness {
                velocity_weight: around(10.0),
                eagerness: around(0.5),
                look_ahead: around(9.0),
            },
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
            twin_gap_cost: 0.0,
            neighbours: Grid::new(around(12.0), around(1.5)),
            neighbour_cost: around(10.0),
            lingering_cost: around(1.5),
            halves: [
                Strictness { gap_cost: 0.0, crowd_cost: around(400.0) },
                Strictness { gap_cost: 0.0, crowd_cost: around(50.0) },
            ],
            odds: Odds {
                turn: around(0.16),
                stop_steering: around(0.07),
                end_jump: around(0.25),
                start_jump: around(0.8),
            },
            likeness: Likeness::default(),
            delay_cost: around(1.4),
            longest_delay: around(50.0),
            salt: random.bits(),
        }
    }

    /// The keys for a ninja to try, drawn by lot: a bit for each value of them.
    #[inline]
    pub(super) fn draw_keys(&self, ninja: &NinjaView, can_start_jump: bool) -> u32 {
        let Odds { turn, stop_steering, end_jump, start_jump } = self.odds;
        let lots = mix(ninja.position.x.to_bits() ^ ninja.velocity.y.to_bits() << 1 ^ self.salt);
        let (jump_odds, jump) = match ninja.mode {
            Mode::Jumping => ([end_jump, 1.0], Keys::JUMP.after(ninja.keys)),
            _ => ([1.0, if can_start_jump { start_jump } else { 0.0 }], Keys::JUMP | Keys::TRIGGER),
        };
        // A lane for each value of the two keys that steer. To go on as before is always tried.
        const AS_BEFORE: [[f32; 4]; 4] = [
            [1.0, 0.0, 0.0, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [1.0, 0.0, 0.0, 0.0],
        ];
        let way_odds = f32x4::from_array([stop_steering, turn, turn, 0.0])
            + f32x4::from_array(AS_BEFORE[usize::from(ninja.keys.bits() & 3)]);
        let way_odds = way_odds.fast_min(f32x4::ONE) * 256.0;
        let draw = |lots: u64, odds: f32| {
            let lots = i32x4::splat(lots as i32) & i32x4::from_array([0xff, 0xff00, 0xff_0000, 0]);
            let lots =
                lots.round_float() * f32x4::from_array([1.0, 1.0 / 256.0, 1.0 / 65536.0, 0.0]);
            lots.simd_lt(way_odds * odds.min(1.0)).to_bitmask()
        };
        draw(lots, jump_odds[0]) | draw(lots >> 32, jump_odds[1]) << jump.bits()
    }
}

impl Grid {
    fn new(pixels: f32, pixels_a_tick: f32) -> Grid {
        Grid(f32x4::from_array([pixels, pixels, pixels_a_tick, pixels_a_tick].map(f32::recip)))
    }

    /// A hash of the ninja's cell, and of `rest`.
    #[inline]
    pub(super) fn cell(self, motion: Motion, rest: u64) -> u32 {
        // Adding this rounds a number, and leaves it in the low bits.
        const ROUND: f32 = (3 << 22) as f32;
        let [at, velocity]: [u64; 2] = wide::bytemuck::cast(motion * self.0 + ROUND);
        let cell = (at ^ velocity << 16).wrapping_add(rest.wrapping_mul(0xbf58_476d_1ce4_e5b9));
        ((cell ^ cell >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}
