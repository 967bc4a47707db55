//! The dungeon rules, and the prompt.

mod corpus;
mod prompt;
mod rules;
