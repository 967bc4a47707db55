//! Writes a dungeon as records that the original game reads.

use mapc_spec::dungeon::{Direction, Language, Lock, Plan, Room, tidy, tidy_name};
use mapc_spec::{Op, Program};

use super::decompiled::Decompiled;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::frontend::dungeon::syntax::chars::{closer_of, is_banned_in_names};
use crate::frontend::dungeon::syntax::{Entry, Field, Letter, Role};
use crate::frontend::dungeon::write;

/// Stands for a character that cannot be written where it is.
const STAND_IN: &str = "\u{fffd}";

/// The comment above each group of records, and their letters.
const SECTIONS: [(&str, &[Letter]); 8] = [
    ("Title, author", &[Letter::Title]),
    ("The words of the game", &[Letter::Message, Letter::Words]),
    ("Riddles: x, y, direction, key, open text, closed text, opening text", &[Letter::Riddle]),
    ("Where you start, and what is in your backpack", &[Letter::Location, Letter::Backpack]),
    ("Items: x, y, name", &[Letter::Items]),
    (
        "Doors: x, y, direction (0 north, 1 east, 2 south, 3 west), 0 open or 1 locked",
        &[Letter::Doors],
    ),
    ("Descriptions of rooms: x, y, text", &[Letter::Description]),
    ("The goal: x, y, item, text", &[Letter::Goal]),
];

pub(super) fn decompile(program: &Program) -> Decompiled {
    let plan = Plan::of(program.scene());
    let (mut entries, has_odd_handler) = entries(program, &plan);
    let changed = Vec::from_iter(entries.iter_mut().flat_map(make_writable));
    let riddles = entries.iter().filter(|entry| entry.letter == Letter::Riddle);
    let written = riddles.flat_map(|it| &it.fields).map(|it| write::field(Letter::Riddle, it));
    let unusual = Vec::from_iter(written.filter(|text| text.contains([',', '>'])));

    let mut text = String::new();
    for (comment, letters) in SECTIONS {
        let records = String::from_iter(letters.iter().flat_map(|&letter| {
            let own = Vec::from_iter(entries.iter().filter(|it| it.letter == letter).cloned());
            let groups = if letter.is_list() { vec![&own[..]] } else { own.chunks(1).collect() };
            Vec::from_iter(
                groups.into_iter().filter_map(|it| Some(write::record(letter, it)? + "\n")),
            )
        }));
        text.extend((!records.is_empty()).then(|| format!("# {comment}\n{records}\n")));
    }

    let is_below_zero = |room: Room| room.x < 0 || room.y < 0;
    let mut doors = plan.start.doors.iter().filter(|(_, lock)| **lock != Lock::Wall);
    let goes_below_zero = doors.any(|(side, _)| side.beyond().is_some_and(is_below_zero));
    let troubles = [
        (
            "not-portable",
            about(&unusual, "has a comma or a `>`, which the original game would misread"),
        ),
        (
            "not-portable",
            goes_below_zero.then(|| "the original game cannot walk to rooms below 0".into()),
        ),
        ("changed", about(&changed, "cannot stand in a dungeon file, and was changed")),
        (
            "changed",
            has_odd_handler
                .then(|| "a handler does what no record can say, and was left out".into()),
        ),
    ];
    let warnings =
        troubles.into_iter().filter_map(|(code, it)| Some(Diagnostic::warning(code, it?)));
    Decompiled { text: text + "<end>\n", warnings: warnings.collect(), ..Decompiled::default() }
}

/// All the entries, and whether some handler does what no record can ask for.
fn entries<'a>(program: &'a Program, plan: &Plan) -> (Vec<Entry<'static>>, bool) {
    let mut has_odd_handler = plan.goal.as_ref().is_some_and(|goal| goal.handler.is_none())
        || plan.riddles.values().any(|riddle| riddle.handler.is_none() && !riddle.key.is_empty());
    // What a handler says after it has done `action`.
    let mut text_of = |handler: Option<u32>, action: Op| -> &'a str {
        match handler.map(|handler| program.handler(handler)) {
            None => "",
            Some([first, Op::Return]) if *first == action => "",
            Some([first, Op::Say { text }, Op::Return]) if *first == action => text,
            Some(_) => {
                has_odd_handler = true;
                ""
            }
        }
    };
    let (start, wording) = (&plan.start, &plan.wording);
    let mut entries =
        write::start(start.room, Some(start.facing).filter(|&it| it != Direction::North));
    entries.extend(write::backpack(&start.backpack).into_iter().chain(write::items(&start.items)));
    entries.extend(start.doors.iter().map(write::door));

    let title = Entry::new(Letter::Title).with_texts([program.name(), program.author()]);
    entries.extend(Some(title).filter(|title| !title.says_nothing()));
    let language = Some(wording.language).filter(|&language| language != Language::default());
    let messages = wording.messages.iter().map(|(message, text)| [message.name(), text]);
    let messages = language.map(|it| ["language", it.code()]).into_iter().chain(messages);
    entries.extend(messages.map(|texts| Entry::new(Letter::Message).with_texts(texts)));
    for (verb, word) in &wording.words {
        entries.push(Entry::new(Letter::Words).with_texts([verb.letter().unwrap_or(""), word]));
    }
    for (&side, riddle) in &plan.riddles {
        let opening_text = text_of(riddle.handler, Op::Open { entity: riddle.entity });
        let texts = [&riddle.key, &riddle.open_text, &riddle.closed_text, opening_text];
        // An empty riddle is the only way to name a wall, and says nothing of a door.
        if texts != [""; 4] || !start.doors.contains_key(&side) {
            entries.push(Entry::new(Letter::Riddle).on(side).with_texts(texts));
        }
    }
    for (&room, text) in &plan.descriptions {
        entries.push(Entry::new(Letter::Description).at(room).with(Role::Text, text));
    }
    if let Some(goal) = &plan.goal {
        let texts = [&goal.item, text_of(goal.handler, Op::Win)];
        entries.push(Entry::new(Letter::Goal).at(goal.room).with_texts(texts));
    }
    (entries, has_odd_handler)
}

/// Changes the texts that no record can hold, as another compiler may have made, and gives those.
fn make_writable(entry: &mut Entry) -> Vec<String> {
    let is_held = !entry.letter.is_decoration()
        || write::record(entry.letter, std::slice::from_ref(entry)).is_some();
    let change = |Field { role, text, .. }: &mut Field| {
        let safe = match role {
            Role::Item if tidy(text).is_empty() => STAND_IN.into(),
            Role::Item => tidy_name(text).replace(is_banned_in_names, STAND_IN),
            _ if is_held => tidy(text),
            _ => tidy(text).replace(|c| c == '#' || closer_of(c).is_some(), STAND_IN),
        };
        let safe = safe.replace('\0', STAND_IN);
        (safe != *text).then(|| std::mem::replace(text, safe.into()).into_owned())
    };
    entry.fields.iter_mut().filter_map(change).collect()
}

fn about(texts: &[String], trouble: &str) -> Option<String> {
    let first = excerpt(texts.first()?);
    Some(match texts.len() {
        1 => format!("`{first}` {trouble}"),
        count => format!("`{first}` {trouble}; there are {count} such texts"),
    })
}
