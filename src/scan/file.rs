//! From the bytes of a PNG or JPEG file to a grey picture that is the right way up.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::plane::Plane;
use super::{MAX_PICTURE_PIXELS, Refusal};

/// The largest file of a picture, in bytes.
pub const MAX_PICTURE_BYTES: usize = 100 << 20;

pub fn is_picture(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg))
}

pub fn decode(bytes: &[u8]) -> Result<Plane, Refusal> {
    if !is_picture(bytes) {
        return Err(if bytes.starts_with(b"%PDF-") { Refusal::Pdf } else { Refusal::NoPicture });
    }
    if bytes.len() > MAX_PICTURE_BYTES {
        return Err(Refusal::TooManyBytes(MAX_PICTURE_BYTES >> 20));
    }
    let damaged = |error: ImageError| Refusal::Damaged(error.to_string().trim().to_owned());
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut decoder =
        reader.map_err(ImageError::from).and_then(ImageReader::into_decoder).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PICTURE_PIXELS as u64 {
        return Err(Refusal::TooManyPixels(width as usize, height as usize));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let grey = match picture {
        DynamicImage::ImageLuma8(grey) => Plane::new(width as usize, grey.into_raw()),
        DynamicImage::ImageRgb8(rgb) => Plane::of_colours::<3>(width as usize, &rgb),
        other => Plane::of_colours::<4>(width as usize, &other.into_rgba8()),
    };
    let grey = image::GrayImage::from_raw(width, height, grey.into_pixels()).unwrap_or_default();
    let mut upright = DynamicImage::ImageLuma8(grey);
    upright.apply_orientation(orientation);
    Ok(Plane::new(upright.width() as usize, upright.into_bytes()))
}
