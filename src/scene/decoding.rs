//! Reads a picture file as its header says to.

use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor, Seek},
    path::{Path, PathBuf},
};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage};
use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout, XyY};

use super::source;
use crate::{frame::Size, output::png::SIGNATURE};

/// Formats that people try, by a mark near their start, and what to tell them.
const UNREAD_FORMATS: [(&[u8], &str); 10] = [
    (b"8BPS", "Photoshop files are not read; export it as a PNG"),
    (b"gimp xcf", "GIMP files are not read; export it as a PNG"),
    (b"application/x-krita", "Krita files are not read; export it as a PNG"),
    (b"ftypavi", "AVIF is not read; save it as a PNG"),
    (b"ftyp", "HEIC and video are not read; save it as a PNG or a JPEG"),
    (b"JXL ", "JPEG XL is not read; save it as a PNG"),
    (b"%PDF", VECTOR),
    (b"%!PS", VECTOR),
    (b"<svg", SVG),
    (b"<?xml", SVG),
];
const VECTOR: &str = "vector files are not read; export it as a PNG, about 1500 pixels wide";
const SVG: &str = "an SVG is read only for `lava.shape`, by a name that ends in .svg; export it as a PNG";
const HEADER_BYTES: u64 = 64;
/// A TGA's descriptor byte, whose low four bits count those of alpha.
const TGA_DESCRIPTOR: usize = 17;
/// A PNG gamma this near that of sRGB is an older way to say sRGB.
const SRGB_GAMMAS: std::ops::Range<f32> = 0.45..0.46;

pub(super) struct Decoded {
    /// Upright, with the file's own numbers.
    pub(super) raw: DynamicImage,
    icc: Option<Vec<u8>>,
    /// If it is a PNG, which has further ways to say what its colors mean.
    png: Option<PathBuf>,
}

/// The contents decide the format, whatever the extension. The error says what is wrong.
pub(super) fn decode(path: &Path) -> Result<Decoded, String> {
    let header = source::read_start(path, HEADER_BYTES)?;
    let file = BufReader::new(File::open(path).map_err(|error| error.to_string())?);
    let png = header.starts_with(SIGNATURE).then(|| path.to_owned());
    Ok(Decoded { png, ..decode_from(&header, file)? })
}

/// The same for a model's texture, whose colors are sRGB whatever it says.
pub(super) fn decode_bytes(bytes: &[u8]) -> Result<DynamicImage, String> {
    Ok(decode_from(&bytes[..bytes.len().min(HEADER_BYTES as usize)], Cursor::new(bytes))?.raw)
}

fn decode_from(header: &[u8], whole: impl BufRead + Seek) -> Result<Decoded, String> {
    let known = image::guess_format(header).ok();
    // TGA has no signature, so it is the last guess. One with a palette can start as an icon with no pictures would.
    let is_likely = |format: &ImageFormat| *format != ImageFormat::Ico || header.get(4) != Some(&0);
    let format = known.filter(is_likely).filter(ImageFormat::reading_enabled).unwrap_or(ImageFormat::Tga);
    let reason = |error: image::ImageError| {
        let unread = UNREAD_FORMATS.iter().find(|(mark, _)| header.windows(mark.len()).any(|window| window == *mark));
        match (unread, known) {
            _ if matches!(format, ImageFormat::Tiff | ImageFormat::Ico) => {
                format!("it is damaged, or a kind that is not read ({}); save it as a PNG", error.to_string().trim())
            }
            _ if format != ImageFormat::Tga => error.to_string().trim().to_owned(),
            (Some((_, advice)), _) => (*advice).to_owned(),
            (_, Some(other)) if !other.reading_enabled() => format!("{other:?} is not read; save it as a PNG"),
            _ => "it is damaged, or is not a picture of a kind that can be read".into(),
        }
    };
    let mut reader = ImageReader::with_format(whole, format);
    reader.limits(Limits::no_limits());
    let mut decoder = reader.into_decoder().map_err(reason)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) > Size::MAX_SIDE {
        return Err(format!("it is {width}x{height}, and a side must be from 1 to {}", Size::MAX_SIDE));
    }
    let (orientation, icc) = (decoder.orientation().map_err(reason)?, decoder.icc_profile().ok().flatten());
    let mut raw = DynamicImage::from_decoder(decoder).map_err(reason)?;
    raw.apply_orientation(orientation);
    if format == ImageFormat::Tga && raw.has_alpha() && header.get(TGA_DESCRIPTOR).is_some_and(|byte| byte & 15 == 0) {
        raw = raw.into_rgb8().into();
    }
    Ok(Decoded { raw, icc, png: None })
}

impl Decoded {
    pub(super) fn in_srgb(self) -> Result<RgbaImage, String> {
        let unusable = |error| format!("its color profile cannot be used ({error}); save it in sRGB");
        let Some(profile) = self.profile().map_err(unusable)? else { return Ok(self.raw.into_rgba8()) };
        let mut srgb = RgbaImage::new(self.raw.width(), self.raw.height());
        let (layout, given) = match profile.color_space {
            DataColorSpace::Rgb => (Layout::Rgba, self.raw.into_rgba8().into_raw()),
            DataColorSpace::Gray if !self.raw.color().has_color() => {
                (Layout::GrayAlpha, self.raw.into_luma_alpha8().into_raw())
            }
            // The decoder has already turned inks to RGB.
            _ => return Ok(self.raw.into_rgba8()),
        };
        let transform =
            profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, Default::default());
        transform.and_then(|transform| transform.transform(&given, &mut srgb)).map_err(unusable)?;
        Ok(srgb)
    }

    /// None for sRGB. In a PNG the order of precedence is `cICP`, `iCCP`, `sRGB`, and then `gAMA` with `cHRM`.
    fn profile(&self) -> Result<Option<ColorProfile>, moxcms::CmsError> {
        let reader = self
            .png
            .as_ref()
            .and_then(|path| png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok());
        let info = reader.as_ref().map(png::Reader::info);
        if let Some(codes) = info.and_then(|info| info.coding_independent_code_points) {
            return Ok(Some(ColorProfile::new_from_cicp(CicpProfile {
                color_primaries: codes.color_primaries.try_into()?,
                transfer_characteristics: codes.transfer_function.try_into()?,
                matrix_coefficients: moxcms::MatrixCoefficients::Identity,
                full_range: true,
            })));
        }
        match &self.icc {
            Some(icc) => ColorProfile::new_from_slice(icc).map(Some),
            None => Ok(info.filter(|info| info.srgb.is_none()).and_then(gamma_profile)),
        }
    }
}

fn gamma_profile(info: &png::Info<'_>) -> Option<ColorProfile> {
    let gamma =
        info.gama_chunk.map(png::ScaledFloat::into_value).filter(|gamma| *gamma > 0.0 && !SRGB_GAMMAS.contains(gamma));
    let chromaticity = |(x, y): (png::ScaledFloat, png::ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
    let primaries = info.chrm_chunk.map(|given| {
        let [red, green, blue, white] = [given.red, given.green, given.blue, given.white].map(chromaticity);
        (XyY::new(white.x.into(), white.y.into(), 1.0), ColorPrimaries { red, green, blue })
    });
    let mut profile = (gamma.is_some() || primaries.is_some()).then(ColorProfile::new_srgb)?;
    profile.cicp = None;
    if let Some((white, primaries)) = primaries {
        profile.update_rgb_colorimetry(white, primaries);
    }
    if let Some(gamma) = gamma {
        [profile.red_trc, profile.green_trc, profile.blue_trc] =
            [(); 3].map(|()| Some(moxcms::curve_from_gamma(gamma.recip())));
    }
    Some(profile)
}
