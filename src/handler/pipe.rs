//! What can be learnt of a pipe without using it.

use std::os::fd::AsFd;

use rustix::event::{PollFd, PollFlags, Timespec};

/// Whether the pipe's reader has left, which a write would show only when there is something to write.
pub fn is_closed(out: &impl AsFd) -> bool {
    let mut watched = [PollFd::new(out, PollFlags::empty())];
    rustix::event::poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// The bytes that were written and not yet read. Linux answers for either end, even after the other has closed.
pub fn unread(pipe: &impl AsFd) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}
