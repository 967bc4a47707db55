//! The words for records, entries and fields. Like the diagnostics, they are meant for a child.

use mapc_spec::dungeon::{Language, Lock, Room, Side, Verb};

use super::uses::{are_same, entries_of, items};
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::model::Dungeon;
use crate::frontend::dungeon::syntax::{Entry, Letter, Role, records};

pub(crate) const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// A record's letter, what it is called, how it is written, and what it does.
#[rustfmt::skip]
pub(super) const RECORDS: [(Letter, &str, &str, &str); 11] = [
    (Letter::Location, "start", "l,x,y,direction", "where you start; 0,0 and north if left out"),
    (Letter::Backpack, "backpack", "i,name,…", "what you carry at the start"),
    (Letter::Items, "items", "u,x,y,name,…", "the items that lie in rooms, three parts for each"),
    (Letter::Doors, "doors", "d,x,y,direction,lock,…", "the doors, four numbers for each; every other side is a wall"),
    (Letter::Riddle, "riddle", "r,x,y,direction,key,open text,closed text,opening text", "the key and the texts of one door"),
    (Letter::Goal, "goal", "w,x,y,item,text", "you win in this room, with this item"),
    (Letter::Description, "description", "p,x,y,text", "what you see in a room"),
    (Letter::Title, "title", "t,title,author", "what the dungeon is called, and who made it"),
    (Letter::Message, "message", "m,name,text", "changes one of the game's messages, or its language"),
    (Letter::Words, "words", "c,letter,word,…", "more words for a command"),
    (Letter::End, "end", "end", "nothing after this is read"),
];

pub(super) fn record_name(letter: Letter) -> Option<&'static str> {
    RECORDS.iter().find(|help| help.0 == letter).map(|help| help.1)
}

pub(super) fn about_record(letter: Letter) -> String {
    match RECORDS.iter().find(|help| help.0 == letter) {
        Some((.., form, meaning)) => format!("`<{form}>` {meaning}"),
        None => "an old kind of record, which is skipped".into(),
    }
}

/// What one field of an entry is for.
pub(super) fn about_field(letter: Letter, role: Role) -> String {
    let subject = match letter {
        Letter::Items => "item",
        Letter::Doors => "door",
        _ => record_name(letter).unwrap_or_default(),
    };
    let meaning = match (role, letter) {
        (Role::X, _) => "x of its room, which grows to the east",
        (Role::Y, _) => "y of its room, which grows to the north",
        (Role::Direction, Letter::Location) => {
            "the way you face: 0 north, 1 east, 2 south, 3 west; north if left out"
        }
        (Role::Direction, _) => "its side of the room: 0 north, 1 east, 2 south, 3 west",
        (Role::Lock, _) => "its lock: 0 open, 1 locked",
        (Role::Item, Letter::Backpack) => "the name of an item",
        (Role::Item, _) => "its name",
        (Role::Key, Letter::Goal) => "the item to bring; if empty, being there is enough",
        (Role::Key, _) => "the item that opens the door; if empty, the riddle only describes it",
        (Role::OpenText, _) => "what you see while the door is open; if empty, the usual message",
        (Role::ClosedText, _) => "what you see while it is closed; if empty, the usual message",
        (Role::OpeningText, _) => "what you are told as it opens; if empty, the usual message",
        (Role::Text, Letter::Goal) => "what you are told when you win; if empty, the usual message",
        (Role::Text, Letter::Description) => "what you see in the room",
        (Role::Text, Letter::Title) => "who made the dungeon",
        (Role::Text, _) => "its new text, or the code of a language",
        (Role::Title, _) => "what the dungeon is called",
        (Role::MessageName, _) => "the name of the message to change, or `language`",
        (Role::Verb, _) => "the letter of a command",
        (Role::Word, _) => "another word for that command",
        (Role::Spare, _) => "a part too many",
    };
    format!("{subject}: {meaning}")
}

/// What an entry says about this dungeon, once enough of it has been typed.
pub(super) fn about_entry(text: &str, entry: &Entry) -> Option<String> {
    let name = entry.name();
    Some(match entry.letter {
        Letter::Location => {
            let facing = COMPASS[entry.direction().unwrap_or_default() as usize];
            format!("you start in room {}, facing {facing}", entry.room()?)
        }
        Letter::Backpack | Letter::Items => {
            let name = name?;
            let place = if entry.letter == Letter::Items { Some(entry.room()?) } else { None };
            format!("`{}` {}{}", excerpt(&name), whereabouts(place), uses_of(text, &name))
        }
        Letter::Doors => about_side(text, entry.side()?, entry.lock()?),
        Letter::Riddle => {
            let doors = Dungeon::read(records(text).filter(|it| it.letter == Letter::Doors));
            about_side(text, entry.side()?, doors.lock(entry.side()?))
        }
        Letter::Goal => {
            let item = name.map(|name| format!(", with `{}`", excerpt(&name)));
            format!("you win in room {}{}", entry.room()?, item.unwrap_or_default())
        }
        Letter::Description => format!("room {}", entry.room()?),
        Letter::Message => format!("in place of \"{}\"", entry.message()?.text(Language::English)),
        Letter::Words => about_verb(entry.verb()?),
        _ => return None,
    })
}

pub(super) fn about_verb(verb: Verb) -> String {
    let word = verb.words(Language::English).next().unwrap_or_default();
    format!("the command `{word}`")
}

/// `None` is the backpack.
pub(super) fn whereabouts(room: Option<Room>) -> String {
    room.map_or("is in the backpack".into(), |room| format!("lies in room {room}"))
}

pub(super) fn side_name(side: Side) -> String {
    format!("{} side of room {}", COMPASS[side.direction as usize], side.room)
}

fn about_side(text: &str, side: Side, lock: Lock) -> String {
    let state = match (lock, side.beyond()) {
        (Lock::Open, Some(beyond)) => format!("open, leads to room {beyond}"),
        (Lock::Open, None) => "open".into(),
        (Lock::Wall, _) => "a wall".into(),
        (Lock::Locked, _) => {
            let riddles = Dungeon::of(entries_of(text, &[Letter::Riddle])).riddles;
            match riddles.get(&side).and_then(Entry::name) {
                Some(key) => format!("locked, opened by `{}`", excerpt(&key)),
                None => "locked, and no riddle gives it a key".into(),
            }
        }
    };
    format!("{}: {state}", side_name(side))
}

/// The first thing that an item is needed for, and how many more there are.
fn uses_of(text: &str, name: &str) -> String {
    let (items, wanting) = (items(text), entries_of(text, &[Letter::Riddle, Letter::Goal]));
    let mut uses = wanting.filter(|it| it.name().is_some_and(|key| are_same(&items, &key, name)));
    let Some(first) = uses.next() else { return String::new() };
    let purpose = first
        .side()
        .map_or("wins the game".into(), |side| format!("opens the {}", side_name(side)));
    match uses.count() {
        0 => format!(", and {purpose}"),
        more => format!(", {purpose}, and is needed in {more} more"),
    }
}
