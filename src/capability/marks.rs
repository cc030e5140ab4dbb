//! Reads a cell's mark, whatever note stands beside it.

use super::Support::{self, *};

const SYMBOLS: [(Support, &str); 3] =
    [(Yes, "✓✔✅☑🗸○◯〇◎⭕🟢👍"), (No, "✗✘✕✖×❌❎☒🚫⛔🔴👎"), (Conditional, "△▲⚠🟡🔶◐")];

/// In lower case. The longest that fits is taken, so "not supported" is never read as "no".
const WORDS: [(Support, &str); 3] = [
    (
        Yes,
        "o|y|yes|true|supported|fully supported|always|unterstützt|soportado|поддерживается|[x]|:white_check_mark:|:heavy_check_mark:|ja|oui|sí|si|sì|sim|tak|да|是|支持|支援|はい|対応|あり|예|네|지원|지원함|가능",
    ),
    (
        No,
        "x|n|no|false|unsupported|not supported|never|nicht unterstützt|no soportado|не поддерживается|[ ]|:x:|:heavy_multiplication_x:|nein|nee|nej|non|não|nie|нет|否|不支持|不支援|いいえ|非対応|未対応|なし|아니오|아니요|미지원|지원 안 함|지원하지 않음|불가|불가능",
    ),
    (
        Conditional,
        "conditional|conditionally|depends|partial|partially|:warning:|bedingt|teilweise|partiel|parcial|частично|部分支持|부분 지원|조건부|条件付き|有条件",
    ),
];

/// `None` for a cell with no mark, or with marks that disagree.
pub fn read(cell: &str) -> Option<Support> {
    let cell = cell.trim().to_lowercase();
    let symbols_in = |text: &str| -> Vec<Support> {
        SYMBOLS
            .iter()
            .filter(|(_, all)| text.contains(|symbol| all.contains(symbol)))
            .map(|(support, _)| *support)
            .collect()
    };
    // Brackets hold notes, which may speak of other cases.
    let statement = cell.split(['(', '（']).next().unwrap_or_default();
    let mut marks = symbols_in(statement);
    // After a symbol, words are a note, as in "✓ no duplicates", unless they are a mark and nothing more.
    marks.extend(leading_word(statement));
    let parts = statement.split(|each| "/:→".contains(each) || SYMBOLS.iter().any(|(_, all)| all.contains(each)));
    let parts = parts.map(|part| part.trim_matches([' ', '\u{fe0f}']));
    marks.extend(
        parts.filter_map(|part| words().find(|(_, word)| *word == part && part != "n")).map(|(support, _)| support),
    );
    marks.first().copied().filter(|first| marks.iter().all(|mark| mark == first))
}

fn words() -> impl Iterator<Item = (Support, &'static str)> {
    WORDS.iter().flat_map(|(support, all)| all.split('|').map(|word| (*support, word)))
}

fn leading_word(text: &str) -> Option<Support> {
    let text = text.trim();
    let is_mark = |word: &str, rest: &str| match word {
        // "No duplicates" may well mean yes.
        "no" | "non" => !rest.trim_start().starts_with(char::is_alphabetic),
        // A footnote's digit may follow, and a slash only before another mark, unlike in "n/a".
        _ => !rest.starts_with(char::is_alphabetic) && !rest.starts_with("/a"),
    };
    let fitting = words().filter(|(_, word)| text.strip_prefix(word).is_some_and(|rest| is_mark(word, rest)));
    fitting.max_by_key(|(_, word)| word.len()).map(|(support, _)| support)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_does_not_change_a_mark() {
        for (expected, cells) in [
            (
                Some(Yes),
                &[
                    "O",
                    "o¹",
                    "✔\u{fe0f} no duplicates",
                    "Yes, with acks=all",
                    "yes[^1]",
                    "지원",
                    "✅ (❌ before 3.0)",
                    "native ✓",
                ][..],
            ),
            (Some(No), &["X (see below)", "Not supported", "no*", "미지원", "不支持", "❌ yes in RabbitMQ"]),
            (Some(Conditional), &["△", "⚠\u{fe0f} needs a prefix", "depends on acks"]),
            (
                None,
                &[
                    "",
                    "-",
                    "?",
                    "n/a",
                    "O/X",
                    "✅ ❌",
                    "optional",
                    "nothing",
                    "planned",
                    "No duplicates",
                    "Supported: no",
                    "✅ no",
                    "yes ❌",
                ],
            ),
        ] {
            cells.iter().for_each(|cell| assert_eq!(read(cell), expected, "{cell}"));
        }
    }
}
