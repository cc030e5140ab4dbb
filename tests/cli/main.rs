//! What the built binary does with no broker.

#[path = "../support/mod.rs"]
mod support;

mod capabilities;
mod client_file;
mod completions;
mod config;
mod demo;
mod generated;
mod init;
mod layout;
mod limits;
mod manual;
mod stages;
mod validate;
