//! The syntax tree of a file of N levels. It holds any text, and loses none of it.
//!
//! ```text
//! file     parts: the header, prose, faulty levels, and records
//! record   $name#author#type#data#demo#
//! data     tiles|objects|background|foreground|category|object mods|player mods|areas
//! object   code^base^own^listener^path        area   number^corners^sends
//! mod      number,name,value                  group  fields between commas
//! ```
//!
//! N refuses nothing, so dividing a level always succeeds, and a malformed value spoils only itself.
//! Each node is a [`Text`] that is divided only when it is asked for its children. So the tiles are
//! one node, and memory does not grow with the length of a list.

pub(crate) mod escapes;
mod finder;
pub(crate) mod grammar;
mod object;
mod record;
mod roles;
mod text;

pub(crate) use finder::parts::HEADER_END;
pub(crate) use finder::parts::{Finder, is_certain, is_likely};
pub(crate) use object::{Entry, Group, Object, Side};
pub(crate) use record::{Content, EntryId, IdUse, Mod, Part, Record, Slot};
pub(crate) use roles::{Field, Role, Subject};
pub(crate) use text::{
    PADDING, Text, is_blank, is_given, is_tile, squeeze, unpadded, unwrap_lines,
};
