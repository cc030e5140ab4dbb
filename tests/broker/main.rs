//! The built binary against Apache Kafka, which these tests start themselves.

#[path = "../support/mod.rs"]
mod support;

mod acls;
mod capabilities;
mod changes;
mod consume;
mod dead_letters;
mod doctor;
mod groups;
mod inspect;
mod kafka;
mod live;
mod outages;
mod publish;
mod read;
mod redrive;
mod replay;
mod rotation;
mod secured;
mod security;
mod web;
mod workers;
