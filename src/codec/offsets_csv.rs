//! The CSV of `kafka-consumer-groups`: `topic,partition,offset`, or with the group in front.

use crate::model::cluster::Positions;

/// No field ever needs quoting: a topic's name has only letters, digits, dots, dashes and underscores.
pub fn write(offsets: &Positions) -> String {
    offsets.iter().map(|((topic, partition), offset)| format!("{topic},{partition},{offset}\n")).collect()
}

/// Also takes what a spreadsheet makes of it: semicolons or tabs, a row of headings, and empty rows.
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
    let mut offsets = Positions::new();
    for row in reader.from_reader(text.as_bytes()).records() {
        let row = row.map_err(|error| error.to_string())?;
        let line = row.position().map_or(0, csv::Position::line);
        let mut fields: Vec<&str> = row.iter().collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        let (topic, partition, offset) = match fields[..] {
            [] => continue,
            [.., topic, partition, offset]
                if format!("{topic},{partition},{offset}").eq_ignore_ascii_case("topic,partition,offset") =>
            {
                continue;
            }
            [topic, partition, offset] => (topic, partition, offset),
            [named, topic, partition, offset] if named == group => (topic, partition, offset),
            [_, _, partition, _] if partition.parse::<i32>().is_ok() && fields[1].parse::<i32>().is_err() => continue,
            _ => return Err(format!("line {line} is not `topic,partition,offset` or `group,topic,partition,offset`")),
        };
        let numbers = partition
            .parse::<i32>()
            .ok()
            .zip(offset.parse::<i64>().ok())
            .filter(|(partition, offset)| *partition >= 0 && *offset >= 0);
        let (partition, offset) = numbers
            .ok_or_else(|| format!("line {line} does not end in a partition and an offset, as plain whole numbers"))?;
        if offsets.insert((topic.to_owned(), partition), offset).is_some_and(|earlier| earlier != offset) {
            return Err(format!("line {line} gives partition {partition} of `{topic}` a second offset"));
        }
    }
    if offsets.is_empty() { Err(format!("it has no row for the group `{group}`")) } else { Ok(offsets) }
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
            "g\ta.b\t0\t5\nother\ta.b\t0\t9\ng\ta.b\t1\t7\n",
        ] {
            assert_eq!(parse(text, "g"), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn a_row_that_could_mean_something_else_is_refused() {
        for text in ["t,0,1,234", "t,0,1.2E+6", "t,0,-1", "t,0,1\nt,0,2", "topic,offset,partition\nt,5,0", "t,0"] {
            assert!(parse(&format!("u,0,0\n{text}"), "g").is_err(), "{text}");
        }
        assert!(parse("other,t,0,1", "g").is_err());
    }
}
