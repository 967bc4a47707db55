//! A level in an address, after the `#`, which a browser never sends to a server.
//!
//! `DATA` is a zlib stream in unpadded base64url. It unpacks to one of two forms:
//!
//! - `#level=1.DATA` holds a source, as JSON: its `text`, optionally a run's text as `input`, and
//!   `images`, which maps each name to that file in unpadded base64url.
//! - `#level=2.DATA` holds a run's text, which is empty if there is no run, then a zero byte, and
//!   then a `.bin`.
//!
//! Links that have been shared cannot be changed, so every later release must go on reading both.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

const MARK: &str = "#level=";

/// Browsers open addresses of up to twice this many characters.
const LONGEST: usize = 1_000_000;

/// The most bytes that a link may unpack to.
const LARGEST_CONTENT: usize = 4_000_000;

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The level.
    pub level: Linked,
    /// The text of a run of it.
    pub input: Option<String>,
}

/// A level in one of a link's two forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Linked {
    /// Its text, and its images by name.
    Source(String, BTreeMap<String, Vec<u8>>),
    /// Its `.bin`, which is far shorter.
    Pack(Vec<u8>),
}

/// Why a link cannot be written or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is past one of the limits.
    #[error("this level is too large for a link")]
    TooLarge,
    /// Its version is not known.
    #[error("this link was made by a newer studio; open it in that one")]
    Newer,
    /// It does not unpack.
    #[error("this link is damaged or cut short; ask for it again, and copy all of it")]
    Damaged,
    /// To open only one would pass over the others in silence.
    #[error(
        "there are several different links here; open each by itself, or give each its own file"
    )]
    Several,
}

#[derive(Serialize, Deserialize)]
struct SourceForm {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(default)]
    images: BTreeMap<String, String>,
}

impl Link {
    /// Whether a text has a link in it, as a note or a shortcut that a pupil hands in does.
    pub fn is_in(text: &str) -> bool {
        parts(text).next().is_some()
    }

    /// Reads the link in a text, which may repeat it.
    pub fn read(text: &str) -> Result<Link, Fault> {
        let mut parts = parts(text);
        let (version, rest) = parts.next().ok_or(Fault::Damaged)?;
        let data = data(rest);
        // A copy that a mail quotes breaks off at the next line's `>`.
        if !parts
            .all(|(_, rest)| data.starts_with(rest.split(|c| !is_digit(c)).next().unwrap_or(rest)))
        {
            return Err(Fault::Several);
        }
        match version {
            "1" => {
                let SourceForm { text, input, images } =
                    serde_json::from_slice(&unpack(data)?).or(Err(Fault::Damaged))?;
                let image =
                    |(name, data): (String, String)| Some((name, BASE64.decode(data).ok()?));
                let images = images.into_iter().map(image).collect::<Option<_>>();
                Ok(Link { level: Linked::Source(text, images.ok_or(Fault::Damaged)?), input })
            }
            "2" => {
                let content = unpack(data)?;
                let end = memchr::memchr(0, &content).ok_or(Fault::Damaged)?;
                let input = str::from_utf8(&content[..end]).or(Err(Fault::Damaged))?;
                let input = (!input.is_empty()).then(|| input.into());
                Ok(Link { level: Linked::Pack(content[end + 1..].into()), input })
            }
            _ => Err(Fault::Newer),
        }
    }

    /// The `#` and what follows it.
    pub fn write(&self) -> Result<String, Fault> {
        let input = self.input.clone();
        let (version, content) = match &self.level {
            Linked::Source(text, images) => {
                let images = images.iter().map(|(name, file)| (name.clone(), BASE64.encode(file)));
                let form = SourceForm { text: text.clone(), input, images: images.collect() };
                (1, crate::json(&form).into_bytes())
            }
            Linked::Pack(pack) => (2, [input.unwrap_or_default().as_bytes(), &[0], pack].concat()),
        };
        if content.len() > LARGEST_CONTENT {
            return Err(Fault::TooLarge);
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
        // Writing to memory cannot fail.
        let packed =
            encoder.write_all(&content).and_then(|()| encoder.finish()).unwrap_or_default();
        let link = format!("{MARK}{version}.{}", BASE64.encode(packed));
        if link.len() > LONGEST { Err(Fault::TooLarge) } else { Ok(link) }
    }
}

/// The version of each link in a text, and all from its dot to the next link.
fn parts(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(MARK).skip(1).filter_map(|rest| {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let data = rest[digits..].strip_prefix('.').filter(|_| digits > 0)?;
        // That of an exported page's gallery may end a sentence: "see page.html#level=3."
        data.starts_with(|c: char| c.is_ascii_alphanumeric()).then_some((&rest[..digits], data))
    })
}

fn is_digit(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

/// Mail wraps long lines, so this goes on past blanks, and may take in words that follow the link.
fn data(rest: &str) -> String {
    let rest = rest.replace("%20", "").replace("%0A", "").replace("%0a", "");
    rest.chars().filter(|c| !c.is_whitespace()).take_while(|&c| is_digit(c)).collect()
}

/// zlib tells where the data really ends.
fn unpack(mut data: String) -> Result<Vec<u8>, Fault> {
    if data.len() > LONGEST {
        return Err(Fault::TooLarge);
    }
    data.extend(std::iter::repeat_n('A', data.len().next_multiple_of(4) - data.len()));
    let (packed, mut content) = (BASE64.decode(data).or(Err(Fault::Damaged))?, Vec::new());
    let mut reader = ZlibDecoder::new(&packed[..]).take(LARGEST_CONTENT as u64 + 1);
    reader.read_to_end(&mut content).or(Err(Fault::Damaged))?;
    if content.len() > LARGEST_CONTENT { Err(Fault::TooLarge) } else { Ok(content) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links() -> [Link; 2] {
        let images = [("ñ.png".into(), vec![0, 255, 7])].into();
        [
            Link { level: Linked::Source("put player (1,1); # ñ".into(), images), input: None },
            Link { level: Linked::Pack(vec![0, 1, 2]), input: Some("RR".into()) },
        ]
    }

    #[test]
    fn a_link_is_read_however_it_was_passed_on() {
        for link in links() {
            let written = link.write().unwrap();
            let (start, end) = written.split_at(20);
            for text in [
                format!("file:///C:/studio.html{written}"),
                format!("Here it is: https://a.example/{start}\r\n {end}. Thanks"),
                format!("[InternetShortcut]\nURL=https://a.example/{written}\nIconIndex=0\n"),
                format!("{start}%0A{end} and some more words"),
                format!("[{written}]({written})\n> {start}\n> {end}"),
            ] {
                assert_eq!(Link::read(&text).as_ref(), Ok(&link), "{text}");
            }
        }
    }

    #[test]
    fn different_links_in_one_text_are_refused() {
        let [ada, bo] = links().map(|link| link.write().unwrap());
        assert_eq!(Link::read(&format!("Ada: {ada}\nBo: {bo}")), Err(Fault::Several));
    }

    #[test]
    fn a_link_that_is_cut_short_is_damaged() {
        for written in links().map(|link| link.write().unwrap()) {
            for length in MARK.len()..written.len() - 1 {
                assert_eq!(Link::read(&written[..length]), Err(Fault::Damaged), "{length}");
            }
        }
    }

    #[test]
    fn other_addresses_and_later_versions_are_told_apart() {
        assert!(!Link::is_in("see page.html#level=3. It is hard"));
        assert_eq!(Link::read("#level=3.eJw"), Err(Fault::Newer));
        let large = Link { level: Linked::Pack(vec![0; LARGEST_CONTENT]), input: None };
        assert_eq!(large.write(), Err(Fault::TooLarge));
    }
}
