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
    let file = file(Text::new(address), assets).map_err(|(code, cause, hint)| {
        let says = format_args!("{cause}, so the level plays without it");
        remarks.warn(code, written, says).hint_if(|| hint);
    });
    Value::Picture(Arc::new(Picture { address: address.into(), filter, file: file.ok() }))
}

/// A diagnostic's code, the cause, and a hint.
type Lack = (&'static str, String, Option<String>);

fn file(address: Text, assets: &AssetFolder) -> Result<Arc<[u8]>, Lack> {
    let Some(name) = escapes::file_name(&address) else {
        let hint = "end it with a plain file name, as in `http://example.com/sky.png`";
        let cause = format!("the address {address} names no file");
        return Err(("image-not-found", cause, Some(hint.into())));
    };
    let (folder, quoted) = (assets.path.display(), Text::new(&name));
    assets.image(&name).map_err(|lack| match lack {
        NoImage::Missing { similar } => {
            let cause = format!("the image {quoted} is not in the folder `{folder}`");
            ("image-not-found", cause, Some(advice(&name, similar)))
        }
        NoImage::Unusable(fault) => {
            ("bad-image", format!("the image {quoted} in the folder `{folder}` {fault}"), None)
        }
    })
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
