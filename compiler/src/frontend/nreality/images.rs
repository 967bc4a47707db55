//! Finds the file that an image address names. Only the assets folder is ever looked in.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use mapc_spec::{Picture, Value};

use super::escapes;
use super::grammar::{parts, trim, unwrap_lines};
use super::remarks::{Quoted, Remarks};
use crate::{files, images};

const FILTERS: std::ops::RangeInclusive<u8> = 1..=14;

/// The name of the file that is looked for, unless it could be taken for a path.
pub(crate) fn file_name(address: &str) -> Option<String> {
    let (name, _) = escapes::decode(parts::<2>(address, '?')[0].rsplit('/').next()?);
    let is_path = name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'));
    (!is_path && !matches!(&*name, "" | "." | "..")).then_some(name)
}

pub(super) struct Assets<'a> {
    folder: &'a Path,
    /// Going by the listing makes names exact on every system, and keeps Windows' devices out.
    listing: Option<BTreeSet<String>>,
    /// Each file that was asked for, or why it is of no use.
    loaded: HashMap<String, Result<Arc<[u8]>, String>>,
}

impl<'a> Assets<'a> {
    pub(super) fn new(folder: &'a Path) -> Assets<'a> {
        Assets { folder, listing: None, loaded: HashMap::new() }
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
        let (folder, quoted) = (self.folder, Quoted(&name));
        let listing = self.listing.get_or_insert_with(|| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
        });
        if !listing.contains(&name) {
            let says = format_args!(
                "the image {quoted} is not in the folder `{}`, so the level plays without it",
                folder.display()
            );
            remarks.warn("image-not-found", at, says).hint_if(|| {
                Some(match listing.get(&name.to_lowercase()) {
                    Some(other) => format!("there is a `{other}`, but capitals count"),
                    None => "nothing is downloaded: put the file there, or name its folder with `--assets`".into(),
                })
            });
            return None;
        }
        let loaded = self.loaded.entry(name.clone()).or_insert_with(|| load(folder, &name));
        if let Err(fault) = loaded {
            let says = format_args!(
                "the image {quoted} in the folder `{}` {fault}, so the level plays without it",
                folder.display()
            );
            remarks.warn("bad-image", at, says);
        }
        loaded.as_ref().ok().cloned()
    }
}

fn load(folder: &Path, name: &str) -> Result<Arc<[u8]>, String> {
    let unreadable = |error: std::io::Error| format!("cannot be read ({error})");
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    if !path.starts_with(folder.canonicalize().map_err(unreadable)?) {
        return Err("is a link that leads out of that folder".into());
    } else if !path.is_file() {
        return Err("is not a file".into());
    }
    let bytes = files::read(&path).map_err(unreadable)?;
    images::decode(&bytes).map_err(|fault| fault.to_string())?;
    Ok(bytes.into())
}
