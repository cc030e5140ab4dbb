//! Finds the claims in a Markdown support matrix, and holds them against the capabilities.

use std::sync::Arc;

use super::tables::{self, Cell, Table};
use super::{Capability, Support, marks};
use crate::model::code::Code;
use crate::model::error::{Error, Place};

// Words that a label may hold, in lower case.
const KAFKA: &str = "kafka|msgctl|카프카|カフカ|кафка|卡夫卡";
const OTHER_BROKERS: &str = "rabbit|pulsar|nats|sqs|sns|kinesis|activemq|artemis|redis|pubsub|pub/sub|servicebus|\
    service bus|event hub|eventhub|rocketmq|mqtt|amqp|jms|ibm mq";
const ASIDES: &str = "note|comment|remark|reason|planned|roadmap|비고|備考|备注|anmerkung";
const SUPPORT: &str = "support|status|available|지원|支持|対応";
const NEGATIONS: &str = "unsupported|not supported|missing|미지원|不支持|非対応";

#[derive(Default)]
pub struct Verification {
    pub claims: usize,
    /// Those among them that only a profile or a destination could decide.
    pub undecided: usize,
    /// Each with the capability that it is about.
    pub findings: Vec<(Option<&'static str>, Error)>,
    /// Marked rows or columns that name no capability, with their lines.
    pub ignored: Vec<(usize, String)>,
}

pub fn verify(text: &str, file: &str, capabilities: &[Capability]) -> Verification {
    let mut verification = Verification::default();
    let (tables, strays) = tables::parse(text, is_about_kafka);
    for row in strays.iter().filter(|row| row.text.split('|').any(|cell| !named(cell, capabilities).is_empty())) {
        let error = Error::new(Code::ClaimUnreadable, "this row is in no table").at(place(file, row));
        verification
            .findings
            .push((None, error.then("Mend the table's blank lines, indentation or |---| line, or fence it as code.")));
    }
    for Table { title_says, mut rows } in tables {
        let is_others = title_says == Some(false);
        keep_kafkas_rows(&mut rows, capabilities);
        let width = rows.first().map_or(0, Vec::len);
        let columns: Vec<Vec<Cell>> = (0..width)
            .map(|index| rows.iter().map(|row| row.get(index).cloned().unwrap_or_default()).collect())
            .collect();
        let known = |cells: &[Cell]| cells.iter().filter(|cell| !named(&cell.text, capabilities).is_empty()).count();
        let by_column = (0..width).rev().max_by_key(|index| known(&columns[*index][1..]));
        let Some(names) = by_column else { continue };
        // Capabilities run down a column or along the head; `strips` run the same way, each with its label first.
        let (strips, names) =
            if known(&rows[0]) > known(&columns[names][1..]) { (&rows, 0) } else { (&columns, names) };
        verification.check(strips, names, is_others, file, capabilities);
    }
    if verification.claims == 0 && verification.findings.is_empty() {
        let cause = format!("{file} has no table with a claim about Kafka's capabilities");
        verification.findings.push((None, Error::new(Code::NoClaims, cause)));
    }
    verification
}

fn place(file: &str, cell: &Cell) -> Option<Arc<Place>> {
    Some(Arc::new(Place { file: file.to_owned(), line: cell.line, shown: format!("{:.120}", cell.text) }))
}

/// Where a column names each row's broker, the rows of other brokers go.
fn keep_kafkas_rows(rows: &mut Vec<Vec<Cell>>, capabilities: &[Capability]) {
    let broker = |row: &Vec<Cell>, index: usize| is_about_kafka(&row.get(index)?.text);
    let names_capabilities = |row: &Vec<Cell>| row.iter().any(|cell| !named(&cell.text, capabilities).is_empty());
    let is_broker =
        |row: &Vec<Cell>, index: usize| broker(row, index).is_some() && row[index].text.split(' ').count() <= 3;
    let Some((head, body)) = rows.split_first().filter(|(head, _)| !names_capabilities(head)) else { return };
    if let Some(index) = (0..head.len()).find(|index| body.iter().all(|row| is_broker(row, *index))) {
        rows.extract_if(1.., |row| broker(row, index) == Some(false)).for_each(drop);
    }
}

impl Verification {
    /// `is_others` says that the table stands in another broker's section.
    fn check(&mut self, strips: &[Vec<Cell>], names: usize, is_others: bool, file: &str, capabilities: &[Capability]) {
        let subjects: Vec<_> = strips[names].iter().map(|cell| named(&cell.text, capabilities)).collect();
        if subjects.iter().all(Vec::is_empty) {
            return;
        }
        let mark_count = |strip: &[Cell]| {
            strip
                .iter()
                .zip(&subjects)
                .filter(|(cell, subject)| !subject.is_empty() && marks::read(&cell.text).is_some())
                .count()
        };
        let others =
            strips.iter().enumerate().filter(|(index, strip)| *index != names && !mentions(&strip[0].text, ASIDES));
        let of = |broker| {
            Vec::from_iter(
                others.clone().map(|(_, strip)| strip).filter(|strip| is_about_kafka(&strip[0].text) == broker),
            )
        };
        let (mut chosen, mut unnamed) = (of(Some(true)), of(None));
        let is_ambiguous = chosen.is_empty() && !is_others && of(Some(false)).is_empty() && {
            // A note may begin like a mark here and there.
            let most = unnamed.iter().map(|strip| mark_count(strip)).max().unwrap_or(0);
            unnamed.retain(|strip| 2 * mark_count(strip) > most || (most == 0 && mentions(&strip[0].text, SUPPORT)));
            chosen = unnamed;
            chosen.len() > 1
        };
        if chosen.iter().any(|strip| mark_count(strip) > 0) {
            chosen.retain(|strip| mark_count(strip) > 0);
        }
        if let Some(strip) = chosen.iter().find(|strip| is_ambiguous || mentions(&strip[0].text, NEGATIONS)) {
            let cause = if is_ambiguous {
                "this table has several sets of marks, and none is headed Kafka"
            } else {
                "under this heading, a mark could mean either"
            };
            return self.findings.push((None, Error::new(Code::ClaimUnreadable, cause).at(place(file, &strip[0]))));
        }
        for ((cell, subject), name) in chosen.iter().flat_map(|strip| strip.iter().zip(&subjects).zip(&strips[names])) {
            let (claimed, is_label) = (marks::read(&cell.text), cell.line == strips[0][0].line);
            if subject.is_empty() && claimed.is_some() && !is_label {
                self.ignored.push((name.line, name.text.clone()));
            }
            for capability in subject {
                self.claims += usize::from(claimed.is_some());
                self.undecided += usize::from(
                    capability.support == Support::Conditional
                        && claimed.is_some_and(|mark| mark != Support::Conditional),
                );
                self.findings.extend(
                    judge(capability, claimed).map(|error| (Some(capability.name), error.at(place(file, cell)))),
                );
            }
        }
    }
}

fn judge(Capability { name, support, depends, reason }: &Capability, claimed: Option<Support>) -> Option<Error> {
    let Some(claimed) = claimed else {
        return Some(Error::new(Code::ClaimUnreadable, format!("the mark for {name} cannot be read")));
    };
    if claimed == *support || *support == Support::Conditional || (claimed == Support::Conditional && *depends) {
        return None;
    }
    let code = if claimed > *support { Code::ClaimTooStrong } else { Code::ClaimTooWeak };
    Some(Error::new(
        code,
        format!("the document says {} to {name}, and it is {}: {reason}", claimed.name(), support.name()),
    ))
}

fn first_mention(text: &str, words: &str) -> Option<usize> {
    let text = text.to_lowercase();
    words.split('|').filter_map(|word| text.find(word)).min()
}

fn mentions(text: &str, words: &str) -> bool {
    first_mention(text, words).is_some()
}

/// By the broker that it names first, if any.
fn is_about_kafka(text: &str) -> Option<bool> {
    let (kafka, other) = (first_mention(text, KAFKA), first_mention(text, OTHER_BROKERS));
    kafka.or(other).map(|_| kafka.unwrap_or(usize::MAX) < other.unwrap_or(usize::MAX))
}

/// A cell may give a name in any spelling, beside a translation or a note, or give several.
fn named<'a>(cell: &str, capabilities: &'a [Capability]) -> Vec<&'a Capability> {
    let plain = |text: &str| {
        let letters = text.to_lowercase().replace(|each: char| !each.is_ascii_alphabetic(), "");
        let name = letters.replace("acknowledgment", "acknowledgement").replace("publishing", "publish");
        let endings = ["support", "s", "queue", "topic"];
        endings
            .iter()
            .fold(name.trim_start_matches("supports"), |name, ending| name.trim_end_matches(ending))
            .to_owned()
    };
    let parts = cell
        .split(['(', ')', '[', ']', '（', '）', ':', ',', '/', '—', '–', '`', '\n'])
        .flat_map(|part| part.split(" - "));
    let parts: Vec<_> = parts.map(plain).collect();
    capabilities
        .iter()
        .filter(|capability| parts.iter().any(|part| part.eq_ignore_ascii_case(capability.name)))
        .collect()
}
