//! The varints, lists and strings of the container. This is the only module that knows of bincode.

use serde::{Deserialize, Serialize};

use crate::Error;

/// Reads a value from the front of `bytes`, and returns what follows it. Strings and images are
/// borrowed, so a false length fails without allocating.
pub(crate) fn read<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<(T, &'a [u8]), Error> {
    match bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard()) {
        Ok((value, length)) => Ok((value, &bytes[length..])),
        Err(_) => Err(Error::Container("a list or a string is cut short or garbled".into())),
    }
}

pub(crate) fn write(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let bytes = bincode::serde::encode_to_vec(value, bincode::config::standard());
    bytes.map_err(|error| Error::Container(error.to_string()))
}
