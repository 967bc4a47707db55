//! NReality's mods in play.

mod checklist;
mod corpus;
mod examples;
