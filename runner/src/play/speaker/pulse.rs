//! Sound on Linux, through the PulseAudio protocol. PipeWire speaks it too, and it needs no C library.
//!
//! The crate's own client is not used, since it does not tell when the server has ended a stream.

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::{env, fs};

use mapc_player::{Mixer, Sound};
use pulseaudio::protocol::{self, Command, CommandReply, stream};

/// 50 ms of samples. The server's own choice is two seconds.
const BUFFER_BYTES: u32 = Sound::SAMPLE_RATE / 20 * size_of::<f32>() as u32;

const DEFAULT_PORT: u16 = 4713;

/// Plays until the server stops or ends the stream. The server itself moves a stream to another device,
/// and ends it only when there is none.
pub(super) fn play_until_lost(sounds: &Receiver<Sound>) -> Option<()> {
    let mut server = addresses().iter().find_map(Server::connect)?;
    let stream: protocol::CreatePlaybackStreamReply = server.ask(&create_stream())?;
    let (mut mixer, mut wanted) = (Mixer::default(), stream.requested_bytes);
    loop {
        sounds.try_iter().for_each(|sound| mixer.play(sound));
        let samples = (0..wanted as usize / size_of::<f32>()).map(|_| mixer.next_sample());
        let bytes = Vec::from_iter(samples.flat_map(f32::to_le_bytes));
        for block in bytes.chunks(BUFFER_BYTES as usize) {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, block, 0).ok()?;
        }
        wanted = server.next_request()?;
    }
}

fn create_stream() -> Command {
    let format = protocol::SampleFormat::Float32Le;
    Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: Sound::SAMPLE_RATE },
        channel_map: protocol::ChannelMap::mono(),
        cvolume: Some(protocol::ChannelVolume::norm(1)),
        buffer_attr: stream::BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
        flags: stream::StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    })
}

#[derive(Debug, PartialEq)]
enum Address {
    Path(PathBuf),
    Host(String, u16),
}

/// Where the server may be, in the order to try.
fn addresses() -> Vec<Address> {
    let named = env::var("PULSE_SERVER").unwrap_or_default();
    if !named.trim().is_empty() {
        return named.split_whitespace().map(Address::parse).collect();
    }
    let under = |variable, rest| Some(PathBuf::from(env::var_os(variable)?).join(rest));
    let own = [under("PULSE_RUNTIME_PATH", "native"), under("XDG_RUNTIME_DIR", "pulse/native")];
    own.into_iter().flatten().map(Address::Path).collect()
}

impl Address {
    /// One of `PULSE_SERVER`'s words: `/path`, `unix:/path`, or a host with an optional `tcp:` and port.
    fn parse(word: &str) -> Address {
        // A machine's name in braces may come first. Another machine's address is tried too, and fails.
        let word = word.strip_prefix('{').and_then(|it| it.split_once('}')).map_or(word, |it| it.1);
        if let Some(path) = word.strip_prefix("unix:").or(word.starts_with('/').then_some(word)) {
            return Address::Path(path.into());
        }
        let without_scheme = ["tcp:", "tcp4:", "tcp6:"].iter().find_map(|it| word.strip_prefix(it));
        let word = without_scheme.unwrap_or(word);
        let with_port = word.rsplit_once(':').and_then(|(host, it)| Some((host, it.parse().ok()?)));
        let (host, port) = with_port.unwrap_or((word, DEFAULT_PORT));
        Address::Host(host.trim_matches(['[', ']']).into(), port)
    }
}

trait Socket: Read + Write {}
impl<T: Read + Write> Socket for T {}

struct Server {
    socket: BufReader<Box<dyn Socket>>,
    version: u16,
}

impl Server {
    fn connect(address: &Address) -> Option<Server> {
        let socket: Box<dyn Socket> = match address {
            Address::Path(path) => Box::new(UnixStream::connect(path).ok()?),
            Address::Host(host, port) => {
                let socket = TcpStream::connect((host.as_str(), *port)).ok()?;
                socket.set_nodelay(true).ok()?;
                Box::new(socket)
            }
        };
        let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server that needs no cookie still refuses an empty one.
            cookie: cookie.unwrap_or(vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);
        let mut about = protocol::Props::new();
        about.set(protocol::Prop::ApplicationName, c"maprun");
        let _: protocol::SetClientNameReply = server.ask(&Command::SetClientName(about))?;
        Some(server)
    }

    /// Each question is answered before the next is asked, so all can have the same number.
    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Option<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version).ok()?;
        loop {
            let message = self.receive()?;
            match protocol::read_reply_message(&mut &message[..], self.version) {
                Err(protocol::ProtocolError::UnexpectedCommand(_)) => {}
                reply => return Some(reply.ok()?.1),
            }
        }
    }

    /// Waits until the server wants samples, and gives how many bytes of them.
    fn next_request(&mut self) -> Option<u32> {
        loop {
            let message = self.receive()?;
            match protocol::read_command_message(&mut &message[..], self.version) {
                Ok((_, Command::Request(request))) => return Some(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => return None,
                _ => {}
            }
        }
    }

    /// A whole message, so that one which the crate reads only in part cannot spoil the next.
    fn receive(&mut self) -> Option<Vec<u8>> {
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message).ok()?;
        let length = protocol::read_descriptor(&mut &message[..]).ok()?.length;
        self.socket.by_ref().take(length.into()).read_to_end(&mut message).ok()?;
        Some(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_server_s_name_is_read() {
        for word in ["/run/sound", "unix:/run/sound", "{3f2a}unix:/run/sound"] {
            assert_eq!(Address::parse(word), Address::Path("/run/sound".into()));
        }
        for (word, host, port) in [
            ("localhost", "localhost", 4713),
            ("tcp:127.0.0.1:99", "127.0.0.1", 99),
            ("tcp6:[::1]", "::1", 4713),
            ("[::1]:99", "::1", 99),
        ] {
            assert_eq!(Address::parse(word), Address::Host(host.into(), port));
        }
    }
}
