//! Encoding a video with the `ffmpeg` that is on the path.
//!
//! It works in a folder of its own, and never sees a name that the user gave. So no name can pass for
//! an option or an address, and only a whole video reaches the output.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use mapc_host::console::{Failure, Result};
use mapc_player::{Sound, Video};

use crate::report::progress_bar;
use crate::signals::Stop;

/// Fails if there is no `ffmpeg` to run.
pub(super) fn check() -> Result {
    let why = match Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output() {
        Ok(_) => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => "is not on the path".into(),
        Err(error) => format!("cannot be run: {error}"),
    };
    Err(Failure::Input(format!("`--video` needs ffmpeg, which {why}; `--gif` does without it")))
}

/// The bytes of an MP4 file.
pub(super) fn encode(video: Video, has_sound: bool) -> Result<Vec<u8>> {
    let stop = Stop::on_signals();
    let encoded =
        tempfile::tempdir().and_then(|folder| run(video, has_sound, folder.path(), &stop));
    stop.exit_if_signalled();
    encoded.map_err(|error| Failure::Input(format!("cannot make the video: {error}")))
}

fn run(mut video: Video, has_sound: bool, folder: &Path, stop: &Stop) -> io::Result<Vec<u8>> {
    let [sound, log, output] = ["sound", "log", "video"].map(|name| folder.join(name));
    let ((width, height), micros) = (video.size(), video.frame_length().as_micros());
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"]);
    command.args(["-video_size", &format!("{width}x{height}")]);
    command.args(["-framerate", &format!("1000000/{micros}"), "-i", "pipe:0"]);
    // A process has only one standard input, so the sound goes by way of a file.
    if has_sound {
        write_sound(&video, &sound)?;
        command.args(["-f", "s16le", "-ar", &Sound::SAMPLE_RATE.to_string(), "-ac", "1", "-i"]);
        command.arg(address(&sound));
    }
    // Every player can show these pixels, and can start before it has the whole file.
    command.args(["-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-movflags", "+faststart"]);
    command.args(["-metadata", &format!("encoding_tool={}", mapc_media::SOFTWARE)]);
    command.args(["-f", "mp4"]).arg(address(&output));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(&log)?);

    let mut ffmpeg = command.spawn()?;
    let sent = ffmpeg.stdin.take().map_or(Ok(()), |pipe| send_frames(&mut video, pipe, stop));
    if stop.is_asked() {
        ffmpeg.kill()?;
    }
    let status = ffmpeg.wait()?;
    if !status.success() {
        let log = fs::read(log)?;
        let log = String::from_utf8_lossy(&log);
        let cause = log.lines().next().map_or_else(|| status.to_string(), String::from);
        return Err(io::Error::other(format!("ffmpeg failed: {cause}")));
    }
    sent.map_err(|error| io::Error::other(format!("ffmpeg stopped reading: {error}")))?;
    fs::read(output)
}

fn write_sound(video: &Video, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let bytes = |sample: f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
    video.sound().try_for_each(|sample| file.write_all(&bytes(sample)))?;
    file.flush()
}

fn send_frames(video: &mut Video, mut pipe: impl Write, stop: &Stop) -> io::Result<()> {
    let progress = progress_bar(Some(video.frames() as u64));
    let mut frames = progress.wrap_iter(0..video.frames()).take_while(|_| !stop.is_asked());
    frames.try_for_each(|frame| video.frame(frame).iter().try_for_each(|rows| pipe.write_all(rows)))
}

/// A path as ffmpeg takes it, whatever the temporary folder is called.
fn address(path: &Path) -> OsString {
    ["file:".as_ref(), path.as_os_str()].into_iter().collect()
}
