//! The rooms that a saved game's player has seen.
//!
//! They are listed at the end of the block's marker line, where no reader of records meets them:
//! `#= map 0,0 0,1 1,1`. A save without the list, as the original game makes, is taken to have come
//! by the shortest way, so the list is also left out where that is what it would say.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Room, Side};

use super::model::shortest_way;
use super::syntax::coordinate;

const LABEL: &str = " #= map";

/// What follows the advice on the marker line, for a player who has come from `start` to `here`.
pub(super) fn write(
    seen: &[Room],
    start: Room,
    here: Room,
    is_open: impl Fn(Side) -> bool,
) -> String {
    let seen: BTreeSet<Room> = seen.iter().copied().collect();
    if seen.is_empty() || seen.iter().eq(&way(start, here, is_open)) {
        return String::new();
    }
    seen.iter().fold(LABEL.to_owned(), |line, room| line + &format!(" {room}"))
}

/// The rooms that a marker line lists, sorted. Whatever else has been typed there is skipped.
pub(super) fn read(marker: &str) -> Option<Vec<Room>> {
    let rooms = marker.split_once(LABEL)?.1.split_whitespace().filter_map(|pair| {
        let (x, y) = pair.split_once(',')?;
        Some(Room { x: coordinate(x)?, y: coordinate(y)? })
    });
    Some(rooms.collect::<BTreeSet<_>>().into_iter().collect())
}

/// The rooms of a shortest way from `start` to `here`, sorted; or `here` alone if there is none.
pub(super) fn way(start: Room, here: Room, is_open: impl Fn(Side) -> bool) -> Vec<Room> {
    let mut rooms = shortest_way(start, |room| room == here, is_open).unwrap_or(vec![here]);
    rooms.sort_unstable();
    rooms
}
