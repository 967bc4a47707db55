//! Pictures of a run, made with no display.

mod animation;

use mapc::console::{Failure, Result};
use mapc_vm::Machine;

use crate::canvas::Canvas;
use crate::games::{self, Context, Frame};
use crate::run::Run;

pub(crate) use animation::animation;

/// Draws a machine as the window would, and gives the pixels as `0RGB`, row by row. It is here for
/// tests and fuzzing, and may change in any release.
pub fn draw(machine: &Machine, width: u32, height: u32) -> Vec<u32> {
    let mut game = games::start(&Machine::new(machine.program()), &Context::default());
    let mut canvas = Canvas::new(width, height);
    game.draw(&mut canvas, &Frame::still(machine));
    canvas.pixels().collect()
}

/// The run as it stands, at the game's own size, as a PNG file.
pub(crate) fn screenshot(run: &mut Run) -> Result<Vec<u8>> {
    let (width, height) = run.game.size();
    let mut canvas = Canvas::new(width, height);
    run.draw(&mut canvas, 1.0);
    let rgb: Vec<u8> = canvas.pixels().flat_map(rgb).collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
    written.map_err(|error| Failure::Input(format!("cannot make the screenshot: {error}")))?;
    Ok(bytes)
}

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}
