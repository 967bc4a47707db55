//! Finds the file that an image address names. Only the assets folder is ever looked in.

use std::sync::Arc;

use mapc_spec::{Picture, Value};
use unicode_normalization::UnicodeNormalization;

use super::remarks::Remarks;
use crate::assets::{AssetFolder, NoImage};
use crate::frontend::nreality::syntax::{Text, escapes, unwrap_lines};

const FILTERS: std::ops::RangeInclusive<u8> = 1..=14;

/// The picture that `written` names, with its file if that is at hand.
pub(super) fn picture(written: Text, assets: &AssetFolder, remarks: &mut Remarks) -> Value {
    let whole = unwrap_lines(written.trim().raw);
    let is_number = |query: &str| !query.is_empty() && query.bytes().all(|it| it.is_ascii_digit());
    let (mut address, mut filter) = (&*whole, 0);
    if let Some((start, query)) = whole.rsplit_once('?').filter(|(_, query)| is_number(query)) {
        if let Some(number) = query.parse().ok().filter(|number| FILTERS.contains(number)) {
            (address, filter) = (start, number);
        } else {
            let query = Text::new(query);
            let says = format_args!("there is no filter {query}, so the image is drawn plain");
            remarks.warn("out-of-range", written, says).hint("filters run from `?1` to `?14`");
        }
    }
    let file = file(Text::new(address), written, assets, remarks);
    Value::Picture(Arc::new(Picture { address: address.into(), filter, file }))
}

/// The file at `address`, which is a part of `written`. If there is none, a warning says why.
fn file(
    address: Text,
    written: Text,
    assets: &AssetFolder,
    remarks: &mut Remarks,
) -> Option<Arc<[u8]>> {
    const RESULT: &str = "so the level plays without it";
    let Some(name) = escapes::file_name(&address) else {
        let hint = "end it with a plain file name, as in `http://example.com/sky.png`";
        let says = format_args!("the address {address} names no file, {RESULT}");
        remarks.warn("image-not-found", written, says).hint(hint);
        return None;
    };
    let (folder, quoted) = (assets.path.display(), Text::new(&name));
    match assets.image(&name) {
        Ok(file) => return Some(file),
        Err(NoImage::Unusable(fault)) => {
            remarks.warn(
                "bad-image",
                written,
                format_args!("the image {quoted} {fault}, {RESULT}"),
            );
        }
        Err(NoImage::Missing { similar }) => {
            let says = format_args!("the image {quoted} was not found, {RESULT}");
            let warning = remarks.warn("image-not-found", written, says);
            match similar {
                Some(other) if other.nfc().eq(name.nfc()) => warning.hint(format_args!(
                    "there is a `{other}`, but its accents are stored in another Unicode form; \
                     rename it"
                )),
                Some(other) => {
                    warning.hint(format_args!("there is a `{other}`, but capitals count"))
                }
                None => warning.hints(
                    format_args!(
                        "nothing is downloaded: put the file in the folder `{folder}`, or name its \
                         folder with `--assets`"
                    ),
                    "nothing is downloaded: drop that file on this page",
                ),
            }
        }
    }
    None
}
