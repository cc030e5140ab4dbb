//! The decisions of publishing: the eight stages, admission and deadlines. No I/O and no clock.
//!
//! Stages 1 to 3 are [`route`]. Stages 4 to 6 are [`Route::prepare`], [`time_left`] and
//! [`Route::admit`] with [`Window`]. The driver in `run::publisher` does 7 and 8.

pub mod absence;
mod floors;
mod gates;
mod ids;
mod rate;
mod sought;
mod stages;
mod window;

pub use floors::Floors;
pub use gates::{Gates, Path};
pub use ids::Ids;
pub use rate::due_after;
pub use sought::{Digest, Sought, Spot};
pub use stages::{Draft, Message, Options, Route, Scratch, SizeLimit, route, time_left};
pub use window::{Content, Entry, Window};
