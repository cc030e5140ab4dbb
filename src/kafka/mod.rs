//! The only part that names rdkafka. Raw calls sit in small wrappers, and nothing raw leaves this folder.
#![allow(unsafe_code)]

mod admin;
mod admin_groups;
mod client;
mod cluster;
mod errors;
mod fetch;
mod group;
mod handle;
mod handover;
mod mock;
mod partitions;
mod permissions;
mod producer;
mod queue;
mod settings;
mod socket;
mod token;
mod transaction;
mod watch;

pub use client::{Client, Patience};
use cluster::Topic;
use fetch::Fetcher;
pub use fetch::{Fetched, RangeReader};
pub use group::{Group, GroupEvent, Rebalance};
pub use mock::MockCluster;
pub use partitions::Offsets;
pub use producer::Producer;
pub use settings::{Pace, Settings, client_knows, refused_properties};
pub use transaction::Membership;
