//! The boxes of text drones.

use mapc_spec::{Entity, Property, Scene, Value};
use mapc_vm::platform::Object;

use super::budget::Budget;
use super::looks::Looks;
use super::moment::point;
use crate::canvas::{Area, Canvas, Colour, Layers, Placing};
use crate::fonts::Font;
use crate::text::Style;

/// More than the playfield can show legibly.
const LONGEST_TEXT: usize = 16_000;

/// What a letter costs to draw, counted in pixels.
const PIXELS_A_BYTE: f32 = 1500.0;

const MARGIN: f32 = 2.0;

/// By entity, and by which of its texts it shows.
#[derive(Default)]
pub(super) struct Texts(Layers<(usize, usize)>);

struct TextBox<'a> {
    text: &'a str,
    style: Style,
    /// The part of a line, and of the box, that lies left of the anchor.
    lead: f32,
    /// From the anchor.
    area: Area,
    paper: Option<Colour>,
    has_border: bool,
}

impl Texts {
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        scene: &Scene,
        objects: &[Object],
        looks: &Looks,
    ) {
        let mut budget = Budget::new();
        for (object, shown) in objects.iter().filter_map(|object| Some((object, object.text?))) {
            let entity = &scene.entities[object.entity];
            let texts = scene.value(entity, Property::Texts).map_or(&[][..], Value::texts);
            let text =
                texts.get(shown).map_or("", |text| &text[..text.floor_char_boundary(LONGEST_TEXT)]);
            if text.is_empty() || !budget.affords(text.len() as f32 * PIXELS_A_BYTE) {
                continue;
            }
            let text_box = TextBox::new(canvas, text, scene, entity);
            if !budget.affords_area(text_box.area) {
                continue;
            }
            // On a whole pixel, so that the border and the letters stay sharp.
            let offset = |property| scene.number(entity, property).unwrap_or(0.0) as f32;
            let (x, y) = point(object.position);
            let origin =
                ((x + offset(Property::XOffset)).round(), (y + offset(Property::YOffset)).round());
            let placing = Placing { origin, extent: text_box.extent(), mix: None };
            self.0.draw(canvas, (object.entity, shown), placing, |layer| {
                text_box.paint(layer);
                looks.of(object.entity).tint.apply(layer);
            });
        }
    }
}

impl<'a> TextBox<'a> {
    fn new(canvas: &Canvas, text: &'a str, scene: &Scene, entity: &Entity) -> TextBox<'a> {
        let number = |property| scene.number(entity, property);
        let flag = |property| number(property).is_some_and(|flag| flag != 0.0);
        let colour = |property| number(property).map(|rgb| Colour::rgb(rgb as u32));
        let size = number(Property::FontSize).unwrap_or(0.0).max(0.0) as f32;
        // Flash's three device fonts, for which DejaVu's stand in.
        let font = match scene.value(entity, Property::Font).and_then(Value::text).map(|it| &**it) {
            Some("_serif") => Font::Serif,
            Some("_typewriter") => Font::Typewriter,
            _ => Font::Sans,
        };
        let style = Style {
            font,
            is_bold: flag(Property::Bold),
            is_italic: flag(Property::Italic),
            is_underlined: flag(Property::Underline),
            ..Style::new(size, colour(Property::TextColor).unwrap_or(Colour::BLACK))
        };
        let lead = match number(Property::Align) {
            Some(1.0) => 0.5,
            Some(2.0) => 1.0,
            _ => 0.0,
        };
        let widest = canvas.widest(text.split('\n'), style);
        let width = widest.ceil() + 2.0 * MARGIN;
        let height = text.split('\n').count() as f32 * size + 2.0 * MARGIN;
        let area = ((-width * lead).round(), 0.0, width, height);
        let (paper, has_border) = (colour(Property::BackgroundColor), flag(Property::Border));
        TextBox { text, style, lead, area, paper, has_border }
    }

    /// The box, with room for letters that lean or reach out of it.
    fn extent(&self) -> Area {
        let ((left, top, width, height), spare) = (self.area, self.style.size / 4.0);
        (left - spare, top - spare, width + 2.0 * spare, height + 2.0 * spare)
    }

    fn paint(&self, layer: &mut Canvas) {
        let ((left, _, width, _), Style { size, colour, .. }) = (self.area, self.style);
        if let Some(paper) = self.paper {
            layer.rect(self.area, paper);
        }
        if self.has_border {
            layer.frame(self.area, 1.0, colour);
        }
        for (row, line) in self.text.split('\n').enumerate() {
            let indent = (width - 2.0 * MARGIN - layer.width_of(line, self.style)) * self.lead;
            layer.text(line, (left + MARGIN + indent, MARGIN + row as f32 * size), self.style);
        }
    }
}
