//! Video, through an `ffmpeg` on the path. No shell is involved, and the one name in its arguments is marked as a file.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
    process::{Command, Stdio},
};

use super::{
    Clip, Stream,
    atomic::Draft,
    authorship,
    ffmpeg::{Ffmpeg, Process},
};
use crate::{
    error::{Error, Result},
    frame::{Frame, PixelFormat},
};

const MAX_WEBP_SIDE: u32 = 16_383;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    H264,
    Vp9,
    ProRes,
    WebP,
}

impl Codec {
    fn encoder(self) -> &'static str {
        match self {
            Self::H264 => "libx264",
            Self::Vp9 => "libvpx-vp9",
            Self::ProRes => "prores_ks",
            // Not `libwebp_anim`, which skips blocks that change little from one frame to the next, so slow fades streak.
            Self::WebP => "libwebp",
        }
    }

    /// Separated by spaces. ffmpeg's default matrix is BT.601, and it sets no tags, which shifts colors in
    /// most players. ProRes takes its tags from the frames, and the others from the options.
    fn arguments(self, clip: &Clip) -> String {
        let has_alpha = clip.format == PixelFormat::Rgba8;
        let loss = |worst: u32| (100 - clip.params.quality) * worst / 100;
        let (pixels, options) = match self {
            Self::WebP => {
                return format!("-pix_fmt bgra -quality {} -loop {} -f webp", clip.params.quality, clip.params.plays);
            }
            Self::H264 => ("yuv420p", format!("-crf {} -movflags +faststart -f mp4", 10 + loss(40))),
            Self::Vp9 => (
                if has_alpha { "yuva420p" } else { "yuv420p" },
                format!("-crf {} -b:v 0 -row-mt 1 -cpu-used 3 -f webm", 15 + loss(48)),
            ),
            Self::ProRes => (if has_alpha { "yuva444p10le" } else { "yuv444p10le" }, "-profile:v 4444 -f mov".into()),
        };
        format!(
            "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format={pixels},\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
             -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv {options}"
        )
    }
}

pub(super) fn check(codec: Codec, path: &Path, clip: &Clip) -> Result<()> {
    let refuse = |why: String| Err(Error::Input(format!("cannot write {}: {why}", path.display())));
    let [width, height] = clip.size.0;
    if codec == Codec::H264 && clip.format == PixelFormat::Rgba8 {
        return refuse("MP4 would lose the transparency; use .webm or .mov, or give a --background".into());
    }
    if codec == Codec::H264 && (width | height) & 1 == 1 {
        return refuse(format!(
            "MP4 needs even sides; use --size {}x{}",
            width.next_multiple_of(2),
            height.next_multiple_of(2)
        ));
    }
    if codec == Codec::WebP && width.max(height) > MAX_WEBP_SIDE {
        return refuse(format!("a side of a WebP may be {MAX_WEBP_SIDE} pixels at most"));
    }
    match Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output() {
        Err(error) => refuse(format!("it needs ffmpeg on the PATH ({error}). Install that, or use .gif or .apng")),
        Ok(list) if !String::from_utf8_lossy(&list.stdout).split_whitespace().any(|word| word == codec.encoder()) => {
            refuse(format!("this ffmpeg lacks the {} encoder", codec.encoder()))
        }
        Ok(_) => Ok(()),
    }
}

/// Whether a file starts as MP4 or QuickTime, WebM or WebP does.
fn is_video(start: &[u8]) -> bool {
    let signatures: [(usize, &[u8]); 3] = [(4, b"ftyp"), (0, b"\x1a\x45\xdf\xa3"), (8, b"WEBP")];
    signatures.iter().any(|&(at, signature)| authorship::has_at(start, at, signature))
}

pub(super) struct Video {
    codec: Codec,
    ffmpeg: Ffmpeg,
    draft: Draft,
}

impl Video {
    pub(super) fn new(codec: Codec, path: &Path, clip: &Clip) -> Result<Self> {
        let draft = Draft::new(path)?;
        let pixels = match clip.format {
            PixelFormat::Rgb8 => "rgb24",
            PixelFormat::Gray16 => "gray16be",
            _ => "rgba",
        };
        let arguments = format!(
            "-loglevel error -xerror -y -f rawvideo -pixel_format {pixels} -video_size {} -framerate {} -i - -c:v {} {}",
            clip.size,
            clip.fps,
            codec.encoder(),
            codec.arguments(clip)
        );
        let mut target = OsString::from("file:");
        target.push(draft.path());
        let ffmpeg = Ffmpeg::start(Command::new("ffmpeg").args(arguments.split_whitespace()).arg(target));
        Ok(Self { codec, ffmpeg: ffmpeg.map_err(|error| draft.error(error))?, draft })
    }
}

/// ffmpeg marks each frame of a WebP to be blended over the last, which would show through it.
fn stop_blending(path: &Path) -> io::Result<()> {
    const FIRST_CHUNK: u64 = 12;
    /// In an `ANMF` chunk: where its flags are, and the one that makes it replace the canvas.
    const FLAGS: u64 = 23;
    const REPLACE: u8 = 2;
    let (mut file, mut chunk) = (File::options().read(true).write(true).open(path)?, FIRST_CHUNK);
    while chunk < file.metadata()?.len() {
        let mut header = [[0; 4]; 2];
        file.seek(SeekFrom::Start(chunk)).and_then(|_| file.read_exact(header.as_flattened_mut()))?;
        if header[0] == *b"ANMF" {
            file.seek(SeekFrom::Start(chunk + FLAGS)).and_then(|_| file.write_all(&[REPLACE]))?;
        }
        chunk += 8 + u64::from(u32::from_le_bytes(header[1])).next_multiple_of(2);
    }
    Ok(())
}

impl Stream for Video {
    fn push(&mut self, frame: &Frame) -> Result<()> {
        self.ffmpeg.write(frame.bytes()).map_err(|error| self.draft.error(error))
    }

    fn process(&self) -> Option<Process> {
        Some(self.ffmpeg.process.clone())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.ffmpeg.wait().map_err(|error| self.draft.error(error))?;
        if !is_video(&authorship::start_of(self.draft.path())) {
            return Err(self.draft.error(io::Error::other("ffmpeg ended without writing a video")));
        }
        if self.codec == Codec::WebP {
            stop_blending(self.draft.path()).map_err(|error| self.draft.error(error))?;
        }
        self.draft.commit()
    }
}
