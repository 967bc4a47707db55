//! What a level's mods have changed about the way that each entity is drawn.

use mapc_spec::{Entity, Kind, Property, Scene, Value};
use rustc_hash::FxHashMap;
use tiny_skia::Transform;

use super::art;
use super::images::{Image, Images};
use crate::canvas::{Canvas, Layers, Placing, Point};

/// The look of every entity. Those that look alike share a number, and so their cached pictures.
pub(super) struct Looks {
    distinct: Vec<Look>,
    numbers: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Look {
    pub(super) kind: Kind,
    /// The factors by which the width and the height follow `r`, or `xw` and `yw`.
    growth: [f32; 2],
    /// The width and the height in pixels, where a display property gives them.
    size: [Option<f32>; 2],
    icon: Option<(Image, Point)>,
    pub(super) tint: Tint,
}

/// `_color` and `_alpha`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tint {
    /// A factor and an offset for each of red, green, blue and opacity.
    channels: [[f32; 2]; 4],
    opacity: f32,
}

impl Looks {
    pub(super) fn new(scene: &Scene, images: &mut Images) -> Looks {
        let (mut distinct, mut known) = (Vec::new(), FxHashMap::default());
        let number = |entity| {
            let look = Look::new(scene, entity, images);
            *known.entry(look.identity()).or_insert_with(|| {
                distinct.push(look);
                distinct.len() - 1
            })
        };
        let numbers = scene.entities.iter().map(number).collect();
        Looks { distinct, numbers }
    }

    pub(super) fn number(&self, entity: usize) -> usize {
        self.numbers[entity]
    }

    pub(super) fn of(&self, entity: usize) -> &Look {
        &self.distinct[self.number(entity)]
    }
}

/// The factors by which an entity is wider and higher than the plain one of its kind.
pub(super) fn growth(scene: &Scene, entity: &Entity) -> [f32; 2] {
    let given = |property| Some(scene.value(entity, property)?.number()? as f32);
    let factor = |property| Some(given(property)? / entity.kind.default(property)? as f32);
    [Property::HalfWidth, Property::HalfHeight]
        .map(|half| factor(half).or(factor(Property::Radius)).unwrap_or(1.0))
}

impl Look {
    fn new(scene: &Scene, entity: &Entity, images: &mut Images) -> Look {
        let kind = entity.kind;
        let given = |property| Some(scene.value(entity, property)?.number()? as f32);
        let growth = growth(scene, entity);

        let wanted = scene.value(entity, Property::Icon);
        let corner = (given(Property::IconX).unwrap_or(0.0), given(Property::IconY).unwrap_or(0.0));
        let icon = images.get(wanted).map(|image| (image, corner));
        // Scales that were meant for a missing icon would blow the plain drawing up.
        let size = [(Property::Width, Property::XScale), (Property::Height, Property::YScale)]
            .map(|(size, scale)| given(size).or(given(scale)))
            .map(|size| size.filter(|_| wanted.is_some() == icon.is_some()));

        let is_ghost = matches!(kind, Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost);
        let alpha = given(Property::Alpha).filter(|_| !is_ghost).unwrap_or(100.0);
        let tint = Tint::new(scene.value(entity, Property::Color), icon.is_some());
        Look { kind, growth, size, icon, tint: tint.faded(alpha / 100.0) }
    }

    fn identity(&self) -> impl std::hash::Hash + Eq + use<> {
        let bits = |pair: [f32; 2]| pair.map(f32::to_bits);
        let icon = self.icon.as_ref().map(|&(ref image, (x, y))| (image.identity(), bits([x, y])));
        let tint = (self.tint.channels.map(bits), self.tint.opacity.to_bits());
        (self.kind, bits(self.growth), self.size.map(|size| size.map(f32::to_bits)), icon, tint)
    }

    /// The look of a ninja whose radius is this just now.
    pub(super) fn with_radius(&self, radius: f64) -> Look {
        let growth = self.kind.default(Property::Radius).map_or(1.0, |plain| radius / plain);
        Look { growth: [growth as f32; 2], ..self.clone() }
    }

    /// The same look at one scale along both axes, as a body that tumbles must have.
    pub(super) fn evenly_scaled(&self, scale: f32) -> Look {
        Look { growth: [scale; 2], size: [None; 2], ..self.clone() }
    }

    /// How far from its origin the icon goes, if there is one.
    pub(super) fn icon_reach(&self) -> Option<f32> {
        let placing = self.icon.as_ref().and_then(|_| self.placing((0.0, 0.0), 0.0))?;
        let (left, top, width, height) = placing.extent;
        let furthest = |start: f32, length: f32| start.abs().max((start + length).abs());
        Some(libm::hypotf(furthest(left, width), furthest(top, height)))
    }

    /// How much of our own drawing shows, from 0 to 1. An author who hides it wants no hint of it.
    pub(super) fn presence(&self) -> f32 {
        let is_hidden = self.icon.is_some() || self.scale().contains(&0.0);
        if is_hidden { 0.0 } else { f32::from(self.tint.of([255; 4])[3]) / 255.0 }
    }

    /// The factors on the plain drawing, or on the icon, whose size counts in per cent.
    pub(super) fn scale(&self) -> [f32; 2] {
        let plain = art::plain_size(self.kind);
        let unit = if self.icon.is_some() { 100.0 } else { plain };
        [0, 1].map(|axis| self.size[axis].unwrap_or(plain * self.growth[axis]) / unit)
    }

    /// Where the picture of an entity lies, unless it has none. Our own drawing of it goes no
    /// further than `reach` from its centre.
    pub(super) fn placing(&self, origin: Point, reach: f32) -> Option<Placing> {
        let ((left, top, width, height), mix) = match &self.icon {
            Some((image, (x, y))) => (image.area(*x, *y), image.mix()),
            None => ((-reach, -reach, 2.0 * reach, 2.0 * reach), None),
        };
        let [across, down] = self.scale();
        let extent = (left * across, top * down, width * across, height * down);
        (extent.2 * extent.3 != 0.0).then_some(Placing { origin, extent, mix })
    }

    /// Draws a ninja that is played. No two of its frames are alike, so there is nothing to keep.
    pub(super) fn draw_once(
        &self,
        canvas: &mut Canvas,
        at: Point,
        plain: impl FnOnce(&mut Canvas),
    ) {
        if let Some(placing) = self.placing(at, art::reach(self.kind)) {
            Layers::default().draw(canvas, (), placing, |layer| self.paint(layer, 1.0, plain));
        }
    }

    /// Draws the icon turned about its origin, clockwise.
    pub(super) fn draw_icon_turned(&self, canvas: &mut Canvas, at: Point, degrees: f32) {
        let (Some(placing), Some(reach)) = (self.placing(at, 0.0), self.icon_reach()) else {
            return;
        };
        let placing = Placing { extent: (-reach, -reach, 2.0 * reach, 2.0 * reach), ..placing };
        Layers::default().draw(canvas, (), placing, |layer| {
            art::turned(layer, degrees, |layer| self.paint(layer, 1.0, |_| {}));
        });
    }

    /// Paints the picture on a layer: the icon, or else what `plain` draws.
    pub(super) fn paint(&self, layer: &mut Canvas, opacity: f32, plain: impl FnOnce(&mut Canvas)) {
        let [across, down] = self.scale();
        layer.transformed(Transform::from_scale(across, down), |layer| match &self.icon {
            Some((image, (x, y))) => image.draw(layer, *x, *y),
            None => plain(layer),
        });
        self.tint.faded(opacity).apply(layer);
    }
}

impl Tint {
    const NONE: Tint = Tint { channels: [[1.0, 0.0]; 4], opacity: 1.0 };

    fn new(colour: Option<&Value>, is_for_image: bool) -> Tint {
        let numbers = colour.and_then(|colour| colour.numbers().as_chunks().0.first_chunk());
        let Some(&pairs) = numbers else { return Tint::NONE };
        let mut channels =
            pairs.map(|[percent, offset]| [percent.get() as f32 / 100.0, offset.get() as f32]);
        // A drawing is opaque, and only its edges are not. An offset must not make those ragged.
        if !is_for_image {
            let [factor, offset] = channels[3];
            channels[3] = [(factor + offset / 255.0).clamp(0.0, 1.0), 0.0];
        }
        Tint { channels, opacity: 1.0 }
    }

    fn faded(self, opacity: f32) -> Tint {
        Tint { opacity: self.opacity * opacity.clamp(0.0, 1.0), ..self }
    }

    pub(super) fn apply(&self, layer: &mut Canvas) {
        if *self != Tint::NONE {
            layer.recolour(|pixel| self.of(pixel));
        }
    }

    fn of(&self, pixel: [u8; 4]) -> [u8; 4] {
        let [red, green, blue, alpha] = std::array::from_fn(|channel| {
            let [factor, offset] = self.channels[channel];
            (f32::from(pixel[channel]) * factor + offset + 0.5) as u8
        });
        [red, green, blue, (f32::from(alpha) * self.opacity + 0.5) as u8]
    }
}
