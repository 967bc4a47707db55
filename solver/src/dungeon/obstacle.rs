//! Says what stops the player, in a dungeon that has been shown to be impossible.

use mapc_vm::dungeon::{Language, Message};

use super::maze::Maze;
use super::region::Region;
use super::walk::path;

pub(super) fn describe(maze: &Maze) -> String {
    let hope = Region::at_best(maze, 0, maze.keys_at_start());
    let Some(goal) = maze.goal else {
        return match maze.named().find(|&room| !hope.ahead[room]) {
            Some(room) => format!(
                "room {} cannot be reached: {}",
                maze.rooms[room].at,
                way_to(room, maze, &hope)
            ),
            None => "one-way doors leave no walk through every room; every order was tried".into(),
        };
    };
    if let Some(key) = goal.key.filter(|&key| !hope.held[key]) {
        let name = &maze.keys[key].name;
        return match maze
            .rooms
            .iter()
            .position(|room| room.finds.iter().any(|find| find.key == key))
        {
            Some(room) => {
                let (at, reason) = (maze.rooms[room].at, way_to(room, maze, &hope));
                format!("the goal needs \"{name}\" from room {at}, but {reason}")
            }
            None => format!("the goal needs \"{name}\", and there is no such item"),
        };
    }
    if !hope.ahead[goal.room] {
        let (at, reason) = (maze.rooms[goal.room].at, way_to(goal.room, maze, &hope));
        return format!("the goal in room {at} cannot be reached: {reason}");
    }
    "one-way doors cut the player off from the goal or from an item on the way; every order was tried".into()
}

/// What bars the way to a room that is out of reach.
fn way_to(target: usize, maze: &Maze, hope: &Region) -> String {
    let doors = path(maze, 0, |_| true, |room| room == target).unwrap_or_default();
    // The last door out of reach, since an earlier one may have a way round it.
    let barrier = doors.iter().rfind(|door| hope.ahead[door.from]);
    let Some((door, key)) = barrier.and_then(|door| Some((door, &maze.keys[door.key?]))) else {
        return "no doors lead there".into();
    };
    let side = Message::from(door.direction).text(Language::English);
    let trouble = match (&*key.name, key.exists) {
        ("", _) => "has no key".to_owned(),
        (name, true) => format!("its key \"{name}\" is out of reach"),
        (name, false) => format!("its key \"{name}\" does not exist"),
    };
    format!("the {side} side of room {} is locked and {trouble}", maze.rooms[door.from].at)
}
