//! Sound on Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use mapc_player::{Mixer, Sound};

use super::{RETRY, WAITING};

/// Plays on the system's default device, until that fails or another becomes the default.
pub(super) fn play_until_lost(sounds: &Receiver<Sound>) -> Option<()> {
    let host = cpal::default_host();
    let device = host.default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate.0);
    let (to_mixer, due) = mpsc::sync_channel(WAITING);
    // The device has its own rate, so each of its frames takes the sample that is then due.
    let (mut mixer, mut sample, mut owed) = (Mixer::default(), 0.0, 0);
    let fill = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| {
        due.try_iter().for_each(|sound| mixer.play(sound));
        for frame in frames.chunks_mut(channels) {
            owed += Sound::SAMPLE_RATE;
            (0..owed / rate).for_each(|_| sample = mixer.next_sample());
            owed %= rate;
            frame.fill(sample);
        }
    };
    let has_failed = Arc::new(AtomicBool::new(false));
    let failure = has_failed.clone();
    let fail = move |_| failure.store(true, Relaxed);
    let stream = device.build_output_stream(&config, fill, fail, None).ok()?;
    stream.play().ok()?;

    // Windows tells a stream nothing when headphones become the default, so this has to ask.
    let name = device.name().ok();
    while !has_failed.load(Relaxed) && host.default_output_device()?.name().ok() == name {
        let start = Instant::now();
        while let Some(left) = RETRY.checked_sub(start.elapsed()) {
            match sounds.recv_timeout(left) {
                Ok(sound) => _ = to_mixer.try_send(sound),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return None,
            }
        }
    }
    None
}
