//! The built binary against Apache Kafka, which these tests start themselves.

#[path = "../support/mod.rs"]
mod support;

mod consume;
mod dead_letters;
mod groups;
mod kafka;
mod outages;
mod publish;
mod read;
mod workers;
