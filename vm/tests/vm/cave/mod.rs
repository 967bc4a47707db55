//! The cave rules.

mod corpus;
mod examples;
mod plain;
mod random;
mod rules;
