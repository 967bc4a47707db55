//! The platform rules, against runs recorded from the original game.

mod corpus;
