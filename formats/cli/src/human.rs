//! Values as people read and type them.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use actionwire_formats::Text;
use actionwire_formats::schema::hex::Hex;
use serde_json::Value;

/// Parses `90`, `1:30`, `1:30.5` or `0:01:30`.
pub(crate) fn parse_clock(text: &str) -> Result<Duration, &'static str> {
    let part = |part: &str| part.parse::<f64>().ok().filter(|part| *part >= 0.0);
    let seconds = text.trim().split(':').try_fold(0.0, |sum, text| Some(sum * 60.0 + part(text)?));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|_| text.matches(':').count() <= 2)
        .ok_or("expected seconds or a clock time, such as 90 or 1:30")
}

/// A name that is short enough to repeat on every row; `None` if there is none.
pub(crate) fn short_name(name: &Text) -> Option<String> {
    const LONGEST: usize = 64;
    if name.as_bytes().trim_ascii().is_empty() {
        return None;
    }
    let Some((start, [_, ..])) = name.as_bytes().split_at_checked(LONGEST) else {
        return Some(name.to_string());
    };
    // The cut may fall inside a character, whose first bytes are then left out too.
    let broken = start.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    Some(format!("{}…", Text::from(&start[..start.len() - broken])))
}

/// The start of bytes that no layout fits.
pub(crate) fn raw_bytes(bytes: &[u8]) -> String {
    const MOST_SHOWN: usize = 64;
    match bytes.split_at_checked(MOST_SHOWN) {
        Some((shown, [_, ..])) => format!("bytes={}… ({} in all)", Hex(shown), bytes.len()),
        _ => format!("bytes={}", Hex(bytes)),
    }
}

/// A path as text that is escaped wherever it is written.
pub(crate) fn shown(path: &Path) -> Text {
    path.as_os_str().as_encoded_bytes().into()
}

/// An action's fields as `name=value`, without those that are empty.
pub(crate) fn fields(value: &Value) -> String {
    let mut text = String::new();
    write_fields(&mut text, value);
    Text::from(text).to_string()
}

fn write_fields(text: &mut String, value: &Value) {
    let is_empty = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    let entries = value.as_object().into_iter().flatten().filter(|(_, value)| !is_empty(value));
    for (index, (name, value)) in entries.enumerate() {
        text.extend([if index == 0 { "" } else { " " }, name, "="]);
        write_value(text, value);
    }
}

fn write_value(text: &mut String, value: &Value) {
    match value {
        Value::Object(_) => {
            text.push('(');
            write_fields(text, value);
            text.push(')');
        }
        Value::Array(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index == 0 { "" } else { " " });
                write_value(text, item);
            }
            text.push(']');
        }
        Value::String(word)
            if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_') =>
        {
            text.push_str(word);
        }
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            text.push_str(format!("{number:.2}").trim_end_matches('0').trim_end_matches('.'));
        }
        other => write!(text, "{other}").unwrap_or_default(),
    }
}
