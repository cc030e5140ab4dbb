//! Finds the claims in a Markdown support matrix, and holds them against the capabilities.

use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Capability, Support, marks};
use crate::model::code::Code;
use crate::model::error::{Error, Place};

const KAFKA: [&str; 6] = ["kafka", "msgctl", "카프카", "カフカ", "кафка", "卡夫卡"];
const OTHER_BROKERS: [&str; 18] = [
    "rabbit",
    "pulsar",
    "nats",
    "sqs",
    "sns",
    "kinesis",
    "activemq",
    "artemis",
    "redis",
    "pubsub",
    "pub/sub",
    "servicebus",
    "service bus",
    "rocketmq",
    "mqtt",
    "amqp",
    "jms",
    "ibm mq",
];

#[derive(Clone, Default)]
struct Cell {
    text: String,
    line: usize,
}

struct Table {
    /// The innermost heading above it that names a broker.
    section: String,
    rows: Vec<Vec<Cell>>,
}

#[derive(Default)]
pub struct Verification {
    pub claims: usize,
    /// Each with the capability that it is about.
    pub findings: Vec<(Option<&'static str>, Error)>,
    /// Marked rows or columns that name no capability, with their lines.
    pub ignored: Vec<(usize, String)>,
}

pub fn verify(text: &str, file: &str, capabilities: &[Capability]) -> Verification {
    let mut verification = Verification::default();
    for Table { section, rows } in tables(text) {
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
        verification.check(strips, names, &section, file, capabilities);
    }
    if verification.claims == 0 && verification.findings.is_empty() {
        let cause = format!("{file} has no table with a claim about Kafka's capabilities");
        verification.findings.push((None, Error::new(Code::NoClaims, cause)));
    }
    verification
}

impl Verification {
    fn check(&mut self, strips: &[Vec<Cell>], names: usize, section: &str, file: &str, capabilities: &[Capability]) {
        let subjects: Vec<_> = strips[names].iter().map(|cell| named(&cell.text, capabilities)).collect();
        let mark_count = |strip: &&Vec<Cell>| {
            strip
                .iter()
                .zip(&subjects)
                .filter(|(cell, subject)| !subject.is_empty() && marks::read(&cell.text).is_some())
                .count()
        };
        let place = |cell: &Cell| {
            Some(Arc::new(Place { file: file.to_owned(), line: cell.line, shown: format!("{:.120}", cell.text) }))
        };
        let others = || strips.iter().enumerate().filter(|(index, _)| *index != names).map(|(_, strip)| strip);
        let labelled = |brokers: &[&str], strip: &[Cell]| mentions(&strip[0].text, brokers);
        let mut chosen: Vec<_> = others().filter(|strip| labelled(&KAFKA, strip)).collect();
        if chosen.is_empty() {
            if mentions(section, &OTHER_BROKERS) && !mentions(section, &KAFKA) {
                return;
            }
            chosen = others().filter(|strip| !labelled(&OTHER_BROKERS, strip) && mark_count(strip) > 0).collect();
            if chosen.len() == 1
                && others().any(|strip| labelled(&OTHER_BROKERS, strip))
                && 2 * mark_count(&chosen[0]) < subjects.len()
            {
                return;
            }
        }
        // Notes may begin like marks here and there, and have Kafka in their heading too.
        let most = chosen.iter().map(mark_count).max().unwrap_or(0);
        chosen.retain(|strip| most == 0 || 2 * mark_count(strip) > most);
        if chosen.len() > 1 && !labelled(&KAFKA, chosen[0]) {
            let cause = "this table has several sets of marks, and none is headed Kafka";
            return self.findings.push((None, Error::new(Code::ClaimUnreadable, cause).at(place(&chosen[0][0]))));
        }
        let is_matrix = subjects.iter().any(|subject| !subject.is_empty());
        for ((cell, subject), name) in chosen.iter().flat_map(|strip| strip.iter().zip(&subjects).zip(&strips[names])) {
            let claimed = marks::read(&cell.text);
            if subject.is_empty() && claimed.is_some() && is_matrix && cell.line + name.line > 2 * strips[0][0].line {
                self.ignored.push((name.line, name.text.clone()));
            }
            for capability in subject {
                self.claims += usize::from(claimed.is_some());
                self.findings
                    .extend(judge(capability, claimed).map(|error| (Some(capability.name), error.at(place(cell)))));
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

fn mentions(text: &str, brokers: &[&str]) -> bool {
    let text = text.to_lowercase();
    brokers.iter().any(|broker| text.contains(broker))
}

/// A cell may give a name in any spelling, beside a translation or a note, or give several.
fn named<'a>(cell: &str, capabilities: &'a [Capability]) -> Vec<&'a Capability> {
    let plain = |text: &str| {
        let letters: String = text.chars().filter(char::is_ascii_alphabetic).collect();
        letters
            .to_lowercase()
            .replace("acknowledgment", "acknowledgement")
            .trim_start_matches("supports")
            .trim_end_matches('s')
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

fn tables(text: &str) -> Vec<Table> {
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let (mut tables, mut headings) = (Vec::<Table>::new(), Vec::new());
    let (mut cell, mut is_struck) = (Cell::default(), false);
    for (event, span) in
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        match event {
            Event::Start(Tag::Table(_)) => {
                let names_broker = |heading: &&String| mentions(heading, &KAFKA) || mentions(heading, &OTHER_BROKERS);
                let section = headings.iter().rev().map(|(_, heading)| heading).find(names_broker);
                tables.push(Table { section: section.cloned().unwrap_or_default(), rows: Vec::new() });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                cell.line = 1 + line_ends.partition_point(|end| *end < span.start);
                tables.last_mut().into_iter().for_each(|table| table.rows.push(Vec::new()));
            }
            Event::Start(Tag::TableCell | Tag::Heading { .. }) => cell.text.clear(),
            Event::End(TagEnd::TableCell) => {
                tables
                    .last_mut()
                    .and_then(|table| table.rows.last_mut())
                    .into_iter()
                    .for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Heading(level)) => {
                headings.retain(|(above, _)| *above < level);
                headings.push((level, cell.text.clone()));
            }
            Event::Start(Tag::Strikethrough) => is_struck = true,
            Event::End(TagEnd::Strikethrough) => is_struck = false,
            Event::Text(text) | Event::Code(text) if !is_struck => cell.text.push_str(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") || tag.starts_with("<sup") => cell.text.push_str(" ("),
            _ => {}
        }
    }
    tables
}
