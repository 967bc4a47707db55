//! Finds the file that an image address names. Only the assets folder is ever looked in.

use std::sync::Arc;

use mapc_spec::{Picture, Value};
use unicode_normalization::UnicodeNormalization;

use super::escapes;
use super::grammar::{parts, trim, unwrap_lines};
use super::remarks::{Quoted, Remarks};
use crate::assets::{AssetFolder, NoImage};

const FILTERS: std::ops::RangeInclusive<u8> = 1..=14;

/// The name of the file that is looked for, unless it could be taken for a path.
pub(crate) fn file_name(address: &str) -> Option<String> {
    let (name, _) = escapes::decode(parts::<2>(address, '?')[0].rsplit('/').next()?);
    let is_path = name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'));
    (!is_path && !matches!(&*name, "" | "." | "..")).then_some(name)
}

pub(super) struct Assets<'a> {
    folder: &'a AssetFolder<'a>,
}

impl<'a> Assets<'a> {
    pub(super) fn new(folder: &'a AssetFolder<'a>) -> Assets<'a> {
        Assets { folder }
    }

    /// The picture that `written` names, with its file if that is at hand.
    pub(super) fn picture(&mut self, written: &str, remarks: &mut Remarks) -> Value {
        let whole = unwrap_lines(trim(written));
        let is_number =
            |query: &str| !query.is_empty() && query.bytes().all(|byte| byte.is_ascii_digit());
        let (mut address, mut filter) = (&*whole, 0);
        if let Some((start, query)) = whole.rsplit_once('?').filter(|(_, query)| is_number(query)) {
            match query.parse().ok().filter(|number| FILTERS.contains(number)) {
                Some(number) => (address, filter) = (start, number),
                None => {
                    let says = format_args!(
                        "there is no filter {}, so the image is drawn plain",
                        Quoted(query)
                    );
                    remarks
                        .warn("out-of-range", written, says)
                        .hint("filters run from `?1` to `?14`");
                }
            }
        }
        let file = self.file(address, written, remarks);
        Value::Picture(Arc::new(Picture { address: address.into(), filter, file }))
    }

    fn file(&mut self, address: &str, at: &str, remarks: &mut Remarks) -> Option<Arc<[u8]>> {
        let Some(name) = file_name(address) else {
            let says = format_args!(
                "the address {} names no file, so the level plays without it",
                Quoted(address)
            );
            remarks
                .warn("image-not-found", at, says)
                .hint("end it with a plain file name, as in `http://example.com/sky.png`");
            return None;
        };
        let (folder, quoted) = (self.folder.path.display(), Quoted(&name));
        match self.folder.image(&name) {
            Ok(file) => return Some(file),
            Err(NoImage::Missing { similar }) => {
                let says = format_args!(
                    "the image {quoted} is not in the folder `{folder}`, so the level plays without it"
                );
                remarks.warn("image-not-found", at, says).hint_if(|| Some(advice(&name, similar)));
            }
            Err(NoImage::Unusable(fault)) => {
                let says = format_args!(
                    "the image {quoted} in the folder `{folder}` {fault}, so the level plays without it"
                );
                remarks.warn("bad-image", at, says);
            }
        }
        None
    }
}

fn advice(name: &str, similar: Option<String>) -> String {
    match similar {
        Some(other) if other.nfc().eq(name.nfc()) => format!(
            "there is a `{other}`, but its accents are stored in another Unicode form; rename it"
        ),
        Some(other) => format!("there is a `{other}`, but capitals count"),
        None => {
            "nothing is downloaded: put the file there, or name its folder with `--assets`".into()
        }
    }
}
