//! What fills a room. A motif is a pattern that fits any size, and grows more dangerous with `heat`,
//! which goes from 1 to 10. Every part of its edge can be reached from every other.

mod bombs;
mod gems;
mod monsters;
mod rocks;

use std::ops::RangeInclusive;

use super::grid::{Area, Grid};
use crate::random::Random;
pub(super) use gems::scatter;

pub(super) struct Motif {
    /// Draws on a room of grass.
    pub(super) draw: fn(&mut Grid, i32, &mut Random),
    /// The comment on its statements.
    pub(super) about: &'static str,
    /// The least height and width of its room.
    least: (i32, i32),
    /// The heats that it suits.
    heats: RangeInclusive<i32>,
}

static MOTIFS: [Motif; 22] = [
    gems::FIGURES,
    gems::MEADOW,
    gems::MAZE,
    gems::SWITCHBACKS,
    gems::RAIN,
    rocks::ORCHARD,
    rocks::STRATA,
    rocks::HEAP,
    rocks::SILOS,
    rocks::FUNNEL,
    rocks::CHEVRONS,
    rocks::SCREE,
    rocks::VEIN,
    monsters::PLINTHS,
    monsters::RACETRACK,
    monsters::LANES,
    monsters::PENS,
    monsters::MOAT,
    monsters::BARRACKS,
    bombs::STRONGROOM,
    bombs::GALLERY,
    bombs::MINEFIELD,
];

/// A motif for a room. One that is `used` already is taken only if no other suits.
pub(super) fn choose(
    area: Area,
    heat: i32,
    used: &[&Motif],
    random: &mut Random,
) -> &'static Motif {
    let fits = |it: &&Motif| it.least.0 <= area.height && it.least.1 <= area.width;
    let mut motifs = Vec::from_iter(MOTIFS.iter().filter(fits));
    random.shuffle(&mut motifs);
    let misfit = |it: &&Motif| {
        let uses = used.iter().filter(|used| used.about == it.about).count();
        ((it.heats.start() - heat).max(heat - it.heats.end()).max(0), uses)
    };
    motifs.into_iter().min_by_key(misfit).unwrap_or(&MOTIFS[0])
}
