//! Writes a dungeon as records that the original game reads.

use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Language, Lock, Plan, Room};
use mapc_spec::{Op, Program};

use super::decompiled::Decompiled;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::dungeon::write::Writer;

pub(super) fn decompile(program: &Program) -> Decompiled {
    let plan = Plan::of(program.scene());
    let mut scribe =
        Scribe { program, plan: &plan, writer: Writer::default(), has_odd_handler: false };
    let sections = [
        ("Title, author", scribe.title().into_iter().collect()),
        ("The words of the game", scribe.wording()),
        ("Riddles: x, y, direction, key, open text, closed text, opening text", scribe.riddles()),
        ("Where you start, and what is in your backpack", scribe.player()),
        ("Items: x, y, name", vec![scribe.writer.items(&plan.start.items)]),
        (
            "Doors: x, y, direction (0 north, 1 east, 2 south, 3 west), 0 open or 1 locked",
            scribe.doors(),
        ),
        ("Descriptions of rooms: x, y, text", scribe.descriptions()),
        ("The goal: x, y, item, text", scribe.goal().into_iter().collect()),
    ];
    let mut text = String::new();
    for (title, records) in sections.iter().filter(|(_, records)| !records.is_empty()) {
        text += &format!("# {title}\n{}\n\n", records.join("\n"));
    }
    Decompiled { text: text + "<end>\n", warnings: scribe.warnings(), ..Decompiled::default() }
}

struct Scribe<'a> {
    program: &'a Program,
    plan: &'a Plan,
    writer: Writer,
    /// Some handler does what no record can ask for.
    has_odd_handler: bool,
}

impl<'a> Scribe<'a> {
    fn title(&mut self) -> Option<String> {
        let (name, author) = (self.program.name(), self.program.author());
        let author = Some(author).filter(|author| !author.is_empty());
        (!name.is_empty() || author.is_some()).then(|| self.writer.other('t', &[name], author))
    }

    fn descriptions(&mut self) -> Vec<String> {
        let record = |(room, text): (&Room, &Arc<str>)| {
            self.writer.other('p', &[&room.x.to_string(), &room.y.to_string()], Some(text))
        };
        self.plan.descriptions.iter().map(record).collect()
    }

    fn wording(&mut self) -> Vec<String> {
        let wording = &self.plan.wording;
        let mut records = Vec::new();
        if wording.language != Language::default() {
            records.push(self.writer.other('m', &["language"], Some(wording.language.code())));
        }
        for (message, text) in &wording.messages {
            records.push(self.writer.other('m', &[message.name()], Some(text)));
        }
        for (verb, word) in &wording.words {
            records.push(self.writer.other('c', &[verb.letter().unwrap_or(""), word], None));
        }
        records
    }

    fn riddles(&mut self) -> Vec<String> {
        let mut records = Vec::new();
        for (&side, riddle) in &self.plan.riddles {
            let opening_text = self.text_of(riddle.handler, Op::Open { entity: riddle.entity });
            self.has_odd_handler |= riddle.handler.is_none() && !riddle.key.is_empty();
            let texts = [&riddle.key, &riddle.open_text, &riddle.closed_text, opening_text];
            // An empty riddle is the only way to name a wall, and says nothing of a door.
            if texts != [""; 4] || !self.plan.start.doors.contains_key(&side) {
                records.push(self.writer.riddle(side, texts));
            }
        }
        records
    }

    fn player(&mut self) -> Vec<String> {
        let start = &self.plan.start;
        let facing = Some(start.facing).filter(|&facing| facing != Direction::North);
        vec![self.writer.location(start.room, facing), self.writer.backpack(&start.backpack)]
    }

    fn doors(&self) -> Vec<String> {
        vec![self.writer.doors(self.plan.start.doors.iter().map(|(&side, &lock)| (side, lock)))]
    }

    fn goal(&mut self) -> Option<String> {
        let goal = self.plan.goal.as_ref()?;
        let text = self.text_of(goal.handler, Op::Win);
        self.has_odd_handler |= goal.handler.is_none();
        let (x, y) = (goal.room.x.to_string(), goal.room.y.to_string());
        Some(self.writer.other('w', &[&x, &y, &goal.item], Some(text)))
    }

    /// What a handler says after it has done `action`.
    fn text_of(&mut self, handler: Option<u32>, action: Op) -> &'a str {
        match handler.map(|handler| self.program.handler(handler)) {
            None => "",
            Some([first, Op::Return]) if *first == action => "",
            Some([first, Op::Say { text }, Op::Return]) if *first == action => text,
            Some(_) => {
                self.has_odd_handler = true;
                ""
            }
        }
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let about = |texts: &[String], trouble: &str| {
            let first = excerpt(texts.first()?);
            Some(match texts.len() {
                1 => format!("`{first}` {trouble}"),
                count => format!("`{first}` {trouble}; there are {count} such texts"),
            })
        };
        let is_below_zero = |room: Room| room.x < 0 || room.y < 0;
        let mut doors = self.plan.start.doors.iter().filter(|(_, lock)| **lock != Lock::Wall);
        let goes_below_zero = doors.any(|(side, _)| side.beyond().is_some_and(is_below_zero));
        let misread = [
            about(
                &self.writer.unusual,
                "has a comma or a `>`, which the original game would misread",
            ),
            goes_below_zero.then(|| "the original game cannot walk to rooms below 0".to_owned()),
        ];
        let lost = [
            about(&self.writer.changed, "cannot stand in a dungeon file, and was changed"),
            self.has_odd_handler
                .then(|| "a handler does what no record can say, and was left out".to_owned()),
        ];
        let misread = misread
            .into_iter()
            .flatten()
            .map(|message| Diagnostic::warning("not-portable", message));
        misread
            .chain(
                lost.into_iter().flatten().map(|message| Diagnostic::warning("changed", message)),
            )
            .collect()
    }
}
