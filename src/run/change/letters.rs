//! Chooses dead letters, to list or to redrive.

use std::ops::ControlFlow;

use crate::codec::{Forms, has_key};
use crate::model::error::Result;
use crate::model::letter::{Origin, without_numbers};
use crate::model::record::Record;
use crate::model::time::Position;
use crate::run::Sieve;
use crate::run::inspect::Inspector;
use crate::run::read::{self, Begin, Query};

/// Which dead letters a command is about.
pub struct Selection {
    pub topic: String,
    pub partitions: Vec<i32>,
    pub from: Position,
    pub until: Position,
    pub key: Option<Vec<u8>>,
    /// Part of the code or of the reason.
    pub matching: Option<String>,
    pub origin_topic: Option<String>,
    pub origin_group: Option<String>,
    /// By the topic that a letter came from, and last for any other. With none, nothing is decoded or filtered.
    pub sieves: Vec<(Option<String>, Sieve)>,
}

impl Inspector {
    pub(super) fn query(&self, topic: &str, begin: Begin) -> Query {
        Query::with_headers(&self.cluster, topic, begin, self.timeout)
    }

    /// Gives each as its sieve shows it.
    pub fn letters(
        &self,
        selection: &mut Selection,
        mut each: impl FnMut(&Record<'_>, Forms, Origin) -> ControlFlow<()>,
    ) -> Result<()> {
        let query = Query {
            partitions: selection.partitions.clone(),
            end: Some(selection.until),
            ..self.query(&selection.topic, Begin::At(selection.from))
        };
        let (mut is_empty, mut has_letter) = (true, false);
        read::try_each(&query, |record| {
            let origin = Origin::of(record.body.headers);
            (is_empty, has_letter) = (false, has_letter || origin.writer.is_some());
            // The text may have been copied from a summary.
            let holds = |said: &str, text: &str| {
                said.contains(text) || (text.contains('#') && without_numbers(said).contains(text))
            };
            let says = |text: &str| [&origin.code, &origin.reason].into_iter().flatten().any(|said| holds(said, text));
            let is_chosen = selection.matching.as_deref().is_none_or(says)
                && (selection.origin_topic.is_none() || selection.origin_topic == origin.topic)
                && (selection.origin_group.is_none() || selection.origin_group == origin.group);
            let sieves = &mut selection.sieves;
            let own = sieves.iter().position(|(topic, _)| topic.is_none() || *topic == origin.topic);
            let shown = match own.map(|own| &mut sieves[own].1) {
                _ if !is_chosen => None,
                Some(sieve) => sieve.pass(record, |object| {
                    object.value("origin", &serde_json::json!(origin));
                })?,
                None => Some((*record, Forms::default())),
            };
            Ok(match shown.filter(|shown| selection.key.as_deref().is_none_or(|key| has_key(shown, key))) {
                Some((record, forms)) => each(&record, forms, origin),
                None => ControlFlow::Continue(()),
            })
        })?;
        if !is_empty && !has_letter {
            log::warn!("no record there says where it died; is `{}` a dead-letter topic?", selection.topic);
        }
        Ok(())
    }
}
