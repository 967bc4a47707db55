//! Writes a platform level as a userlevels file of one record.

mod object;
mod wiring;

use std::collections::BTreeMap;

use mapc_spec::tile::Shape;
use mapc_spec::{Kind, Picture, Program, Property, Real, Scene, Value};

use super::decompiled::Decompiled;
use crate::Diagnostic;
use crate::diagnostic::excerpt;
use crate::frontend::nreality::images;
use crate::frontend::nreality::records::{Finder, Found, HEADER_END};
use crate::frontend::nreality::vocabulary::{NINJA_NUMBER, is_moddable, number_of};
use crate::text::printable;
use wiring::Wiring;

/// What ends a slot or a record.
const SLOT_ENDS: [char; 3] = ['|', '#', '$'];

pub(super) fn decompile(program: &Program) -> Decompiled {
    let scene = program.scene();
    let mut writer = Writer {
        program,
        scene,
        wiring: Wiring::of(program),
        out: Decompiled::default(),
        is_lossy: false,
    };
    let objects: Vec<String> =
        (0..scene.entities.len()).filter_map(|index| writer.object(index)).collect();
    let [background, foreground] = [Property::Background, Property::Foreground].map(|property| {
        let picture = scene.level_value(property).and_then(Value::picture);
        picture.map(|picture| writer.address(picture, &[])).unwrap_or_default()
    });
    let [object_mods, player_mods] = writer.mods();
    // The category goes in the record's type field, where N shows it too.
    let later = [background, foreground, String::new(), object_mods, player_mods, writer.areas()];
    let data = format!("{}|{}{}", tiles(scene), objects.join("!"), trailing('|', &later));
    writer.out.text = writer.record(&data);
    if writer.is_lossy {
        writer.warn("not-expressible", "has parts that N's text cannot hold, which are left out");
    }
    writer.out
}

/// Joins two userlevels files under one header, without which N reads nothing.
pub(super) fn append(text: &mut String, other: &str) {
    let records = other.strip_prefix(HEADER_END).filter(|_| !text.is_empty());
    text.push_str(records.map_or(other, |records| records.trim_start_matches('\n')));
}

struct Writer<'a> {
    program: &'a Program,
    scene: &'a Scene,
    wiring: Wiring,
    out: Decompiled,
    /// Whether anything was left out, as it can be of a program that no N level compiles to.
    is_lossy: bool,
}

impl Writer<'_> {
    fn record(&mut self, data: &str) -> String {
        let category = self.scene.level_value(Property::Category).and_then(Value::text);
        let fields = [self.program.name(), self.program.author(), category.map_or("", |text| text)];
        let write = |[name, author, category]: [&str; 3]| {
            format!("{HEADER_END}\n${name}#{author}#{category}#{data}#\n")
        };
        let record = write(fields);
        let is_one_line = fields.iter().all(|field| printable(field) == **field);
        if !is_one_line || !reads_back(&record, fields) {
            self.warn(
                "renamed",
                "has a name, author or category that a record cannot hold, which is changed",
            );
            // Without a bar and at this length, a field cannot be taken for tiles either.
            let safe = fields.map(|field| {
                printable(field).replace(SLOT_ENDS, "_").chars().take(200).collect::<String>()
            });
            return write(safe.each_ref().map(String::as_str));
        }
        if let Some(mark) = fields.concat().chars().find(|c| "$#&+%".contains(*c)) {
            self.warn(
                "misread-name",
                &format!("has a `{mark}` in its name, author or category, which N itself misreads"),
            );
        }
        record
    }

    /// The object mods and the player mods. Kinds that share a number have the same values.
    fn mods(&mut self) -> [String; 2] {
        let scene = self.scene;
        let mut entries = BTreeMap::new();
        for (owner, property, value) in
            scene.settings.iter().filter(|(owner, ..)| owner.kind != Kind::Platform)
        {
            let inherited = |property| scene.settings.inherited(owner, property);
            let is_icon = matches!(property, Property::Icon | Property::IconX | Property::IconY);
            let entry = match inherited(Property::Icon).and_then(Value::picture) {
                Some(picture) if is_icon => {
                    let offset = |property| {
                        Real::from(inherited(property).and_then(Value::number).unwrap_or(0.0))
                    };
                    let (x, y) = (offset(Property::IconX), offset(Property::IconY));
                    Some((Property::Icon, format!("{x}^{y}^{}", self.address(picture, &[';']))))
                }
                _ => is_moddable(owner.kind, property)
                    .then(|| (property, self.value(property, value))),
            };
            match number_of(owner).zip(entry) {
                Some((number, (property, text))) => drop(entries.insert((number, property), text)),
                None => self.is_lossy = true,
            }
        }
        let (mut object_mods, mut player_mods) = (Vec::new(), Vec::new());
        for ((number, property), text) in entries {
            match number {
                NINJA_NUMBER => player_mods.push(format!("{},{text}", property.name())),
                _ => object_mods.push(format!("{number},{},{text}", property.name())),
            }
        }
        [object_mods.join(";"), player_mods.join(";")]
    }

    fn areas(&mut self) -> String {
        let scene = self.scene;
        let mut areas = Vec::new();
        for area in
            scene.entities.iter().filter(|entity| matches!(entity.kind, Kind::Area | Kind::Gate))
        {
            let other = |property| scene.number(area, property).unwrap_or(0.0);
            let corners = [area.x, area.y, other(Property::OtherX), other(Property::OtherY)];
            let sends = self.wiring.sends(area);
            if corners.iter().any(|corner| corner.fract() != 0.0)
                || (area.kind == Kind::Area && sends.is_empty())
            {
                self.is_lossy = true;
                continue;
            }
            let [x0, y0, x1, y1] = corners;
            areas.push(format!("{}^{x0}.{y0}:{x1}.{y1}^{sends}", area.class()));
        }
        areas.join(";")
    }

    /// An address with its filter. The file that belongs beside it is noted.
    fn address(&mut self, picture: &Picture, ends: &[char]) -> String {
        let address = self.plain(&picture.address, ends);
        if let Some(file) = &picture.file {
            // Whoever made the pack chose both name and bytes: they get no hidden file, and only an image.
            let name = images::file_name(&address).filter(|name| !name.starts_with('.'));
            match name.filter(|_| mapc_media::images::size(file).is_ok()) {
                Some(name) => {
                    self.is_lossy |= self.out.images.entry(name).or_insert(file.clone()) != file
                }
                None => self.is_lossy = true,
            }
        }
        if picture.filter == 0 { address } else { format!("{address}?{}", picture.filter) }
    }

    /// Free text, without anything that would end it early.
    fn plain(&mut self, text: &str, ends: &[char]) -> String {
        let plain = printable(text).replace(|c| SLOT_ENDS.contains(&c) || ends.contains(&c), "");
        self.is_lossy |= plain != text;
        plain
    }

    fn warn(&mut self, code: &'static str, fault: &str) {
        let name = excerpt(&printable(self.program.name()));
        self.out.warnings.push(Diagnostic::warning(code, format!("the level \"{name}\" {fault}")));
    }
}

/// Whether `record` is one level with just these fields.
fn reads_back(record: &str, fields: [&str; 3]) -> bool {
    let mut levels = 0;
    let is_sound = Finder::new(record).find(|found| match found {
        Found::Level(level) => {
            ([level.name, level.author, level.category] == fields).then(|| levels += 1)
        }
        Found::Header(_) | Found::Prose(_) => Some(()),
        _ => None,
    });
    is_sound.is_some() && levels == 1
}

fn tiles(scene: &Scene) -> String {
    let canvas = scene.rules.canvas();
    let column =
        |x| (1..canvas.height - 1).map(move |y| Shape(scene.tiles[y * canvas.width + x]).symbol());
    (1..canvas.width - 1).flat_map(column).collect()
}

/// Each part after a separator, but for the empty ones at the end.
fn trailing(separator: char, parts: &[String]) -> String {
    let end = parts.iter().rposition(|part| !part.is_empty()).map_or(0, |last| last + 1);
    parts[..end].iter().map(|part| format!("{separator}{part}")).collect()
}

/// The fields of a group, but for the blank ones at the end.
fn group(fields: &[String]) -> String {
    trailing(',', fields).get(1..).unwrap_or_default().to_owned()
}
