//! The words that every other part shares: records, outcomes, errors and units.

pub mod cluster;
pub mod code;
pub mod envelope;
pub mod error;
pub mod finished;
#[cfg(test)]
pub mod fuzz;
pub mod json;
pub mod letter;
pub mod outcome;
pub mod record;
pub mod text;
pub mod time;
