//! The colours. Authors chose their texts and images for a light backdrop and mid-dark tiles.
//! Red and electric blue are kept for what kills.

use crate::canvas::Colour;

pub(crate) const BACKDROP: Colour = Colour::rgb(0xd6dae3);
pub(crate) const BACKDROP_DOT: Colour = Colour::rgb(0xcbd0db);
pub(crate) const TILE: Colour = Colour::rgb(0x616c88);
pub(crate) const TILE_RIM: Colour = Colour::rgb(0x8a96b4);

pub(crate) const INK: Colour = Colour::rgb(0x161a26);
pub(crate) const IRON: Colour = Colour::rgb(0x3a4258);
pub(crate) const STEEL: Colour = Colour::rgb(0xa3adc2);
pub(crate) const PALE: Colour = Colour::rgb(0xf5f7fb);
pub(crate) const SMOKE: Colour = Colour::rgb(0x555b6b);

pub(crate) const GOLD: Colour = Colour::rgb(0xffc928);
pub(crate) const GOLD_EDGE: Colour = Colour::rgb(0xb87a00);
pub(crate) const GO: Colour = Colour::rgb(0x1fc46b);
pub(crate) const LIME: Colour = Colour::rgb(0xa6e62e);
pub(crate) const LOCK: Colour = Colour::rgb(0xd9772b);
pub(crate) const TRAP: Colour = Colour::rgb(0x8b4fd0);
pub(crate) const FIELD: Colour = Colour::rgb(0x2f9a4a);

pub(crate) const ALARM: Colour = Colour::rgb(0xf0343c);
pub(crate) const BLOOD: Colour = Colour::rgb(0x9c1224);
pub(crate) const BEAM: Colour = Colour::rgb(0xf01e78);
pub(crate) const FLAME: Colour = Colour::rgb(0xff7f1a);
pub(crate) const GAUSS: Colour = Colour::rgb(0x6a2bd9);
pub(crate) const ZAP: Colour = Colour::rgb(0x0fb4ff);
