//! JSON as people save it, and text that must be refused.

use actionwire_formats::tools::text::Decoded;
use actionwire_formats::tools::{Limits, json};
use actionwire_schema::{ErrorKind, Result};

/// The lines on which the objects start.
fn object_lines(bytes: &[u8], limits: Limits) -> Result<Vec<usize>> {
    let reader = json::Reader::new(Decoded::new(bytes, limits)?, limits);
    reader.map(|object| Ok(object?.line)).collect()
}

#[track_caller]
fn assert_refused(bytes: &[u8], expected: &str) {
    let message = object_lines(bytes, Limits::default()).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn joined_files_keep_their_line_numbers() {
    let text = "\u{feff}{}\r\n\r\u{feff}{\n\"a\":\"\u{1F600}\"\r}\u{feff}{}\n";
    assert_eq!(object_lines(text.as_bytes(), Limits::default()), Ok(vec![1, 3, 5]));
    assert_eq!(object_lines(&utf16(text), Limits::default()), Ok(vec![1, 3, 5]));
}

#[test]
fn malformed_text_is_never_repaired() {
    assert_refused(b"{}\n{\"a\":\"\xE9\"}", "line 2: the text is neither UTF-8 nor UTF-16");
    assert_refused(&utf16("{}\n"), "UTF-16 without a byte-order mark");
    let half_a_pair = [utf16("\u{feff}{\"a\":\""), vec![0x00, 0xD8], utf16("\"}")].concat();
    assert_refused(&half_a_pair, "starts as UTF-16, but is malformed");
    let half_a_unit = [utf16("\u{feff}{}"), vec![b' ']].concat();
    assert_refused(&half_a_unit, "starts as UTF-16, but is malformed");
}

#[test]
fn a_mistake_names_its_line() {
    assert_refused(b"{}\n{\n\"a\": nope\n}", "line 3: ");
    assert_refused(b"{}\n{\"a\":\"open\n{}", "line 2: ");
    assert_refused(b"{}\n{\"a\":1\n", "line 2: ");
    assert_refused(b"{\"a\":{\n\"b\":1,\n\"b\":2}}", "line 3: the key `b` is given twice");
}

#[test]
fn the_limits_hold_across_lines_and_when_raised() {
    let mut limits = Limits::default();
    limits.nesting = usize::MAX;
    let deep = "{\"a\":\n".repeat(100_000);
    assert_eq!(object_lines(deep.as_bytes(), limits).unwrap_err().kind(), ErrorKind::Limit);
    limits.line_length = 100;
    let long = format!("{{{}}}", "\n".repeat(100));
    assert_eq!(object_lines(long.as_bytes(), limits).unwrap_err().kind(), ErrorKind::Limit);
}
