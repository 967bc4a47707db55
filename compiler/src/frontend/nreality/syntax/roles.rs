//! The leaves of the tree: every field of a level, with what it is for.

use mapc_spec::Kind;

use super::object::{Entry, Group, Object};
use super::record::{Mod, Record, Slot};
use super::text::Text;
use crate::diagnostic::Span;
use crate::frontend::nreality::glossary::{self, Term};
use crate::frontend::nreality::vocabulary::NINJA_NUMBER;

/// One field, with the blanks around it. It may be empty.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) role: Role,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Tiles,
    /// An object's code, with what the object is if the code is known.
    Code(Option<mapc_spec::Owner>),
    ModNumber,
    /// The name of a property under this mod number, with its meaning if it has one.
    ModName(u32, Option<Term>),
    /// The number of an area, which nothing reads, or of a gate.
    AreaNumber(Kind),
    Value(Subject, Term),
    Demo,
    /// A field that nothing reads.
    Ignored,
}

/// What a value is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Level,
    One(Kind),
    /// All objects of this mod number.
    Every(u32),
}

impl<'a> Record<'a> {
    /// The fields that touch `within`, in order. Only the entries there are divided.
    pub(crate) fn fields(&self, within: &Span) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        let mut add = |text, role| fields.push(Field { text, role });
        let of_level = |row| Role::Value(Subject::Level, Term::Placed(row));
        for (text, row) in self.title.into_iter().zip(&glossary::HEAD) {
            if self.head.is_some_and(|head| head.span().contains(&text.start)) {
                add(text, of_level(row));
            }
        }
        for (slot, list) in Slot::ALL.into_iter().zip(self.data.splitn(Slot::ALL.len(), '|')) {
            for text in list.split(slot.separator()).filter(|text| text.touches(within)) {
                match slot {
                    Slot::Tiles => add(text, Role::Tiles),
                    Slot::Background => add(text, of_level(&glossary::BACKGROUND)),
                    Slot::Foreground => add(text, of_level(&glossary::FOREGROUND)),
                    Slot::Category => add(text, of_level(&glossary::CATEGORY)),
                    Slot::Surplus => add(text, Role::Ignored),
                    _ if slot == Slot::Objects || slot.has_as_area(text) => {
                        object_fields(text, slot.object(text), &mut add)
                    }
                    _ => mod_fields(&Mod::parse(text, slot), &mut add),
                }
            }
        }
        self.demo.into_iter().for_each(|demo| add(demo, Role::Demo));
        fields.retain(|field| field.text.touches(within));
        fields
    }
}

fn object_fields<'a>(
    text: Text<'a>,
    object: Option<Object<'a>>,
    add: &mut impl FnMut(Text<'a>, Role),
) {
    let entry = object.map_or_else(|| Entry::parse(text), |object| object.entry);
    for group in Group::ALL {
        for (index, field) in entry.group(group).split(',').enumerate() {
            let role = match (object, group, index) {
                (Some(area), Group::Code, 0) if area.is_area() => Some(Role::AreaNumber(area.kind)),
                (_, Group::Code, 0) => Some(Role::Code(object.map(|object| object.owner()))),
                _ => object.and_then(|it| {
                    Some(Role::Value(Subject::One(it.kind), it.term(group, index)?))
                }),
            };
            add(field, role.unwrap_or(Role::Ignored));
        }
        if entry.group(group).end() == text.end() {
            break;
        }
    }
}

fn mod_fields<'a>(entry: &Mod<'a>, add: &mut impl FnMut(Text<'a>, Role)) {
    let (number, term) = (entry.mod_number(), entry.term());
    let subject = |number| match number {
        NINJA_NUMBER => Subject::One(Kind::Ninja),
        _ => Subject::Every(number),
    };
    let name = number.map(|number| Role::ModName(number, term));
    let value = number.zip(term).map(|(number, term)| Role::Value(subject(number), term));
    let fields = [(entry.name, name), (entry.value, value)];
    let fields = entry.number.map(|text| (text, Some(Role::ModNumber))).into_iter().chain(fields);
    for (text, role) in fields.take(entry.text.matches(',').count() + 1) {
        add(text, role.unwrap_or(Role::Ignored));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::finder::parts::Finder;

    const PIECE: &str =
        "0{713}\\|5\\^1,2|\\$a#b##0{713}\\||&userdata=|&lt;|[-|!^,;:.#$ \n0-9a>\\\\]{1,9}|.";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_tree_prints_back_to_its_text(pieces in prop::collection::vec(PIECE, 0..20)) {
            let (text, mut printed) = (pieces.concat(), String::new());
            for part in Finder::new(&text).parts() {
                prop_assert_eq!(part.text.start, printed.len());
                printed += &part.text;
                let Some(record) = part.into_record() else { continue };
                // Between two fields of the data stands one separator, and nothing else.
                let (data, mut next) = (record.data, record.data.start);
                for field in record.fields(&data.span()).iter().map(|field| field.text) {
                    prop_assert_eq!(field, record.reading.at(next..field.end()));
                    next = field.end() + 1;
                    let rest = data.at(field.end()..data.end());
                    prop_assert!(rest.is_empty() || rest.starts_with(['|', '!', '^', ',', ';']));
                }
                prop_assert_eq!(next, data.end() + 1);
            }
            prop_assert_eq!(printed, text);
        }
    }
}
