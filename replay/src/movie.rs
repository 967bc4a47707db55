//! libTAS movies of N: a gzipped tar whose member `inputs` has a line of keys for each frame.

use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use mapc_spec::limits::Limit;
use mapc_vm::platform::{Keys, TICK_MILLIS};
use mapc_vm::{Input, Machine};

use crate::remark::check_length;
use crate::{Remark, Tape};

/// Real movies are a thousand times smaller.
const UNPACKED_BYTES: Limit = Limit { max: 64 << 20, what: "bytes in an unpacked movie" };

/// The X keysyms that N is played with. Space starts the level.
const KEYS: [(&str, Keys); 3] = [("ff51", Keys::LEFT), ("ff53", Keys::RIGHT), ("ffe1", Keys::JUMP)];
const SPACE: &str = "20";

/// A libTAS movie. It does not hold its level; by custom its file name starts with the level's number.
#[derive(Clone, Debug)]
pub struct Movie {
    /// The unpacked tar.
    archive: Vec<u8>,
    /// The text of `inputs`, and where in it the run starts.
    inputs: String,
    start: usize,
}

impl Movie {
    pub(crate) fn read(bytes: &[u8]) -> Result<Movie, Remark> {
        let mut archive = Vec::new();
        let mut unpacker = MultiGzDecoder::new(bytes).take(UNPACKED_BYTES.max as u64 + 1);
        unpacker.read_to_end(&mut archive).map_err(damaged)?;
        UNPACKED_BYTES.check(archive.len()).map_err(Remark::limit)?;

        let mut inputs = None;
        each_member(&archive, |path, _, bytes| {
            if is_named(path, "inputs") {
                inputs = Some(String::from_utf8_lossy(bytes).into_owned());
            }
            Ok(())
        })
        .map_err(damaged)?;
        let fault = |cause| Remark::new("bad-input", cause);
        let inputs = inputs.ok_or(fault("this is no libTAS movie: it has no member `inputs`"))?;

        let mut start = 0;
        let mut lines = inputs.split_inclusive('\n').inspect(|line| start += line.len());
        if !lines.any(|line| keysyms(line).any(|key| key == SPACE)) {
            return Err(fault("this movie never presses Space, so no level starts in it"));
        }
        check_length(inputs[start..].lines().count() + 1)?;
        Ok(Movie { archive, inputs, start })
    }

    /// The run: every frame after Space, and as with a demo, one tick more.
    pub fn tape(&self) -> Tape {
        let mut previous = Keys::NONE;
        let frame = |line| {
            let is_held = |symbol| keysyms(line).any(|key| key.eq_ignore_ascii_case(symbol));
            let held = KEYS.iter().filter(|(symbol, _)| is_held(symbol));
            previous = held.fold(Keys::NONE, |all, &(_, key)| all | key).after(previous);
            previous
        };
        let mut keys: Vec<Keys> = self.inputs[self.start..].lines().map(frame).collect();
        keys.push(previous);
        Tape::Keys(keys)
    }

    /// The file of this movie with another run in it: the ticks that `machine` has played from `tape`.
    /// The frames up to Space, every field but the keys, and the other members stay.
    pub fn with_run(&self, tape: &Tape, machine: &Machine) -> Result<Vec<u8>, Remark> {
        let (before, run) = self.inputs.split_at(self.start);
        let mut inputs: String = before.lines().flat_map(|line| [line, "\n"]).collect();
        let (mut old_lines, mut previous) = (run.lines(), Keys::NONE);
        let ticks = machine.ticks() as usize;
        for tick in 0..ticks {
            let Input::Platform(keys) = tape.input(tick, machine) else { break };
            let held = Keys::from_bits(keys.bits() & !Keys::TRIGGER.bits());
            // The last tick is decided before its keys are read.
            if held.after(previous) != keys && tick + 1 < ticks {
                let cause =
                    format!("no keyboard can give the jump of tick {tick}, so no movie can");
                return Err(Remark::new("bad-input", cause));
            }
            inputs += &with_keys(old_lines.next().unwrap_or("|"), keys);
            previous = keys;
        }
        self.pack(&inputs).map_err(damaged)
    }

    fn pack(&self, inputs: &str) -> io::Result<Vec<u8>> {
        let mut packer = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        each_member(&self.archive, |path, header, bytes| {
            let config;
            let bytes = if is_named(path, "inputs") {
                inputs.as_bytes()
            } else if is_named(path, "config.ini") {
                config = with_length(&String::from_utf8_lossy(bytes), inputs.lines().count());
                config.as_bytes()
            } else {
                bytes
            };
            let mut header = header.clone();
            header.set_size(bytes.len() as u64);
            header.set_cksum();
            // The header has room for 100 bytes of a name; a longer one takes a member of its own.
            if header.path()? == path {
                packer.append(&header, bytes)
            } else {
                packer.append_data(&mut header, path, bytes)
            }
        })?;
        packer.into_inner()?.finish()
    }
}

fn each_member(
    archive: &[u8],
    mut take: impl FnMut(&Path, &tar::Header, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    for member in tar::Archive::new(archive).entries()? {
        let member = member?;
        // Straight from the archive, since a sparse member would unpack to any size that it claims.
        let range = || {
            let start = usize::try_from(member.raw_file_position()).ok()?;
            Some(start..start.checked_add(member.size().try_into().ok()?)?)
        };
        let bytes = range().and_then(|range| archive.get(range));
        take(&member.path()?, member.header(), bytes.ok_or(io::ErrorKind::UnexpectedEof)?)?;
    }
    Ok(())
}

fn is_named(path: &Path, name: &str) -> bool {
    path.strip_prefix(".").unwrap_or(path) == Path::new(name)
}

fn keysyms(line: &str) -> impl Iterator<Item = &str> {
    let field = line.trim_end().split('|').find_map(|field| field.strip_prefix('K'));
    field.unwrap_or_default().split(':')
}

fn with_keys(line: &str, keys: Keys) -> String {
    let held = KEYS.iter().filter(|&&(_, key)| keys.contains(key));
    let held: Vec<&str> = held.map(|&(symbol, _)| symbol).collect();
    let field = (!held.is_empty()).then(|| format!("K{}", held.join(":")));
    let others = line.split('|').filter(|field| !field.is_empty() && !field.starts_with('K'));
    let fields: String =
        field.as_deref().into_iter().chain(others).flat_map(|f| [f, "|"]).collect();
    format!("|{fields}\n")
}

fn with_length(config: &str, frames: usize) -> String {
    let millis = frames as u64 * u64::from(TICK_MILLIS);
    let line = |line: &str| match line.split_once('=') {
        Some(("frame_count", _)) => format!("frame_count={frames}\n"),
        Some(("length_sec", _)) => format!("length_sec={}\n", millis / 1000),
        Some(("length_nsec", _)) => format!("length_nsec={}\n", millis % 1000 * 1_000_000),
        _ => format!("{line}\n"),
    };
    config.lines().map(line).collect()
}

/// The libraries' own messages would quote the file's bytes.
fn damaged(_: io::Error) -> Remark {
    Remark::new("bad-input", "this is a damaged libTAS movie, or another kind of gzipped file")
}
