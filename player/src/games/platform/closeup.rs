//! An N level's [close-up](crate::CloseUp). It shows what can be touched and what kills, at its real
//! size, and none of the images, colours and texts that mods add.

use std::cell::RefCell;
use std::sync::LazyLock;

use mapc_spec::tile::Shape;
use mapc_spec::{Entity, Kind, Scene};
use mapc_vm::platform::{Cell, Object, Phase, Platform, Vec2};
use rustc_hash::FxHashMap;
use tiny_skia::PathBuilder;

use super::art::palette::{ALARM, BACKDROP, BEAM, FLAME, GAUSS, INK, TILE};
use super::art::{self, Pose, fixtures};
use super::{looks, objects, tiles};
use crate::canvas::Colour;
use crate::games::closeup::{CELL, Pixel, Sprite, Tile, Window, tile};

/// The close-up's pixels for one of the level's.
const SCALE: f32 = CELL as f32 / tiles::CELL;

/// A size is rounded to so many parts of the plain one, so that few sprites serve for all.
const PARTS: f32 = 8.0;

/// The sprites that are kept before the cache starts again.
const SPRITES_KEPT: usize = 2048;

/// By the tile's number.
static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    let of = |number| {
        let mut path = PathBuilder::new();
        tiles::trace(&mut path, Shape(number), (tiles::CELL / 2.0, tiles::CELL / 2.0));
        tile(tiles::CELL, |canvas| {
            canvas.clear(BACKDROP);
            canvas.fill(path.finish().as_ref(), TILE);
        })
    };
    (0..=u8::MAX).map(of).collect()
});

static BEYOND: LazyLock<Tile> = LazyLock::new(|| tile(tiles::CELL, |canvas| canvas.clear(TILE)));

thread_local! {
    static SPRITES: RefCell<Sprites> = RefCell::default();
}

/// An entity that may be drawn.
pub(in crate::games) struct Thing {
    entity: u32,
    /// Its width and height, in [`PARTS`].
    size: [u8; 2],
    /// For one that never leaves its place, that and its reach. Most things are passed over by these.
    bounds: Option<(Pixel, i16)>,
}

pub(in crate::games) fn things(scene: &Scene) -> Vec<Thing> {
    let thing = |(index, entity): (usize, &Entity)| {
        use Kind::*;
        let growth = looks::growth(scene, entity).map(f32::abs);
        let stays =
            matches!(entity.kind, Gold | Mine | LaunchPad | OneWay) && entity.route.is_none();
        let reach = art::reach(entity.kind) * growth[0].max(growth[1]) * SCALE + 1.0;
        Thing {
            entity: index as u32,
            size: growth.map(|factor| (factor * PARTS).round() as u8),
            bounds: stays.then(|| (pixel(Vec2 { x: entity.x, y: entity.y }), reach as i16)),
        }
    };
    scene.entities.iter().enumerate().map(thing).collect()
}

pub(in crate::games) fn draw(pixels: &mut [[u8; 3]], platform: &Platform, things: &[Thing]) {
    let (ninja, numbers, tiles) = (platform.ninja(), platform.tiles(), &*TILES);
    let middle = ninja.map(|ninja| ninja.position);
    let mut window = Window::new(pixels, pixel(middle.unwrap_or_default()), |column, row| {
        Cell::new(column, row).map_or(&BEYOND, |cell| &tiles[usize::from(numbers[cell.index()])])
    });
    SPRITES.with_borrow_mut(|sprites| {
        for thing in things {
            if thing.bounds.is_none_or(|(at, reach)| window.shows(at, reach.into()))
                && ninja.is_none_or(|ninja| ninja.entity != thing.entity as usize)
                && let Some(object) = platform.object(thing.entity as usize)
            {
                if let Some(place) = objects::place_of_body(&object) {
                    let look =
                        || Look::Body(object.kind, objects::pose(&object, middle), thing.size);
                    let reach =
                        art::reach(object.kind) * f32::from(thing.size[0].max(thing.size[1]));
                    if window.shows(pixel(place), (reach * (SCALE / PARTS)) as i32 + 1) {
                        sprites.draw(&mut window, look(), place);
                    }
                }
                if let Some((place, false)) = objects::switch(&object) {
                    sprites.draw(&mut window, Look::Switch(object.kind), place);
                }
                draw_weapon(&mut window, sprites, &object);
            }
        }
        if let Some(ninja) = ninja {
            sprites.draw(&mut window, Look::Disc(INK, ninja.radius as u8), ninja.position);
        }
    });
}

fn draw_weapon(window: &mut Window, sprites: &mut Sprites, object: &Object) {
    let (from, is_about_to_fire) = (object.position, object.phase == Phase::Prefire);
    match (object.kind, object.target) {
        (Kind::LaserDrone | Kind::RotatingLaser, Some(end)) => {
            window.line(
                pixel(from),
                pixel(end),
                BEAM.faded(if is_about_to_fire { 0.4 } else { 1.0 }),
            );
        }
        (Kind::ChaingunDrone, Some(end)) => window.line(pixel(from), pixel(end), FLAME),
        (Kind::Turret, Some(aim)) => {
            sprites.draw(
                window,
                Look::Crosshair(if is_about_to_fire { ALARM } else { GAUSS }),
                aim,
            );
        }
        (Kind::Launcher, Some(rocket)) => sprites.draw(window, Look::Disc(FLAME, 5), rocket),
        _ => {}
    }
    if let Some(radius) = object.ring {
        window.ring(pixel(from), radius as f32 * SCALE, ALARM);
    }
}

/// All that tells one sprite from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    /// With its size.
    Body(Kind, Pose, [u8; 2]),
    Switch(Kind),
    /// With its radius. The ninja's limbs and a rocket's fins would be too thin to see.
    Disc(Colour, u8),
    Crosshair(Colour),
}

#[derive(Default)]
struct Sprites(FxHashMap<Look, Sprite>);

impl Sprites {
    fn draw(&mut self, window: &mut Window, look: Look, place: Vec2) {
        if self.0.len() > SPRITES_KEPT {
            self.0.clear();
        }
        window.stamp(self.0.entry(look).or_insert_with(|| sprite(look)), pixel(place));
    }
}

fn sprite(look: Look) -> Sprite {
    let (plain, middle) = ([SCALE; 2], (0.0, 0.0));
    match look {
        Look::Body(kind, pose, size) => {
            let scale = size.map(|parts| f32::from(parts) * (SCALE / PARTS));
            Sprite::new(art::reach(kind), scale, |canvas| art::draw(canvas, kind, pose))
        }
        Look::Switch(kind) => {
            Sprite::new(7.0, plain, |canvas| fixtures::switch(canvas, kind, false))
        }
        Look::Disc(colour, radius) => {
            Sprite::new(radius.into(), plain, |canvas| canvas.circle(middle, radius.into(), colour))
        }
        Look::Crosshair(colour) => {
            Sprite::new(12.0, plain, |canvas| canvas.ring(middle, 9.0, 2.5, colour))
        }
    }
}

/// The nearest corner of a pixel. Mods can put things so far away that sums of their pixels would overflow.
fn pixel(Vec2 { x, y }: Vec2) -> Pixel {
    const FAR: i32 = 1 << 20;
    let along =
        |length: f64| ((length * f64::from(SCALE) + 0.5 + f64::from(FAR)) as i32).clamp(0, 2 * FAR);
    (along(x) - FAR, along(y) - FAR)
}
