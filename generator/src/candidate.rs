//! What the search asks of a game, and what it gets back.

use crate::names::Serial;
use crate::random::Random;

/// The highest [`Brief::pressure`].
pub(crate) const MOST_PRESSURE: i32 = 60;

/// All that a candidate depends on.
#[derive(Clone)]
pub(crate) struct Brief {
    /// The source of the design. The search tries one design at several pressures.
    pub(crate) random: Random,
    /// From 1 to 10. It sets what kind of level to design.
    pub(crate) difficulty: i32,
    /// The dial that the search turns, from 0 to [`MOST_PRESSURE`]. More must make the same design
    /// harder. It starts at about three times the difficulty.
    pub(crate) pressure: i32,
    /// Picks the name.
    pub(crate) serial: Serial,
    /// A number that stays the same for a level's first designs. A game picks its style by it, so that
    /// the styles which are easily tuned do not crowd out the others.
    pub(crate) style: u32,
}

/// A level that has not been tried yet.
pub(crate) struct Candidate {
    pub(crate) name: String,
    pub(crate) source: String,
}
