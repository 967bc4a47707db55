//! Decoding the images that levels carry. The compiler embeds only what a player can decode.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};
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
    /// Its end is missing, as after a download that broke off.
    #[error("is cut short")]
    CutShort,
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

/// The width and the height of a PNG, JPEG or GIF file once it is upright, without decoding it.
pub fn size(file: &[u8]) -> Result<(u32, u32), Fault> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = reader(file, SPARE_BYTES)?.into_decoder().map_err(Fault::of)?;
    let (width, height) = decoder.dimensions();
    Ok(match orientation(&mut decoder) {
        Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH => (height, width),
        _ => (width, height),
    })
}

/// The pixels of a file of that [`size`], row by row: red, green, blue and opacity, not
/// premultiplied. Of an animation, the first frame.
pub fn decode(file: &[u8]) -> Result<Vec<u8>, Fault> {
    let (width, height) = size(file)?;
    let allowance = SPARE_BYTES + BYTES_A_PIXEL * u64::from(width) * u64::from(height);
    let mut decoder = reader(file, allowance)?.into_decoder().map_err(Fault::of)?;
    let orientation = orientation(&mut decoder);
    let mut image = DynamicImage::from_decoder(decoder).map_err(Fault::of)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8().into_raw())
}

/// Whether a file is worth embedding. This is stricter than [`decode`], which fills the missing part of
/// a JPEG with grey, so that packs which hold such a one still show it.
pub fn check(file: &[u8]) -> Result<(), Fault> {
    decode(file)?;
    if is_cut_jpeg(file) { Err(Fault::CutShort) } else { Ok(()) }
}

/// Steps over the segments before the picture, since a thumbnail among them has an end mark of its own.
fn is_cut_jpeg(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let Some(mut rest) = file.strip_prefix(b"\xff\xd8") else { return false };
    while let [0xff, marker @ 0xc0..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, b"\xff\xd9").is_none()
}

/// How a camera's EXIF data says that the picture is turned.
fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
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

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgb, RgbImage};

    use super::*;

    /// Twice as wide as high, and white in its left half.
    fn jpeg() -> Vec<u8> {
        let picture = RgbImage::from_fn(128, 64, |x, _| Rgb([if x < 64 { 255 } else { 0 }; 3]));
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, ImageFormat::Jpeg).unwrap();
        file.into_inner()
    }

    fn with_segment(jpeg: &[u8], exif: &[u8]) -> Vec<u8> {
        let length = (exif.len() as u16 + 2).to_be_bytes();
        [&jpeg[..2], b"\xff\xe1", &length, exif, &jpeg[2..]].concat()
    }

    #[test]
    fn a_photo_is_turned_upright() {
        let quarter_turn =
            b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let photo = with_segment(&jpeg(), quarter_turn);
        assert_eq!(size(&photo), Ok((64, 128)));
        let pixels = decode(&photo).unwrap();
        let red = |x: usize, y: usize| pixels[4 * (64 * y + x)];
        assert!(red(60, 10) > 240 && red(4, 120) < 15);
    }

    #[test]
    fn a_cut_jpeg_is_noticed_even_behind_a_thumbnail() {
        let photo = with_segment(&jpeg(), &jpeg());
        assert_eq!(check(&[&photo, &b"a trailer"[..]].concat()), Ok(()));
        assert_eq!(check(&photo[..photo.len() - 40]), Err(Fault::CutShort));
    }
}
