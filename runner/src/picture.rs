//! Still pictures of a run.

use mapc_vm::Machine;

use crate::canvas::Canvas;
use crate::failure::{Failure, Result};
use crate::games::{self, Context, Frame, Game};

/// Draws a machine as the window would, and gives the pixels as `0RGB`, row by row. It is here for
/// tests and fuzzing, and may change in any release.
pub fn draw(machine: &Machine, width: u32, height: u32) -> Vec<u32> {
    let mut game = games::start(&Machine::new(machine.program()), &Context::default());
    let mut canvas = Canvas::new(width, height);
    game.draw(&mut canvas, &Frame::still(machine));
    canvas.pixels().collect()
}

/// A frame at the game's own size, as a PNG file.
pub(crate) fn screenshot(game: &mut dyn Game, frame: &Frame) -> Result<Vec<u8>> {
    let (width, height) = game.size();
    let mut canvas = Canvas::new(width, height);
    game.draw(&mut canvas, frame);
    let rgb: Vec<u8> =
        canvas.pixels().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
    written.map_err(|error| Failure::Input(format!("cannot make the screenshot: {error}")))?;
    Ok(bytes)
}
