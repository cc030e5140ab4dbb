//! The built binary against Apache Kafka, which these tests start themselves.

#[path = "../support/mod.rs"]
mod support;

mod acls;
mod apicurio;
mod batches;
mod capabilities;
mod changes;
mod consume;
mod dead_letters;
mod doctor;
mod examples;
mod filter;
mod finished;
mod formats;
mod groups;
mod http;
mod inspect;
mod kafka;
mod live;
mod main_job;
mod manual;
mod operating;
mod outages;
mod outputs;
mod publish;
mod read;
mod reconcile;
mod redrive;
mod relay;
mod replay;
mod resume;
mod retry_topics;
mod rotation;
mod schemas;
mod secured;
mod security;
mod sequences;
mod surroundings;
mod transactions;
mod web;
mod workers;
