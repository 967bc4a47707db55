//! Decoding the images that levels carry. The compiler embeds only what a player can decode.

use std::io::Cursor;

use image::{ImageError, ImageReader, Limits};
use mapc_spec::limits::IMAGE_SIDE;

/// What a decoder may allocate: this much, and [`BYTES_A_PIXEL`] for the size that the file declares.
const SPARE_BYTES: u64 = 8 << 20;
const BYTES_A_PIXEL: u64 = 24;

/// Why a file gives no image. The message is worded to follow the image's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is too wide or too high.
    #[error("is beyond the limit of {} {}", IMAGE_SIDE.max, IMAGE_SIDE.what)]
    TooLarge,
    /// It is of another format.
    #[error("is not a PNG, JPEG or GIF that can be read")]
    Unsupported,
    /// It breaks its format's rules.
    #[error("is damaged")]
    Damaged,
}

impl Fault {
    fn of(error: ImageError) -> Fault {
        match error {
            ImageError::Limits(_) => Fault::TooLarge,
            ImageError::Unsupported(_) => Fault::Unsupported,
            _ => Fault::Damaged,
        }
    }
}

/// The width and the height that a PNG, JPEG or GIF file declares, without decoding it.
pub fn size(file: &[u8]) -> Result<(u32, u32), Fault> {
    reader(file, SPARE_BYTES)?.into_dimensions().map_err(Fault::of)
}

/// The pixels of a file of that [`size`], row by row: red, green, blue and opacity, not
/// premultiplied. Of an animation, the first frame.
pub fn decode(file: &[u8]) -> Result<Vec<u8>, Fault> {
    let (width, height) = size(file)?;
    let allowance = SPARE_BYTES + BYTES_A_PIXEL * u64::from(width) * u64::from(height);
    Ok(reader(file, allowance)?.decode().map_err(Fault::of)?.into_rgba8().into_raw())
}

fn reader(file: &[u8], allowance: u64) -> Result<ImageReader<Cursor<&[u8]>>, Fault> {
    let mut reader =
        ImageReader::new(Cursor::new(file)).with_guessed_format().or(Err(Fault::Damaged))?;
    let (mut limits, side) = (Limits::default(), Some(IMAGE_SIDE.max as u32));
    (limits.max_image_width, limits.max_image_height) = (side, side);
    limits.max_alloc = Some(allowance);
    reader.limits(limits);
    Ok(reader)
}
