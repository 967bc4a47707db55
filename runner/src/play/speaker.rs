//! The sound device. Where there is none, the game plays on in silence.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use mapc_player::{Mixer, Sound};

/// Sounds that may wait for the device. If it stalls, later ones are dropped.
const WAITING: usize = 16;

/// The device is opened in a thread of its own, so that a slow one cannot hold up the game.
pub(super) struct Speaker(SyncSender<Sound>);

impl Speaker {
    pub(super) fn open() -> Speaker {
        let (sender, sounds) = mpsc::sync_channel(WAITING);
        let _ = thread::Builder::new().spawn(move || {
            // The stream plays for as long as it is kept, which is until the process ends.
            if let Some(_stream) = start(sounds) {
                loop {
                    thread::park();
                }
            }
        });
        Speaker(sender)
    }

    pub(super) fn play(&self, sound: Sound) {
        let _ = self.0.try_send(sound);
    }
}

/// Through the PulseAudio protocol, which PipeWire speaks too, and which needs no C library.
#[cfg(target_os = "linux")]
fn start(sounds: Receiver<Sound>) -> Option<impl Sized> {
    use std::os::unix::net::UnixStream;

    use pulseaudio::protocol::{self, stream};
    use pulseaudio::{AsPlaybackSource, Client};

    /// 50 ms of samples. The server's own choice is two seconds.
    const BUFFER_BYTES: u32 = Sound::SAMPLE_RATE / 20 * size_of::<f32>() as u32;

    let format = protocol::SampleFormat::Float32Le;
    let parameters = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: Sound::SAMPLE_RATE },
        channel_map: protocol::ChannelMap::mono(),
        cvolume: Some(protocol::ChannelVolume::norm(1)),
        buffer_attr: stream::BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
        flags: stream::StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    // A server that needs no cookie still refuses an empty one, which is what `from_env` would send.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
    let client = Client::new_unix(c"maprun", socket, cookie.or(Some(vec![0; 256]))).ok()?;
    let mut mixer = Mixer::default();
    let fill = move |bytes: &mut [u8]| {
        sounds.try_iter().for_each(|sound| mixer.play(sound));
        let samples = bytes.as_chunks_mut().0;
        samples.fill_with(|| mixer.next_sample().to_le_bytes());
        size_of_val(samples)
    };
    let stream = client.create_playback_stream(parameters, fill.as_playback_source());
    Some((pollster::block_on(stream).ok()?, client))
}

#[cfg(not(target_os = "linux"))]
fn start(sounds: Receiver<Sound>) -> Option<impl Sized> {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    // The device has its own rate, so each of its frames takes the sample that is then due.
    let (mut mixer, mut sample, mut owed) = (Mixer::default(), 0.0, 0);
    let fill = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| {
        sounds.try_iter().for_each(|sound| mixer.play(sound));
        for frame in frames.chunks_mut(channels) {
            owed += Sound::SAMPLE_RATE;
            (0..owed / rate).for_each(|_| sample = mixer.next_sample());
            owed %= rate;
            frame.fill(sample);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
