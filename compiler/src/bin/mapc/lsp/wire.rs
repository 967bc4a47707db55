//! Reading messages from the editor. `lsp_server`'s own reader allocates whatever length a header
//! claims, and loses its place for good after a bad one.

use std::io::{self, BufRead, Read};

use lsp_server::Message;

/// Room for the largest source, with JSON's escapes.
const MOST_BYTES: u64 = 2 * mapc_media::FILE_BYTES.max as u64;

const LENGTH: &[u8] = b"content-length:";

/// The next message, or why it cannot be read. `None` when the input ends.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, String>>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MOST_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        } else if !line.trim_ascii().is_empty() {
            (length, has_header) = (length_in(&mut line).or(length), true);
        } else if has_header {
            break;
        }
    }
    let Some(length) = length.filter(|&length| length <= MOST_BYTES) else {
        return Ok(Some(Err(format!("a message needs a Content-Length of at most {MOST_BYTES}"))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).map_err(|_| "not a JSON-RPC message".into())))
}

/// The header need not start its line, since the body of a refused message has no line end.
fn length_in(line: &mut [u8]) -> Option<u64> {
    line.make_ascii_lowercase();
    let start = memchr::memmem::rfind(line, LENGTH)? + LENGTH.len();
    str::from_utf8(&line[start..]).ok()?.trim().parse().ok()
}
