//! The fields of a dungeon and of the things in it: how they read, and how they are set.

use mapc_spec::dungeon::{Direction, Language, Lock, Side, fold, tidy, tidy_name};

use super::sheet::{Row, Sheet};
use super::things::{Id, both_sides};
use crate::assist::dungeon::explain::COMPASS;
use crate::assist::dungeon::records::{Role, Values};
use crate::edit::{Choice, Field, Input, Refusal, Section};
use crate::frontend::dungeon::grammar::{Letter, is_comma};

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

fn field(id: &str, label: &str, input: Input, value: &str, help: &str) -> Field {
    Field {
        id: id.into(),
        label: label.into(),
        input,
        value: value.into(),
        default: String::new(),
        help: help.into(),
    }
}

fn choice(choices: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Input {
    let choices = choices
        .into_iter()
        .map(|(value, label)| Choice { value: value.to_string(), label: label.to_string() });
    Input::Choice { choices: choices.collect() }
}

fn value(row: Option<&Row>, role: Role) -> &str {
    row.map_or("", |row| row.get(role))
}

fn is_language(row: &Row) -> bool {
    row.letter == Letter::Message && fold(row.get(Role::MessageName)) == "language"
}

/// The names in a role, each once.
pub(super) fn names(sheet: &Sheet, role: Role) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let given = sheet.rows.iter().map(|row| row.get(role)).filter(|name| !name.is_empty());
    given.filter(|&name| seen.insert(name)).map(str::to_owned).collect()
}

pub(super) fn read(sheet: &Sheet, id: Option<Id>) -> Option<Vec<Section>> {
    let last = |letter| sheet.all(letter).next_back();
    let (title, fields) = match id {
        None => ("Dungeon".into(), level_fields(sheet)),
        Some(Id::Door(side)) => {
            return Some(both_sides(side).map(|side| side_section(sheet, side)).collect());
        }
        Some(Id::Room(room)) => {
            let text = value(
                sheet.all(Letter::Description).rfind(|row| row.room() == Some(room)),
                Role::Text,
            );
            let help = "What the player sees in this room.";
            (
                format!("Room {room}"),
                vec![field("description", "Description", Input::Lines, text, help)],
            )
        }
        Some(Id::Item(index)) => {
            let name = sheet.all(Letter::Items).nth(index)?.get(Role::Item);
            let input = Input::Suggest { values: names(sheet, Role::Key) };
            (
                "Item".into(),
                vec![field("name", "Name", input, name, "What the player types to take it.")],
            )
        }
        Some(Id::Start) => {
            let facing = last(Letter::Location).and_then(Row::direction).unwrap_or_default();
            let input = choice(COMPASS.map(|way| (way, way)));
            ("Start".into(), vec![field("facing", "Facing", input, COMPASS[facing as usize], "")])
        }
        Some(Id::Goal) => {
            let (goal, items) =
                (last(Letter::Goal)?, Input::Suggest { values: names(sheet, Role::Item) });
            let item = field(
                "item",
                "Item to bring",
                items,
                goal.get(Role::Key),
                "With none, being here is enough.",
            );
            let text = field("text", "Winning words", Input::Lines, goal.get(Role::Text), "");
            ("Goal".into(), vec![item, text])
        }
    };
    Some(vec![Section { title, is_open: true, fields }])
}

fn level_fields(sheet: &Sheet) -> Vec<Field> {
    let title = sheet.all(Letter::Title).next_back();
    let code = value(sheet.rows.iter().rfind(|row| is_language(row)), Role::Text);
    let languages =
        choice(Language::ALL.iter().map(|language| (language.code(), format!("{language:?}"))));
    let language = Language::from_code(code).unwrap_or_default().code();
    let carried =
        Vec::from_iter(sheet.all(Letter::Backpack).map(|row| row.get(Role::Item))).join(", ");
    vec![
        field("title", "Title", Input::Text, value(title, Role::Title), ""),
        field("author", "Author", Input::Text, value(title, Role::Author), ""),
        field("language", "Language", languages, language, "What the game speaks and understands."),
        field(
            "backpack",
            "Backpack",
            Input::Text,
            &carried,
            "What the player starts with, with commas between.",
        ),
    ]
}

fn side_section(sheet: &Sheet, side: Side) -> Section {
    let (way, riddle) = (COMPASS[side.direction as usize], sheet.riddle(side));
    let doors = sheet.doors();
    let lock_of = |side| doors.get(&side).copied().unwrap_or(Lock::Wall);
    let locks = choice(LOCKS.map(|(id, _, label)| (id, label)));
    let help = "A wall on one side makes a one-way door.";
    let mut fields = vec![field(
        &format!("{way} lock"),
        "This way is",
        locks,
        LOCKS[lock_of(side) as usize].0,
        help,
    )];
    fields.extend(RIDDLE_FIELDS.map(|(id, role, label, help)| {
        let input = if role == Role::Key {
            Input::Suggest { values: names(sheet, Role::Item) }
        } else {
            Input::Lines
        };
        field(&format!("{way} {id}"), label, input, value(riddle, role), help)
    }));
    // Where only the other side has a lock or a riddle, this one is folded away.
    let is_special = |side| lock_of(side) == Lock::Locked || sheet.riddle(side).is_some();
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
    let value = &tidy(value);
    match (id, field) {
        (None, "title" | "author") => {
            let role = if field == "title" { Role::Title } else { Role::Author };
            let row = sheet.last_or_add(Letter::Title, |_| true);
            row.set(role, value);
            if row.values.iter().all(String::is_empty) {
                sheet.rows.retain(|row| row.letter != Letter::Title);
            }
        }
        (None, "language") if value.is_empty() || value == Language::default().code() => {
            sheet.rows.retain(|row| !is_language(row));
        }
        (None, "language") => {
            let row = sheet.last_or_add(Letter::Message, is_language);
            row.set(Role::MessageName, "language");
            row.set(Role::Text, Language::from_code(value).ok_or_else(unknown)?.code());
        }
        (None, "backpack") => set_backpack(sheet, value)?,
        (Some(Id::Room(room)), "description") if value.is_empty() => {
            sheet.rows.retain(|row| row.letter != Letter::Description || row.room() != Some(room));
        }
        (Some(Id::Room(room)), "description") => {
            let row = sheet.last_or_add(Letter::Description, |row| row.room() == Some(room));
            row.move_to(room);
            row.set(Role::Text, value);
        }
        (Some(Id::Item(index)), "name") => {
            rename(sheet, index, &item_name(value)?).ok_or_else(unknown)?
        }
        (Some(Id::Start), "facing") => {
            let way = if value.is_empty() { Some(Direction::default()) } else { direction(value) };
            let (way, room) = (way.ok_or_else(unknown)?, sheet.start());
            if sheet.all(Letter::Location).next_back().and_then(Row::direction).unwrap_or_default()
                != way
            {
                let row = sheet.last_or_add(Letter::Location, |_| true);
                row.move_to(room);
                row.set(Role::Direction, way as u8);
            }
        }
        (Some(Id::Goal), "item" | "text") => {
            let goal = sheet.all_mut(Letter::Goal).next_back().ok_or_else(unknown)?;
            goal.set(if field == "item" { Role::Key } else { Role::Text }, value);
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
    let was = sheet.doors().get(&side).copied();
    sheet.set_lock(side, lock);
    if lock != Lock::Locked && was != Some(lock) && sheet.riddle(side).is_some() {
        sheet.set_riddle(side, Role::Key, "");
    }
}

fn item_name(typed: &str) -> Result<String, Refusal> {
    match tidy_name(typed) {
        name if name.is_empty() => Err(Refusal::new("an item needs a name")),
        name if name.contains(|c| is_comma(c) || c == '>') => {
            Err(Refusal::new("a name cannot hold a comma or `>`"))
        }
        name => Ok(name),
    }
}

/// The doors and the goal that needed the item go on needing it, unless another item has its name.
fn rename(sheet: &mut Sheet, index: usize, name: &str) -> Option<()> {
    let item = sheet.all_mut(Letter::Items).nth(index)?;
    let old = fold(&tidy_name(item.get(Role::Item)));
    item.set(Role::Item, name);
    let has_old_name = |row: &Row, role| !old.is_empty() && fold(&tidy_name(row.get(role))) == old;
    if !sheet.rows.iter().any(|row| has_old_name(row, Role::Item)) {
        let needing = sheet.rows.iter_mut().filter(|row| has_old_name(row, Role::Key));
        needing.for_each(|row| row.set(Role::Key, name));
    }
    Some(())
}

fn set_backpack(sheet: &mut Sheet, value: &str) -> Result<(), Refusal> {
    let typed = value.split(is_comma).filter(|name| !name.trim().is_empty());
    let names = typed.map(item_name).collect::<Result<Vec<_>, _>>()?;
    let mut names = names.iter();
    sheet.rows.retain_mut(|row| {
        row.letter != Letter::Backpack
            || names.next().map(|name| row.set(Role::Item, name)).is_some()
    });
    names.for_each(|name| sheet.add(Letter::Backpack).set(Role::Item, name));
    Ok(())
}
