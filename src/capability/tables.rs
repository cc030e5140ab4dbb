//! The tables of a Markdown document, as text with line numbers.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A paragraph this short that stands right above a table is its caption.
const MAX_CAPTION_CHARS: usize = 40;

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub line: usize,
}

pub struct Table {
    /// What its caption says, or else the innermost heading above it that says anything.
    pub title_says: Option<bool>,
    pub rows: Vec<Vec<Cell>>,
}

/// The tables, and the lines that look like rows and are in no table, code fence or comment.
pub fn parse(text: &str, ask_title: fn(&str) -> Option<bool>) -> (Vec<Table>, Vec<Cell>) {
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_of = |offset| 1 + line_ends.partition_point(|end| *end < offset);
    let (mut tables, mut headings, mut caption) = (Vec::<Table>::new(), Vec::new(), None);
    let (mut cell, mut is_struck, mut is_claimed) = (Cell::default(), false, vec![false; line_ends.len() + 2]);
    for (event, span) in
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        if let Event::Start(Tag::Table(_) | Tag::CodeBlock(CodeBlockKind::Fenced(_)) | Tag::HtmlBlock) = event {
            is_claimed[line_of(span.start)..=line_of(span.end - 1)].fill(true);
        }
        match event {
            Event::Start(Tag::Table(_)) => {
                let title_says = caption.take().or_else(|| headings.iter().rev().find_map(|(_, says)| *says));
                tables.push(Table { title_says, rows: Vec::new() });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                cell.line = line_of(span.start);
                tables.last_mut().into_iter().for_each(|table| table.rows.push(Vec::new()));
            }
            Event::Start(Tag::TableCell | Tag::Heading { .. } | Tag::Paragraph) => cell.text.clear(),
            Event::End(TagEnd::TableCell) => {
                let row = tables.last_mut().and_then(|table| table.rows.last_mut());
                row.into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Paragraph) => {
                caption = (cell.text.chars().count() <= MAX_CAPTION_CHARS).then(|| ask_title(&cell.text)).flatten()
            }
            Event::End(TagEnd::Heading(level)) => {
                headings.retain(|(above, _)| *above < level);
                headings.push((level, ask_title(&cell.text)));
                caption = None;
            }
            Event::Start(Tag::Strikethrough) => is_struck = true,
            Event::End(TagEnd::Strikethrough) => is_struck = false,
            Event::Text(text) | Event::Code(text) if !is_struck => cell.text.push_str(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") || tag.starts_with("<sup") => cell.text.push_str(" ("),
            _ => {}
        }
    }
    let strays =
        (1..).zip(text.lines()).filter(|(line, text)| !is_claimed[*line] && text.trim_start().starts_with('|'));
    (tables, strays.map(|(line, text)| Cell { text: text.trim().to_owned(), line }).collect())
}
