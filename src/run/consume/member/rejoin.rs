//! When a member leaves its group and joins with a new client: for new credentials, or because it had lost its place.

use std::time::Instant;

use super::Member;
use crate::kafka::Group;
use crate::model::error::Result;
use crate::settle::Engine;

#[derive(Clone, Copy)]
pub enum Rotation {
    None,
    /// `busy_at` is when a handler was last seen at work.
    Draining {
        since: Instant,
        busy_at: Instant,
    },
    /// It will join again with a client of the next generation.
    Leaving,
    /// It was refused, and will try again then.
    Resting(Instant),
}

impl Member<'_> {
    /// Says whether an assignment can be added to what it holds.
    pub(super) fn takes_id(&mut self, engine: &mut Engine) -> bool {
        let id = self.group.member_id();
        if engine.lanes().next().is_none() && self.rewinding.is_empty() {
            self.id = id;
        } else if id.is_some() {
            return self.is_still(id, engine);
        }
        true
    }

    /// Whether `id` is the one under which it holds its partitions. A static member that is evicted during a rebalance
    /// comes back under another, and the client does not say that others have had its partitions meanwhile.
    pub fn is_still(&mut self, id: Option<String>, engine: &mut Engine) -> bool {
        let is_same = id.is_some() && id == self.id;
        if id.is_some() && !is_same && !matches!(self.rotation, Rotation::Leaving) {
            log::warn!(
                "this member was out of group `{}` for a while; it drops its partitions and joins again",
                self.job.group
            );
            self.start_over(engine);
        }
        is_same
    }

    fn start_over(&mut self, engine: &mut Engine) {
        engine.handle_unassign_all();
        self.rewinding.clear();
        self.group.leave();
        (self.rotation, self.has_joined) = (Rotation::Leaving, false);
    }

    /// A member cannot change its client, so it finishes what it has begun, commits, leaves and joins again.
    /// Nobody waits for that, so a handler has all of its own time.
    pub fn rotate(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        match self.rotation {
            Rotation::None if self.group.client.is_outdated() => {
                self.rotation = Rotation::Draining { since: now, busy_at: now }
            }
            Rotation::Draining { since, busy_at } => {
                let held = engine.partitions();
                let (is_drained, is_committed) = self.drain(engine, &held, since);
                if engine.in_flight() > 0 {
                    self.rotation = Rotation::Draining { since, busy_at: now };
                } else if (is_drained && is_committed) || now >= busy_at + self.job.drain_timeout {
                    self.start_over(engine);
                }
            }
            Rotation::Leaving if self.group.has_left() => {
                log::info!("the consumer of generation {} is drained and closed", self.group.client.generation());
                self.join_again(engine)?;
            }
            Rotation::Resting(until) if until <= now => self.join_again(engine)?,
            Rotation::None | Rotation::Leaving | Rotation::Resting(_) => {}
        }
        Ok(())
    }

    fn join_again(&mut self, engine: &mut Engine) -> Result<()> {
        self.group = Group::join(self.group.client.successor(&self.waker)?, &self.job.topics(), &self.waker)?;
        (self.rotation, self.revoking_since) = (Rotation::None, None);
        self.rebalances.clear();
        // The answer to a commit that is still out would come to the last client.
        if std::mem::take(&mut self.awaits_commit) {
            engine.handle_commit(&[]);
        }
        Ok(())
    }
}
