//! From a dungeon to the IR. Files that mean the same dungeon give the same entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapc_spec::dungeon::{Language, Lock, Room, Side, Wording};
use mapc_spec::{Event, Kind, Op, Property, Rules, Value};

use super::model::Dungeon;
use super::syntax::{Entry, Role};
use crate::diagnostic::Span;
use crate::ir::{Entity, Level, Trigger};

/// `span` is where the dungeon starts in its text.
pub(super) fn lower(dungeon: &Dungeon, span: Span) -> Level {
    let mut level = Level::new(Rules::Dungeon, span);
    [level.name, level.author] = dungeon.credits().map(str::to_owned);
    set_wording(&mut level, &dungeon.wording);

    let (start, facing) = (dungeon.start_room(), dungeon.facing());
    if (start, facing) != Default::default() {
        spawn(&mut level, Kind::Player, start).set(Property::Direction, f64::from(facing as u8));
    }
    for name in &dungeon.backpack {
        let item = spawn(&mut level, Kind::Item, start);
        item.set(Property::Carried, 1.0);
        item.set(Property::Name, Value::Text(name.clone()));
    }
    for item in &dungeon.items {
        spawn(&mut level, Kind::Item, item.room)
            .set(Property::Name, Value::Text(item.name.clone()));
    }

    // Both are spawned in the order of their coordinates, so most steps are one room to the north.
    let mut exits: BTreeMap<Room, u8> =
        dungeon.descriptions.keys().map(|&room| (room, 0)).collect();
    let mut sides: BTreeMap<Side, Lock> =
        dungeon.riddles.keys().map(|&side| (side, Lock::Wall)).collect();
    for (&side, door) in &dungeon.doors {
        if door.lock == Lock::Open && dungeon.riddles.get(&side).is_none_or(Entry::says_nothing) {
            sides.remove(&side);
            *exits.entry(side.room).or_default() |= 1 << side.direction as u8;
        } else {
            sides.insert(side, door.lock);
        }
    }
    for (room, exits) in exits {
        let entity = spawn(&mut level, Kind::Room, room);
        entity.set(Property::Exits, f64::from(exits));
        if let Some(description) = dungeon.descriptions.get(&room) {
            set_text(entity, Property::Description, description.get(Role::Text));
        }
    }
    for (side, lock) in sides {
        spawn_side(&mut level, side, lock, dungeon.riddles.get(&side));
    }

    if let Some(goal) = &dungeon.goal
        && let Some(room) = goal.room()
    {
        set_text(
            spawn(&mut level, Kind::Goal, room),
            Property::Name,
            &goal.name().unwrap_or_default(),
        );
        bind(&mut level, Op::Win, goal.get(Role::Text));
    }
    level
}

fn spawn(level: &mut Level, kind: Kind, room: Room) -> &mut Entity {
    let index = level.entities.len();
    level.entities.push(Entity::new(kind, room.x.into(), room.y.into(), level.span.clone()));
    &mut level.entities[index]
}

fn spawn_side(level: &mut Level, side: Side, lock: Lock, riddle: Option<&Entry>) {
    let number = level.entities.len() as u32;
    let entity = spawn(level, Kind::Side, side.room);
    entity.set(Property::Direction, f64::from(side.direction as u8));
    entity.set(Property::Lock, f64::from(lock as u8));
    let Some(riddle) = riddle else { return };
    let (key, opening_text) = (riddle.name().unwrap_or_default(), riddle.get(Role::OpeningText));
    set_text(entity, Property::Key, &key);
    set_text(entity, Property::OpenText, riddle.get(Role::OpenText));
    set_text(entity, Property::ClosedText, riddle.get(Role::ClosedText));
    if !key.is_empty() || !opening_text.is_empty() {
        bind(level, Op::Open { entity: number }, opening_text);
    }
}

fn set_text(entity: &mut Entity, property: Property, text: &str) {
    if !text.is_empty() {
        entity.set(property, text);
    }
}

/// Gives the last entity a handler that does `action` and says `text`, if there is one.
fn bind(level: &mut Level, action: Op, text: &str) {
    let say = (!text.is_empty()).then(|| Op::Say { text: text.into() });
    level.triggers.push(Trigger {
        entity: level.entities.len() - 1,
        event: Event::Fire,
        effects: [action].into_iter().chain(say).collect(),
        sends: Vec::new(),
    });
}

fn set_wording(level: &mut Level, wording: &Wording) {
    if wording.language != Language::default() {
        level.set(Property::Language, wording.language.code());
    }
    let pair = |name: &str, text: &Arc<str>| [name.into(), text.clone()];
    let messages = wording.messages.iter().flat_map(|(message, text)| pair(message.name(), text));
    let words =
        wording.words.iter().flat_map(|(verb, word)| pair(verb.letter().unwrap_or(""), word));
    let lists: [(_, Arc<[_]>); 2] =
        [(Property::Messages, messages.collect()), (Property::Words, words.collect())];
    for (property, texts) in lists.into_iter().filter(|(_, texts)| !texts.is_empty()) {
        level.set(property, Value::Texts(texts));
    }
}
