//! N's level strings and userlevels files, with NReality's mods.
//!
//! [`syntax`] reads a text into a tree, which [`lower`] turns into the IR and the editors ask
//! about. [`mod@write`] is the way back. All three take their names and numbers from
//! [`vocabulary`], the meaning of each field from [`glossary`], and places on the map from
//! [`geometry`].

pub(crate) mod geometry;
pub(crate) mod glossary;
pub(crate) mod lower;
pub(crate) mod syntax;
pub(crate) mod vocabulary;
pub(crate) mod write;

pub(crate) use mapc_media::is_demo;
pub(crate) use syntax::{is_certain, is_likely};
