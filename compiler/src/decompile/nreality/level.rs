//! Writes a level's head and slots.

use std::collections::BTreeMap;

use mapc_media::printable;
use mapc_spec::tile::Shape;
use mapc_spec::{Kind, Program, Property, Scene, Value};

use super::wiring::Wiring;
use super::writer::Writer;
use crate::decompile::decompiled::Decompiled;
use crate::frontend::nreality::syntax::{Finder, HEADER_END, Slot, squeeze};
use crate::frontend::nreality::vocabulary::{is_moddable, number_of};
use crate::frontend::nreality::{glossary, write};

pub(crate) fn decompile(program: &Program) -> Decompiled {
    let (scene, wiring) = (program.scene(), Wiring::of(program));
    let mut writer = Writer { program, scene, wiring, out: Decompiled::default(), is_lossy: false };
    let mut entries = vec![(Slot::Tiles, tiles(scene))];
    let objects = (0..scene.entities.len()).filter_map(|index| writer.object(index));
    entries.extend(objects.map(|object| (Slot::Objects, object)));
    let images =
        [(Slot::Background, Property::Background), (Slot::Foreground, Property::Foreground)];
    for (slot, property) in images {
        let picture = scene.level_value(property).and_then(Value::picture);
        entries.extend(picture.map(|picture| (slot, writer.address(picture, slot))));
    }
    entries.extend(writer.mods());
    entries.extend(writer.areas());
    writer.out.text = writer.file(&write::data(&entries));
    if writer.is_lossy {
        writer.warn("not-expressible", "has parts that N's text cannot hold, which are left out");
    }
    writer.out
}

/// A file of one record with a demo in that record, unless it would not be read as one.
pub(crate) fn with_demo(file: &str, demo: &str) -> Option<String> {
    let demo = squeeze(demo);
    let text = format!("{}{demo}#\n", file.trim_end());
    let reads_back = Finder::new(&text).only_record()?.demo?.raw == demo;
    reads_back.then_some(text)
}

/// Joins two userlevels files under one header, without which N reads nothing.
pub(crate) fn append(text: &mut String, other: &str) {
    let records = other.strip_prefix(HEADER_END).filter(|_| !text.is_empty());
    text.push_str(records.map_or(other, |records| records.trim_start_matches('\n')));
}

impl Writer<'_> {
    fn file(&mut self, data: &str) -> String {
        // The category goes in the record's type field, where N shows it too.
        let category = self.scene.level_value(Property::Category).and_then(Value::text);
        let title = [self.program.name(), self.program.author(), category.map_or("", |text| text)];
        let file = write::file(title, data);
        let read = Finder::new(&file).only_record().map(|it| it.title.map(|it| it.raw) == title);
        if read != Some(true) || title.iter().any(|field| printable(field) != **field) {
            let fault =
                "has a name, author or category that a record cannot hold, which is changed";
            self.warn("renamed", fault);
            // Without a bar and at this length, a field cannot be taken for tiles either.
            let safe =
                |field| printable(field).replace(|c| write::is_reserved(c, Slot::Category), "_");
            let title = title.map(|field| safe(field).chars().take(200).collect::<String>());
            return write::file(title.each_ref().map(String::as_str), data);
        }
        if let Some(mark) = title.concat().chars().find(|c| "$#&+%".contains(*c)) {
            let fault =
                format!("has a `{mark}` in its name, author or category, which N itself misreads");
            self.warn("misread-name", &fault);
        }
        file
    }

    /// The object mods and the player mods. Kinds that share a number have the same values.
    fn mods(&mut self) -> Vec<(Slot, String)> {
        let (settings, mut entries) = (&self.scene.settings, BTreeMap::new());
        for (owner, property, value) in settings.iter().filter(|it| it.0.kind != Kind::Platform) {
            let inherited = |property| settings.inherited(owner, property);
            let offset = |property| inherited(property).and_then(Value::number).unwrap_or(0.0);
            let is_icon = matches!(property, Property::Icon | Property::IconX | Property::IconY);
            let entry = match inherited(Property::Icon).and_then(Value::picture) {
                Some(picture) if is_icon => {
                    let [x, y] = [Property::IconX, Property::IconY].map(offset).map(write::number);
                    Some((
                        Property::Icon,
                        [x, y, self.address(picture, Slot::ObjectMods)].join("^"),
                    ))
                }
                _ => is_moddable(owner.kind, property)
                    .then(|| (property, write::value(glossary::notation(property), value))),
            };
            match number_of(owner).zip(entry) {
                Some((number, (property, text))) => drop(entries.insert((number, property), text)),
                None => self.is_lossy = true,
            }
        }
        entries.iter().map(|(key, text)| write::mod_entry(key.0, key.1, text)).collect()
    }

    fn areas(&mut self) -> Vec<(Slot, String)> {
        let (scene, mut areas) = (self.scene, Vec::new());
        for area in scene.entities.iter().filter(|it| matches!(it.kind, Kind::Area | Kind::Gate)) {
            let other = [Property::OtherX, Property::OtherY].map(|it| scene.number(area, it));
            let corners = [[area.x, area.y], other.map(|at| at.unwrap_or(0.0))];
            let sends = self.wiring.sends(area);
            let is_whole = corners.as_flattened().iter().all(|at| at.fract() == 0.0);
            match is_whole && (area.kind == Kind::Gate || !sends.is_empty()) {
                true => areas.push((Slot::Areas, write::area(area.class(), corners, &sends))),
                false => self.is_lossy = true,
            }
        }
        areas
    }
}

fn tiles(scene: &Scene) -> String {
    let canvas = scene.rules.canvas();
    let column =
        |x| (1..canvas.height - 1).map(move |y| Shape(scene.tiles[y * canvas.width + x]).symbol());
    (1..canvas.width - 1).flat_map(column).collect()
}
