//! The built binary against Apache Kafka, which these tests start themselves.

#[path = "../support/mod.rs"]
mod support;

mod changes;
mod consume;
mod dead_letters;
mod groups;
mod inspect;
mod kafka;
mod outages;
mod publish;
mod read;
mod redrive;
mod replay;
mod workers;
