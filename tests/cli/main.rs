//! What the built binary does with no broker.

#[path = "../support/mod.rs"]
mod support;

mod config;
mod demo;
mod generated;
mod stages;
