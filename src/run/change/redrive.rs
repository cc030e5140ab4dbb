//! Plans a redrive: which dead letters have no copy yet, and where each goes.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use super::{AuditLog, Selection, planned};
use crate::model::envelope::REDRIVEN;
use crate::model::error::Result;
use crate::model::letter::letter_name;
use crate::model::record::Record;
use crate::model::time::Position;
use crate::plan::{self, Change, Effect, Ground, Plan, Redrive, Stretch};
use crate::run::inspect::Inspector;
use crate::run::read::{self, Begin};

/// The machine that made a copy may have had a clock behind that of the letter's writer.
const CLOCK_SKEW_MS: i64 = 3_600_000;

/// The partitions and offsets of letters, by the group that gave up on them.
type PlacesByGroup = BTreeMap<Option<String>, Vec<(i32, i64)>>;

impl Inspector {
    /// The letters that have a copy in that topic already. The topic is the record, so it holds for
    /// every machine and after any crash.
    pub(super) fn copies_in(&self, topic: &str, oldest_letter: i64) -> Result<HashSet<Vec<u8>>> {
        let (since, mut names) = (Position::Time((oldest_letter - CLOCK_SKEW_MS).max(0)), HashSet::new());
        log::info!("looking in `{topic}` for copies that were sent before");
        read::run(&self.query(topic, Begin::At(since)), &mut |record: &Record<'_>| {
            names.extend(record.body.headers.get(REDRIVEN).flatten().map(<[u8]>::to_vec));
            ControlFlow::Continue(())
        })?;
        Ok(names)
    }

    pub fn plan_redrive(&mut self, selection: &mut Selection, to: Option<String>, log: &AuditLog) -> Result<Plan> {
        self.partition_count(&selection.topic)?;
        let topic_id = id_of(&self.ground(&[&selection.topic])?, &selection.topic);
        let mut found: BTreeMap<String, PlacesByGroup> = BTreeMap::new();
        let (mut oldest, mut without_origin, mut redriven_before) = (i64::MAX, 0, 0);
        // The log still knows of copies that the target has lost to retention or compaction.
        let applied = log.entries()?.into_iter().filter(|entry| {
            entry.effect == Some(Effect::Applied) && id_of(&entry.plan.ground, &selection.topic) == topic_id
        });
        let earlier: Vec<Redrive> = applied
            .filter_map(|entry| match entry.plan.change {
                Change::Redrive(earlier) if earlier.topic == selection.topic && earlier.to == to => Some(earlier),
                _ => None,
            })
            .collect();
        self.letters(selection, |record, _, origin| {
            if earlier.iter().any(|earlier| earlier.holds(record.partition, record.offset)) {
                redriven_before += 1;
                return ControlFlow::Continue(());
            }
            match to.clone().or(origin.topic) {
                Some(target) => found
                    .entry(target)
                    .or_default()
                    .entry(origin.group)
                    .or_default()
                    .push((record.partition, record.offset)),
                None => without_origin += 1,
            }
            oldest = oldest.min(record.timestamp);
            ControlFlow::Continue(())
        })?;
        let (groups, mut chosen, mut routes) = (self.all_groups()?, Vec::new(), Vec::new());
        for (target, mut by_group) in found {
            self.partition_count(&target)?;
            let copies = self.copies_in(&target, oldest)?;
            for places in by_group.values_mut() {
                redriven_before += places
                    .extract_if(.., |(partition, offset)| {
                        copies.contains(letter_name(&topic_id, *partition, *offset).as_bytes())
                    })
                    .count() as u64;
            }
            by_group.retain(|_, places| !places.is_empty());
            let is_other = |name: &String| to.is_some() || by_group.keys().any(|group| group.as_ref() != Some(name));
            let readers = groups
                .iter()
                .filter(|group| group.topics().any(|topic| topic == target))
                .map(|group| group.name.clone());
            let (other_groups, messages) =
                (readers.filter(is_other).collect(), by_group.values().map(Vec::len).sum::<usize>() as u64);
            routes.extend((messages > 0).then_some(plan::Route { topic: target, messages, other_groups }));
            chosen.extend(by_group.into_values().flatten());
        }
        let topics: Vec<&str> = routes.iter().map(|route| route.topic.as_str()).chain([&*selection.topic]).collect();
        let (ground, partitions) = (self.ground(&topics)?, Stretch::covering(chosen));
        Ok(planned(
            ground,
            Change::Redrive(Redrive {
                topic: selection.topic.clone(),
                to,
                partitions,
                routes,
                oldest,
                redriven_before,
                without_origin,
            }),
        ))
    }
}

pub(super) fn id_of(ground: &Ground, topic: &str) -> String {
    ground
        .topics
        .iter()
        .find(|identity| identity.topic == topic)
        .map(|identity| identity.id.clone())
        .unwrap_or_default()
}
