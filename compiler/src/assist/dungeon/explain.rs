//! The words for records, entries and fields. Like the diagnostics, they are meant for a child.

use mapc_spec::dungeon::{Language, Lock, Message, Room, Side, Verb, fold, tidy_name};

use super::Items;
use super::records::{Entry, Role, Values, entries, entries_of, records};
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::grammar::Letter;

pub(crate) const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// What a record is called, how it is written, and what it does.
pub(super) struct RecordHelp {
    pub(super) letter: Letter,
    pub(super) name: &'static str,
    pub(super) form: &'static str,
    pub(super) meaning: &'static str,
}

const fn help(
    letter: Letter,
    name: &'static str,
    form: &'static str,
    meaning: &'static str,
) -> RecordHelp {
    RecordHelp { letter, name, form, meaning }
}

#[rustfmt::skip]
pub(super) const RECORDS: [RecordHelp; 11] = [
    help(Letter::Location, "start", "l,x,y,direction", "where you start; 0,0 and north if left out"),
    help(Letter::Backpack, "backpack", "i,name,…", "what you carry at the start"),
    help(Letter::Items, "items", "u,x,y,name,…", "the items that lie in rooms, three parts for each"),
    help(Letter::Doors, "doors", "d,x,y,direction,lock,…", "the doors, four numbers for each; every other side is a wall"),
    help(Letter::Riddle, "riddle", "r,x,y,direction,key,open text,closed text,opening text", "the key and the texts of one door"),
    help(Letter::Goal, "goal", "w,x,y,item,text", "you win in this room, with this item"),
    help(Letter::Description, "description", "p,x,y,text", "what you see in a room"),
    help(Letter::Title, "title", "t,title,author", "what the dungeon is called, and who made it"),
    help(Letter::Message, "message", "m,name,text", "changes one of the game's messages, or its language"),
    help(Letter::Words, "words", "c,letter,word,…", "more words for a command"),
    help(Letter::End, "end", "end", "nothing after this is read"),
];

pub(super) fn help_for(letter: Letter) -> Option<&'static RecordHelp> {
    RECORDS.iter().find(|help| help.letter == letter)
}

pub(super) fn about_record(letter: Letter) -> String {
    match help_for(letter) {
        Some(help) => format!("`<{}>` {}", help.form, help.meaning),
        None => "an old kind of record, which is skipped".into(),
    }
}

/// What one field of an entry is for.
pub(super) fn about_field(letter: Letter, role: Role) -> String {
    let subject = match letter {
        Letter::Items => "item",
        Letter::Doors => "door",
        _ => help_for(letter).map_or("", |help| help.name),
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
        (Role::Text, _) => "its new text, or the code of a language",
        (Role::Title, _) => "what the dungeon is called",
        (Role::Author, _) => "who made the dungeon",
        (Role::MessageName, _) => "the name of the message to change, or `language`",
        (Role::Verb, _) => "the letter of a command",
        (Role::Word, _) => "another word for that command",
    };
    format!("{subject}: {meaning}")
}

/// What an entry says about this dungeon, once enough of it has been typed.
pub(super) fn about_entry(text: &str, entry: &Entry) -> Option<String> {
    let name = entry.name().map(|(name, _)| name);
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
            let side = entry.side()?;
            let doors = records(text).filter(|record| record.letter == Letter::Doors).last();
            let listed = doors.into_iter().flat_map(|record| entries(text, &record));
            let locks =
                listed.filter(|door| door.side() == Some(side)).filter_map(|door| door.lock());
            about_side(text, side, locks.min().unwrap_or(Lock::Wall))
        }
        Letter::Goal => {
            let item = name.map(|name| format!(", with `{}`", excerpt(&name)));
            format!("you win in room {}{}", entry.room()?, item.unwrap_or_default())
        }
        Letter::Description => format!("room {}", entry.room()?),
        Letter::Message => {
            let message =
                Message::from_name(&fold(&tidy_name(&entry.field(Role::MessageName)?.text)));
            format!("in place of \"{}\"", message?.text(Language::English))
        }
        Letter::Words => about_verb(Verb::from_letter(&fold(&entry.field(Role::Verb)?.text))?),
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
            let riddles = entries_of(text, |letter| letter == Letter::Riddle);
            let riddle = riddles.iter().find(|riddle| riddle.side() == Some(side));
            match riddle.and_then(Entry::name) {
                Some((key, _)) => format!("locked, opened by `{}`", excerpt(&key)),
                None => "locked, and no riddle gives it a key".into(),
            }
        }
    };
    format!("{}: {state}", side_name(side))
}

/// The first thing that an item is needed for, and how many more there are.
fn uses_of(text: &str, name: &str) -> String {
    let items = Items::of(text);
    let wanting = entries_of(text, |letter| matches!(letter, Letter::Riddle | Letter::Goal));
    let mut uses = wanting
        .iter()
        .filter(|entry| entry.name().is_some_and(|(key, _)| items.are_same(&key, name)));
    let Some(first) = uses.next() else { return String::new() };
    let purpose = first
        .side()
        .map_or("wins the game".into(), |side| format!("opens the {}", side_name(side)));
    match uses.count() {
        0 => format!(", and {purpose}"),
        more => format!(", {purpose}, and is needed in {more} more"),
    }
}
