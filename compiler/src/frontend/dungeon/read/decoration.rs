//! The records that only add words for the player to read: `t` and `p`.

use mapc_spec::dungeon::Room;
use mapc_spec::limits::ENTITIES;

use super::Reader;
use crate::frontend::dungeon::draft::{Description, Title};
use crate::frontend::dungeon::fields::Fields;
use crate::frontend::dungeon::grammar::number;
use crate::frontend::dungeon::scan::Record;

impl Reader<'_> {
    pub(super) fn title(&mut self, record: &Record, mut fields: Fields) {
        let (name, author) = (fields.next().unwrap_or_default().text, fields.final_text().text);
        if let Some(old) = self.draft.title.replace(Title { name, author, span: record.head() }) {
            self.report(self.slips.overridden(record, old.span));
        }
    }

    pub(super) fn description(&mut self, record: &Record, mut fields: Fields) {
        let [x, y] = [(); 2].map(|()| fields.next().unwrap_or_default());
        let text = fields.final_text().text;
        let coordinate = |text| number(text).filter(|number| number.abs() <= Room::FARTHEST);
        let (Some(room), false) = (coordinate(&x.text).zip(coordinate(&y.text)), text.is_empty())
        else {
            let hint = self.words.write_it(self.words.description_example());
            return self.report(self.slips.too_many(record, self.words.bad_description(), hint));
        };
        let (room, span) = (Room { x: room.0, y: room.1 }, record.span.start..y.span.end);
        if self.has_room(record.letter, self.draft.descriptions.len(), ENTITIES.max, &span)
            && let Some(old) = self.draft.descriptions.insert(room, Description { text, span })
        {
            self.report(self.slips.overridden(record, old.span));
        }
    }
}
