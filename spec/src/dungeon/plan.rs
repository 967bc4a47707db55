//! Reads a level's entities as a dungeon. Any verified level gives one: where entities contradict
//! each other, the rule is the one for repeated records in a dungeon file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Direction, Language, Lock, Message, Room, Side, Verb, Wording};
use crate::{Entity, Event, Kind, Property, Scene, Value};

/// A dungeon as its author wrote it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// How everything stands before the first command.
    pub start: State,
    /// One for each side that is locked, and for any other that has a key or a text.
    pub riddles: BTreeMap<Side, Riddle>,
    /// The text for each room that has one.
    pub descriptions: BTreeMap<Room, Arc<str>>,
    /// What wins, if anything does.
    pub goal: Option<Goal>,
    /// The author's messages and command words.
    pub wording: Wording,
}

/// Everything that play can change, which is what a saved game keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// Where the player is.
    pub room: Room,
    /// Which way the player faces.
    pub facing: Direction,
    /// What the player carries, in order.
    pub backpack: Vec<Arc<str>>,
    /// What lies on floors, in the author's order, with dropped items last.
    pub items: Vec<(Room, Arc<str>)>,
    /// The sides that are open or locked. All others are walls.
    pub doors: BTreeMap<Side, Lock>,
}

/// What opens a side, and how the side is described. An empty text is one that was not given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Riddle {
    /// The side's entity, by which `open` instructions name it.
    pub entity: u32,
    /// The name of the item that fires the handler.
    pub key: Arc<str>,
    /// What the player sees while the side is open.
    pub open_text: Arc<str>,
    /// What the player sees while it is not.
    pub closed_text: Arc<str>,
    /// Runs when the key is used on the locked side.
    pub handler: Option<u32>,
}

/// Where the player must be to win, and with what.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// The room.
    pub room: Room,
    /// The name of the item to carry there; empty if being there is enough.
    pub item: Arc<str>,
    /// Runs at the end of the first tick that meets the goal.
    pub handler: Option<u32>,
}

impl Plan {
    /// The dungeon that a scene describes.
    pub fn of(scene: &Scene) -> Plan {
        let mut plan = Plan { wording: wording(scene), ..Plan::default() };
        for (index, entity) in scene.entities.iter().enumerate() {
            plan.add(scene, index as u32, entity);
        }
        plan
    }

    /// The rooms that have a door, a riddle, an item or a description, and the one where play starts.
    pub fn rooms(&self) -> BTreeSet<Room> {
        let sides = self.start.doors.keys().chain(self.riddles.keys()).map(|side| side.room);
        let stocked = self.start.items.iter().map(|&(room, _)| room);
        sides
            .chain(stocked)
            .chain(self.descriptions.keys().copied())
            .chain([self.start.room])
            .collect()
    }

    fn add(&mut self, scene: &Scene, index: u32, entity: &Entity) {
        let number = |property| scene.number(entity, property).unwrap_or(0.0) as usize;
        let text = |property| {
            scene.value(entity, property).and_then(Value::text).cloned().unwrap_or_default()
        };
        let coordinate = |value: f64| (value as i32).clamp(-Room::FARTHEST, Room::FARTHEST);
        let room = Room { x: coordinate(entity.x), y: coordinate(entity.y) };
        let direction = Direction::North.turned(number(Property::Direction));
        let handler = entity.handler(Event::Fire);
        let start = &mut self.start;
        match entity.kind {
            Kind::Player => (start.room, start.facing) = (room, direction),
            Kind::Item if number(Property::Carried) != 0 => {
                start.backpack.push(text(Property::Name))
            }
            Kind::Item => start.items.push((room, text(Property::Name))),
            Kind::Goal => self.goal = Some(Goal { room, item: text(Property::Name), handler }),
            Kind::Room => {
                let exits = number(Property::Exits);
                let open = Direction::ALL.into_iter().filter(|&way| exits >> way as u8 & 1 == 1);
                start.doors.extend(open.map(|way| (room.side(way), Lock::Open)));
                let description = Some(text(Property::Description)).filter(|text| !text.is_empty());
                self.descriptions.extend(description.map(|text| (room, text)));
            }
            Kind::Side => {
                let side = room.side(direction);
                if let Some(&lock) = [Lock::Open, Lock::Locked].get(number(Property::Lock)) {
                    let listed = start.doors.entry(side).or_insert(lock);
                    *listed = lock.min(*listed);
                }
                self.riddles.entry(side).or_insert_with(|| Riddle {
                    entity: index,
                    key: text(Property::Key),
                    open_text: text(Property::OpenText),
                    closed_text: text(Property::ClosedText),
                    handler,
                });
            }
            _ => {}
        }
    }
}

fn wording(scene: &Scene) -> Wording {
    let pairs = |property| scene.level_value(property).map_or(&[][..], Value::texts).as_chunks().0;
    let message = |[name, text]: &[Arc<str>; 2]| Some((Message::from_name(name)?, text.clone()));
    let word = |[letter, word]: &[Arc<str>; 2]| Some((Verb::from_letter(letter)?, word.clone()));
    let code = scene.level_value(Property::Language).and_then(Value::text);
    Wording {
        language: code.and_then(|code| Language::from_code(code)).unwrap_or_default(),
        messages: pairs(Property::Messages).iter().filter_map(message).collect(),
        words: pairs(Property::Words).iter().filter_map(word).collect(),
    }
}
