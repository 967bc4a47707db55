//! The rooms that a saved game's player has seen.
//!
//! They are listed at the end of the block's marker line, where no reader of records meets them:
//! `#= map 0,0 0,1 1,1`. A save without the list, as the original game makes, is taken to have come
//! by the shortest way, so the list is also left out where that is what it would say.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mapc_spec::dungeon::{Direction, Room, Side};

use super::grammar::number;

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
    let coordinate = |text| number(text).filter(|number| number.abs() <= Room::FARTHEST);
    let rooms = marker.split_once(LABEL)?.1.split_whitespace().filter_map(|pair| {
        let (x, y) = pair.split_once(',')?;
        Some(Room { x: coordinate(x)?, y: coordinate(y)? })
    });
    Some(rooms.collect::<BTreeSet<_>>().into_iter().collect())
}

/// The rooms of a shortest way from `start` to `here`, sorted; or `here` alone if there is none.
pub(super) fn way(start: Room, here: Room, is_open: impl Fn(Side) -> bool) -> Vec<Room> {
    let mut came_from = BTreeMap::from([(start, None)]);
    let mut waiting = VecDeque::from([start]);
    while let Some(room) = waiting.pop_front().filter(|&room| room != here) {
        let exits = Direction::ALL.into_iter().map(|direction| room.side(direction));
        for next in exits.filter(|&side| is_open(side)).filter_map(Side::beyond) {
            came_from.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                Some(room)
            });
        }
    }
    let mut rooms: Vec<Room> =
        std::iter::successors(Some(here), |room| *came_from.get(room)?).collect();
    rooms.sort_unstable();
    rooms
}
