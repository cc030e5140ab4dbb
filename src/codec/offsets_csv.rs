//! The CSV of `kafka-consumer-groups`: `topic,partition,offset`, or with the group in front.

use crate::model::cluster::Positions;

/// No field ever needs quoting: a topic's name has only letters, digits, dots, dashes and underscores.
pub fn write(offsets: &Positions) -> String {
    offsets.iter().map(|((topic, partition), offset)| format!("{topic},{partition},{offset}\n")).collect()
}

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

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
        let named = fields.iter().position(|field| field.to_lowercase().contains("group"));
        // Kafka's own layout has the group there, whatever its heading. A spreadsheet's row numbers have none.
        let is_usual = fields.len() == 4 && topic_partition_offset == [1, 2, 3] && !["", "#"].contains(&fields[0]);
        Some(Self { group: named.or(is_usual.then_some(0)), topic_partition_offset, count: fields.len() })
    }

    /// Whether a row names the group in a column that is not known to hold groups.
    fn overlook(&self, group: &str, fields: &[&str]) -> bool {
        let names_it = |(place, cell): (usize, &&str)| *cell == group && place != self.topic_partition_offset[0];
        self.group.is_none() && whole::<i64>(group).is_none() && fields.iter().enumerate().any(names_it)
    }

    /// If so, `#` may begin a cell and not a comment.
    fn begin_with_another(&self) -> bool {
        self.group != Some(0) && !self.topic_partition_offset.contains(&0)
    }
}

fn rows(text: &str, delimiter: u8, comment: Option<u8>) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).comment(comment).delimiter(delimiter);
    reader.from_reader(text.as_bytes()).into_records()
}

fn fields(row: &csv::StringRecord) -> Vec<&str> {
    let mut fields: Vec<&str> = row.iter().collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// That under which the text has headings, with them; otherwise the commonest.
fn delimiter(text: &str) -> (u8, Option<Columns>) {
    let headed = DELIMITERS.into_iter().find_map(|delimiter| {
        let columns = rows(text, delimiter, None).flatten().find_map(|row| Columns::named_by(&fields(&row)))?;
        Some((delimiter, Some(columns)))
    });
    let uses = |delimiter: &u8| text.bytes().filter(|byte| byte == delimiter).count();
    headed.unwrap_or_else(|| (DELIMITERS.into_iter().max_by_key(uses).unwrap_or(b','), None))
}

/// Three zeros after a point could be a thousand.
fn whole<T: std::str::FromStr>(field: &str) -> Option<T> {
    let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| field.strip_suffix(zeros)).unwrap_or(field);
    digits.parse().ok().filter(|_| !digits.starts_with('-'))
}

/// Also takes what a spreadsheet makes of it: semicolons or tabs, empty rows, and headings, which may have a title above
/// them and put the columns in any order among others.
pub fn parse(text: &str, group: &str) -> Result<Positions, String> {
    let (delimiter, headings) = delimiter(text);
    let comment = (!headings.as_ref().is_some_and(Columns::begin_with_another)).then_some(b'#');
    let (mut offsets, mut columns) = (Positions::new(), None::<Columns>);
    for row in rows(text, delimiter, comment) {
        let row = row.map_err(|error| error.to_string())?;
        let (line, fields) = (row.position().map_or(0, csv::Position::line), fields(&row));
        if let Some(named) = Columns::named_by(&fields) {
            columns = Some(named);
            continue;
        }
        let field = |place: usize| fields.get(place).copied().unwrap_or_default();
        let (owner, [topic, partition, offset]) = match (&columns, &fields[..]) {
            (_, [] | ["sep="]) => continue,
            (Some(columns), _) if fields.len() > columns.count => {
                return Err(format!("line {line} has more fields than there are headings"));
            }
            (Some(columns), _) if columns.overlook(group, &fields) => {
                return Err(format!("line {line} names the group, but no heading has the word `group`"));
            }
            (Some(columns), _) => (columns.group.map(field), columns.topic_partition_offset.map(field)),
            // A title. With a number, it may be a row that was cut.
            (None, _) if headings.is_some() && fields.iter().all(|field| whole::<i64>(field).is_none()) => continue,
            (None, &[topic, partition, offset]) => (None, [topic, partition, offset]),
            (None, &[owner, topic, partition, offset]) if owner == group || whole::<i32>(topic).is_none() => {
                (Some(owner), [topic, partition, offset])
            }
            _ => return Err(format!("line {line} is not `topic,partition,offset` or `group,topic,partition,offset`")),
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
    match columns.and_then(|columns| columns.group) {
        _ if !offsets.is_empty() => Ok(offsets),
        Some(place) => {
            Err(format!("it has no row for the group `{group}`, which column {} is taken to name", place + 1))
        }
        None => Err(format!("it has no row for the group `{group}`")),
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
            "Gruppe,Topic,Partition,Offset\ng,a.b,0,5\nother,c,0,9\ng,a.b,1,7",
            "Topic,Partition,Offset,Consumer Group\na.b,0,5,g\nc,0,9,other\na.b,1,7,g",
            "Note,Offset,Topic,Partition\n#12,5,a.b,0\n,7,a.b,1",
            "#,Topic,Partition,Offset\n1,a.b,0,5\n2,a.b,1,7",
            "# by hand,\"\na.b,0,5\n#a.b,0,6\na.b,1,7",
            "Offsets;;2027-01-04\ntopic;partition;offset;note\na.b;0;5,00;a,b,c,d,e,f,g,h,i,j,k,l\na.b;1;7",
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
            "t,0\ntopic,partition,offset",
            "topic,partition,offset,app\nt,0,1,g\nv,0,1,other",
        ] {
            assert!(parse(&format!("u,0,0\n{text}"), "g").is_err(), "{text}");
        }
        assert!(parse("other,t,0,1", "g").is_err());
    }
}
