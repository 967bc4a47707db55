//! The values that properties take.

use std::fmt;
use std::sync::Arc;

use crate::ValueType;

/// A double that compares by its bits. Zero has one sign and NaN one pattern, so that numbers
/// that play alike are stored alike.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Real(u64);

impl Real {
    /// The number.
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl From<f64> for Real {
    fn from(number: f64) -> Real {
        const QUIET_NAN: u64 = 0x7ff8 << 48;
        Real(if number.is_nan() { QUIET_NAN } else { (number + 0.0).to_bits() })
    }
}

/// The shortest text that reads back as the same number.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.get();
        if number == 0.0 || (1e-6..1e16).contains(&number.abs()) {
            write!(f, "{number}")
        } else {
            write!(f, "{number:e}")
        }
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A number, or a flag: any but 0 is set.
    Number(Real),
    /// A list of numbers.
    Numbers(Arc<[Real]>),
    /// A string.
    Text(Arc<str>),
    /// A list of strings.
    Texts(Arc<[Arc<str>]>),
    /// An image and how to draw it.
    Picture(Arc<Picture>),
}

/// An image that a level names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// The address as the author wrote it, without its filter. It is never fetched.
    pub address: Arc<str>,
    /// The colour filter, from 1 to 14, or 0 for none.
    pub filter: u8,
    /// The bytes of a PNG, JPEG or GIF file, if one was at hand when the level was compiled.
    pub file: Option<Arc<[u8]>>,
}

impl Value {
    /// Which of the five types this is.
    pub fn value_type(&self) -> ValueType {
        match self {
            Value::Number(_) => ValueType::Number,
            Value::Numbers(_) => ValueType::Numbers,
            Value::Text(_) => ValueType::Text,
            Value::Texts(_) => ValueType::Texts,
            Value::Picture(_) => ValueType::Picture,
        }
    }

    /// The number, if it is one.
    #[inline]
    pub fn number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(number.get()),
            _ => None,
        }
    }

    /// The list of numbers; empty for any other type.
    pub fn numbers(&self) -> &[Real] {
        match self {
            Value::Numbers(numbers) => numbers,
            _ => &[],
        }
    }

    /// The string, if it is one.
    pub fn text(&self) -> Option<&Arc<str>> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The list of strings; empty for any other type.
    pub fn texts(&self) -> &[Arc<str>] {
        match self {
            Value::Texts(texts) => texts,
            _ => &[],
        }
    }

    /// The picture, if it is one.
    pub fn picture(&self) -> Option<&Arc<Picture>> {
        match self {
            Value::Picture(picture) => Some(picture),
            _ => None,
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Value {
        Value::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

/// As in a listing. Text is quoted and escaped, so it is safe to print.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => write!(f, "{number}"),
            Value::Numbers(numbers) => write!(f, "{numbers:?}"),
            Value::Text(text) => write!(f, "{text:?}"),
            Value::Texts(texts) => write!(f, "{texts:?}"),
            Value::Picture(picture) => {
                write!(f, "{:?}", picture.address)?;
                if picture.filter != 0 {
                    write!(f, " filter {}", picture.filter)?;
                }
                match &picture.file {
                    Some(file) => write!(f, " ({} bytes)", file.len()),
                    None => write!(f, " (not embedded)"),
                }
            }
        }
    }
}
