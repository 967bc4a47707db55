//! A run as one line of JSON.

use std::borrow::Cow;

use mapc_spec::Identity;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Collection, Label, Owner};

/// One line of a runs file.
#[derive(Debug, Deserialize)]
#[non_exhaustive]
pub struct RunLine<'a> {
    /// Kept as text, so that it comes back exactly as it was given.
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    level: Option<Value>,
    /// The text of an input file.
    #[serde(borrow)]
    pub input: Cow<'a, str>,
    /// These two are in the lines that we write, so that they still find their level when others are
    /// added before it.
    identity: Option<Value>,
    title: Option<Value>,
}

impl<'a> RunLine<'a> {
    /// What a line should look like, for messages.
    pub const FORM: &'static str =
        r#"a run is one line like {"id": "a", "level": 0, "input": "…"}"#;

    /// Reads a line, or says what is wrong with it.
    pub fn parse(text: &'a str) -> Result<RunLine<'a>, String> {
        // serde would also take a list of values.
        if !text.starts_with('{') {
            return Err(format!("this is no JSON object; {}", RunLine::FORM));
        }
        serde_json::from_str(text).map_err(|error| {
            format!(
                "{}; {}",
                error.to_string().replace(" at line 1 column", " at column"),
                RunLine::FORM
            )
        })
    }

    /// The `id` of a line that cannot be read as a run.
    pub fn id_of(text: &'a str) -> Option<&'a RawValue> {
        #[derive(Deserialize)]
        struct Id<'a> {
            #[serde(borrow)]
            id: Option<&'a RawValue>,
        }
        serde_json::from_str::<Id>(text).ok().filter(|_| text.starts_with('{'))?.id
    }

    /// Whether a line is an answer of `solve` or `improve`.
    pub(super) fn is_answer(text: &str) -> bool {
        #[derive(Deserialize)]
        struct Answer {
            searched: Option<IgnoredAny>,
        }
        serde_json::from_str(text).is_ok_and(|Answer { searched }| searched.is_some())
    }

    /// The level that it is for, or why it names none.
    pub fn owner(&self, collection: &Collection) -> Result<Owner, String> {
        // Tools that keep every number as a float write `3.0`.
        let number = self.level.as_ref().and_then(Value::as_f64);
        let index = number
            .filter(|index| *index >= 0.0 && index.fract() == 0.0)
            .map(|index| index as usize);
        let identity = self.identity.as_ref().and_then(Value::as_str).and_then(Identity::parse);
        let level = match (&self.level, index) {
            _ if identity.is_some() => {
                let name = self.title.as_ref().and_then(Value::as_str).unwrap_or_default();
                return Ok(collection.owner(Label { identity, name, index }));
            }
            (None, _) if collection.len() == 1 => Ok(0),
            (_, Some(index)) if index < collection.len() => Ok(index),
            (_, Some(index)) => {
                Err(mapc::LevelError::unknown(&index.to_string(), collection.len()))
            }
            (Some(Value::String(name)), _) => collection.choose(name),
            _ => return Err("`level` must be an index from 0, or a level's name".into()),
        };
        level.map(Owner::Level).map_err(|error| error.to_string())
    }
}

/// The line for a run of a level, with its line end.
pub(crate) fn write(collection: &Collection, level: usize, input: &str) -> String {
    #[derive(Serialize)]
    struct Written<'a> {
        id: String,
        level: usize,
        title: &'a str,
        identity: Option<String>,
        input: &'a str,
    }
    let identity = collection.identity(level).map(|identity| identity.to_string());
    let title = collection.names(level).shown();
    mapc_media::json(&Written { id: level.to_string(), level, title, identity, input }) + "\n"
}
