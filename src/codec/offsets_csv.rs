//! The CSV of `kafka-consumer-groups`: `topic,partition,offset`, or with the group in front.

use crate::model::cluster::Positions;

/// No field ever needs quoting: a topic's name has only letters, digits, dots, dashes and underscores.
pub fn write(offsets: &Positions) -> String {
    offsets.iter().map(|((topic, partition), offset)| format!("{topic},{partition},{offset}\n")).collect()
}

/// Where a row of headings puts each field.
struct Columns {
    group: Option<usize>,
    topic_partition_offset: [usize; 3],
    count: usize,
}

impl Columns {
    fn named_by(fields: &[&str]) -> Option<Self> {
        let find = |name| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
        let topic_partition_offset = [find("topic")?, find("partition")?, find("offset")?];
        Some(Self { group: find("group"), topic_partition_offset, count: fields.len() })
    }
}

fn no_row(line: u64) -> String {
    format!("line {line} is not `topic,partition,offset` or `group,topic,partition,offset`")
}

/// Three zeros after a point could be a thousand.
fn whole<T: std::str::FromStr>(field: &str) -> Option<T> {
    let digits = field.strip_suffix(".0").or(field.strip_suffix(".00")).unwrap_or(field);
    digits.parse().ok().filter(|_| !digits.starts_with('-'))
}

/// Also takes what a spreadsheet makes of it: semicolons or tabs, empty rows, and headings, which may have a title above
/// them and put the columns in any order among others.
pub fn parse(text: &str, group: &str) -> Result<Positions, String> {
    let delimiter =
        [b',', b';', b'\t'].into_iter().max_by_key(|delimiter| text.bytes().filter(|byte| byte == delimiter).count());
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .comment(Some(b'#'))
        .delimiter(delimiter.unwrap_or(b','));
    let (mut offsets, mut columns, mut title) = (Positions::new(), None::<Columns>, None);
    for row in reader.from_reader(text.as_bytes()).records() {
        let row = row.map_err(|error| error.to_string())?;
        let line = row.position().map_or(0, csv::Position::line);
        let mut fields: Vec<&str> = row.iter().collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if let Some(named) = Columns::named_by(&fields) {
            (columns, title) = (Some(named), None);
            continue;
        }
        let field = |place: usize| fields.get(place).copied().unwrap_or_default();
        let (owner, [topic, partition, offset]) = match (&columns, &fields[..]) {
            (_, [] | ["sep="]) => continue,
            (Some(columns), _) if fields.len() > columns.count => {
                return Err(format!("line {line} has more fields than there are headings"));
            }
            (Some(columns), _) => (columns.group.map(field), columns.topic_partition_offset.map(field)),
            (None, &[topic, partition, offset]) => (None, [topic, partition, offset]),
            (None, &[owner, topic, partition, offset]) if owner == group || whole::<i32>(topic).is_none() => {
                (Some(owner), [topic, partition, offset])
            }
            // Only a row of headings below makes it a title, and one with numbers is a faulty row in any case.
            _ if fields.iter().filter(|field| whole::<i64>(field).is_some()).count() > 1 => return Err(no_row(line)),
            _ => {
                title = title.or(Some(line));
                continue;
            }
        };
        let (partition, offset) = match (whole(partition), whole(offset)) {
            (Some(_), _) if owner.is_some_and(|owner| owner != group && !owner.is_empty()) => continue,
            _ if topic.is_empty() || owner == Some("") => return Err(format!("line {line} lacks its topic or group")),
            (Some(partition), Some(offset)) => (partition, offset),
            (None, _) => {
                return Err(format!("line {line}: the partition `{partition:.40}` is not a plain whole number"));
            }
            (_, None) => return Err(format!("line {line}: the offset `{offset:.40}` is not a plain whole number")),
        };
        if offsets.insert((topic.to_owned(), partition), offset).is_some_and(|earlier| earlier != offset) {
            return Err(format!("line {line} gives partition {partition} of `{topic}` a second offset"));
        }
    }
    match title {
        Some(line) => Err(no_row(line)),
        None if offsets.is_empty() => Err(format!("it has no row for the group `{group}`")),
        None => Ok(offsets),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_gives_the_same_offsets() {
        let expected: Positions = [(("a.b".into(), 0), 5), (("a.b".into(), 1), 7)].into();
        for text in [
            &write(&expected),
            "Topic;Partition;Offset\r\n\"a.b\";0;5\r\n;;\r\na.b; 1; 7",
            "sep=;\na.b;0;5.0\na.b;1;7.00",
            "Offsets, January\n\nOffset,Note,Topic,Partition\n5,,a.b,0\n7,\"late, again\",a.b,1",
            "topic,partition,offset,group\na.b,0,5,g\na.b,0,9,other\na.b,1,7,g",
            "g\ta.b\t0\t5\nother\ta.b\t0\t9\ng\ta.b\t1\t7\n",
        ] {
            assert_eq!(parse(text, "g"), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn a_row_that_could_mean_something_else_is_refused() {
        for text in [
            "t,0,1,234",
            "t,0,1.2E+6",
            "t,0,-1",
            "t,0,1\nt,0,2",
            "topic,partition,offset\nt,0,1,234",
            "t,0,1.000",
            "t,0,1,234\ntopic,partition,offset",
            "t,0",
        ] {
            assert!(parse(&format!("u,0,0\n{text}"), "g").is_err(), "{text}");
        }
        assert!(parse("other,t,0,1", "g").is_err());
    }
}
