//! The fields of a dungeon and of the things in it: how they read, and how they are set.

use mapc_spec::dungeon::{Direction, Language, Lock, Side, tidy, tidy_name};

use super::sheet::Sheet;
use super::things::{Id, both_sides};
use crate::assist::dungeon::explain::COMPASS;
use crate::edit::change::Refusal;
use crate::edit::design::{Choice, Field, Input, Section};
use crate::frontend::dungeon::model::Dungeon;
use crate::frontend::dungeon::syntax::chars::{is_banned_in_names, is_comma};
use crate::frontend::dungeon::syntax::{Entry, Letter, Role};

/// A door's form has a section for each side. Its ids start with the side's direction: `north key`.
const RIDDLE_FIELDS: [(&str, Role, &str, &str); 4] = [
    ("key", Role::Key, "Key", "The item that unlocks it."),
    ("closed", Role::ClosedText, "While closed", "What the player sees. A riddle goes here."),
    ("opening", Role::OpeningText, "As it opens", "What the player is told when the key fits."),
    ("open", Role::OpenText, "While open", "What the player sees once the way is free."),
];

const LOCKS: [(&str, Lock, &str); 3] = [
    ("open", Lock::Open, "Open"),
    ("locked", Lock::Locked, "Locked"),
    ("wall", Lock::Wall, "Wall"),
];

fn choice(choices: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Input {
    let choices = choices
        .into_iter()
        .map(|(value, label)| Choice { value: value.to_string(), label: label.to_string() });
    Input::Choice { choices: choices.collect() }
}

fn value<'a>(entry: Option<&'a Entry>, role: Role) -> &'a str {
    entry.map_or("", |entry| entry.get(role))
}

pub(super) fn read(sheet: &Sheet, id: Option<Id>) -> Option<Vec<Section>> {
    let dungeon = &sheet.dungeon();
    let suggest = |role| Input::Suggest { values: sheet.names(role) };
    let (title, fields) = match id {
        None => ("Dungeon".into(), level_fields(dungeon)),
        Some(Id::Door(side)) => {
            return Some(both_sides(side).map(|side| side_section(sheet, dungeon, side)).collect());
        }
        Some(Id::Room(room)) => {
            let text = value(dungeon.descriptions.get(&room), Role::Text);
            let field = Field::new("description", "Description", Input::Lines, text);
            (format!("Room {room}"), vec![field.help("What the player sees in this room.")])
        }
        Some(Id::Item(index)) => {
            let name = sheet.all(Letter::Items).nth(index)?.get(Role::Item);
            let field = Field::new("name", "Name", suggest(Role::Key), name);
            ("Item".into(), vec![field.help("What the player types to take it.")])
        }
        Some(Id::Start) => {
            let (input, facing) = (choice(COMPASS.map(|way| (way, way))), dungeon.facing());
            ("Start".into(), vec![Field::new("facing", "Facing", input, COMPASS[facing as usize])])
        }
        Some(Id::Goal) => {
            let goal = dungeon.goal.as_ref()?;
            let item =
                Field::new("item", "Item to bring", suggest(Role::Item), goal.get(Role::Key));
            let text = Field::new("text", "Winning words", Input::Lines, goal.get(Role::Text));
            ("Goal".into(), vec![item.help("With none, being here is enough."), text])
        }
    };
    Some(vec![Section { title, is_open: true, fields }])
}

fn level_fields(dungeon: &Dungeon) -> Vec<Field> {
    let [title, author] = dungeon.credits();
    let languages = choice(Language::ALL.iter().map(|it| (it.code(), format!("{it:?}"))));
    vec![
        Field::new("title", "Title", Input::Text, title),
        Field::new("author", "Author", Input::Text, author),
        Field::new("language", "Language", languages, dungeon.wording.language.code())
            .help("What the game speaks and understands."),
        Field::new("backpack", "Backpack", Input::Text, &dungeon.backpack.join(", "))
            .help("What the player starts with, with commas between."),
    ]
}

fn side_section(sheet: &Sheet, dungeon: &Dungeon, side: Side) -> Section {
    let (way, riddle) = (COMPASS[side.direction as usize], dungeon.riddles.get(&side));
    let locks = choice(LOCKS.map(|(id, _, label)| (id, label)));
    let lock = Field::new(
        &format!("{way} lock"),
        "This way is",
        locks,
        LOCKS[dungeon.lock(side) as usize].0,
    );
    let mut fields = vec![lock.help("A wall on one side makes a one-way door.")];
    fields.extend(RIDDLE_FIELDS.map(|(id, role, label, help)| {
        let input = match role {
            Role::Key => Input::Suggest { values: sheet.names(Role::Item) },
            _ => Input::Lines,
        };
        Field::new(&format!("{way} {id}"), label, input, value(riddle, role)).help(help)
    }));
    // Where only the other side has a lock or a riddle, this one is folded away.
    let is_special =
        |side| dungeon.lock(side) == Lock::Locked || dungeon.riddles.contains_key(&side);
    let is_open = is_special(side) || !side.way_back().is_some_and(is_special);
    Section { title: format!("Going {way} from room {}", side.room), is_open, fields }
}

pub(super) fn set(
    sheet: &mut Sheet,
    id: Option<Id>,
    field: &str,
    value: &str,
) -> Result<(), Refusal> {
    let unknown = || Refusal::new(format!("`{field}` cannot be set to `{value}` here"));
    let (value, dungeon) = (&tidy(value), sheet.dungeon());
    // No item could ever fit a key with such a name.
    if !value.is_empty() && (field == "item" || field.ends_with(" key")) {
        item_name(value)?;
    }
    match (id, field) {
        (None, "title" | "author") => {
            let title = sheet.entry(dungeon.title.as_ref(), Entry::new(Letter::Title));
            title.set(if field == "title" { Role::Title } else { Role::Text }, value);
            if title.says_nothing() {
                sheet.remove(Letter::Title, |_| true);
            }
        }
        (None, "language") if value.is_empty() || value == Language::default().code() => {
            sheet.remove(Letter::Message, |message| message.picks_language());
        }
        (None, "language") => {
            let last = sheet.entries.iter().rfind(|entry| entry.picks_language()).cloned();
            let choice =
                sheet.entry(last.as_ref(), Entry::new(Letter::Message).with_texts(["language"]));
            choice.set(Role::Text, Language::from_code(value).ok_or_else(unknown)?.code());
        }
        (None, "backpack") => set_backpack(sheet, value)?,
        (Some(Id::Room(room)), "description") if value.is_empty() => {
            sheet.remove(Letter::Description, |entry| entry.room() == Some(room));
        }
        (Some(Id::Room(room)), "description") => {
            let new = Entry::new(Letter::Description).at(room);
            sheet.entry(dungeon.descriptions.get(&room), new).set(Role::Text, value);
        }
        (Some(Id::Item(index)), "name") => {
            rename(sheet, index, &item_name(value)?).ok_or_else(unknown)?
        }
        (Some(Id::Start), "facing") => {
            let way = if value.is_empty() {
                Direction::North
            } else {
                direction(value).ok_or_else(unknown)?
            };
            if dungeon.facing() != way {
                let start = sheet.entry(dungeon.start.as_ref(), Entry::new(Letter::Location));
                start.set_room(dungeon.start_room());
                start.set(Role::Direction, way as u8);
            }
        }
        (Some(Id::Goal), "item" | "text") => {
            let goal = dungeon.goal.ok_or_else(unknown)?;
            let role = if field == "item" { Role::Key } else { Role::Text };
            sheet.entry(Some(&goal), goal.clone()).set(role, value);
        }
        (Some(Id::Door(door)), _) => set_side(sheet, door, field, value).ok_or_else(unknown)?,
        _ => return Err(unknown()),
    }
    Ok(())
}

fn direction(name: &str) -> Option<Direction> {
    COMPASS.iter().position(|&way| way == name).map(|index| Direction::ALL[index])
}

fn set_side(sheet: &mut Sheet, door: Side, field: &str, value: &str) -> Option<()> {
    let (way, field) = field.split_once(' ')?;
    let side = both_sides(door).find(|side| Some(side.direction) == direction(way))?;
    if field == "lock" {
        let (_, lock, _) = LOCKS.into_iter().find(|(id, ..)| *id == value)?;
        set_lock(sheet, side, lock);
    } else {
        let (_, role, ..) = RIDDLE_FIELDS.into_iter().find(|(id, ..)| *id == field)?;
        if role == Role::Key && !value.is_empty() {
            sheet.set_lock(side, Lock::Locked);
        }
        sheet.set_riddle(side, role, value);
    }
    Some(())
}

/// A side that is no longer locked loses its key, but keeps the texts that the author wrote.
pub(super) fn set_lock(sheet: &mut Sheet, side: Side, lock: Lock) {
    let before = sheet.dungeon();
    sheet.set_lock(side, lock);
    let stays_open = lock == Lock::Open && before.lock(side) == lock;
    if lock != Lock::Locked && !stays_open && before.riddles.contains_key(&side) {
        sheet.set_riddle(side, Role::Key, "");
    }
}

pub(super) fn item_name(typed: &str) -> Result<String, Refusal> {
    match tidy_name(typed) {
        name if name.is_empty() => Err(Refusal::new("an item needs a name")),
        name if name.contains(is_banned_in_names) => {
            Err(Refusal::new("a name cannot hold a comma or `>`"))
        }
        name => Ok(name),
    }
}

/// The doors and the goal that needed the item go on needing it, unless another item has its name.
fn rename(sheet: &mut Sheet, index: usize, name: &str) -> Option<()> {
    let item = sheet.item(index)?;
    let old = item.keyword(Role::Item);
    item.set(Role::Item, name);
    if !old.is_empty() && !sheet.entries.iter().any(|entry| entry.keyword(Role::Item) == old) {
        let needing = sheet.entries.iter_mut().filter(|entry| entry.keyword(Role::Key) == old);
        needing.for_each(|entry| entry.set(Role::Key, name));
    }
    Some(())
}

fn set_backpack(sheet: &mut Sheet, value: &str) -> Result<(), Refusal> {
    let typed = value.split(is_comma).filter(|name| !name.trim().is_empty());
    let names = typed.map(item_name).collect::<Result<Vec<_>, _>>()?;
    let mut names = names.iter();
    sheet.entries.retain_mut(|entry| {
        entry.letter != Letter::Backpack
            || names.next().map(|name| entry.set(Role::Item, name)).is_some()
    });
    sheet.entries.extend(names.map(|name| Entry::new(Letter::Backpack).with(Role::Item, name)));
    Ok(())
}
