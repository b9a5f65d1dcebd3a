use core::fmt::{self, Display, Write};

/// Displays bytes as text that cannot steer a terminal.
pub(crate) struct Escaped<'a>(pub(crate) &'a [u8]);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in <[u8]>::utf8_chunks(self.0) {
            for character in chunk.valid().chars() {
                if character.is_control() || rearranges_text(character) {
                    character.escape_default().fmt(f)?;
                } else {
                    f.write_char(character)?;
                }
            }
            for byte in chunk.invalid() {
                write!(f, "\\x{byte:02X}")?;
            }
        }
        Ok(())
    }
}

/// Whether the character breaks the line or changes the direction of writing. Unicode does not count
/// these as control characters.
fn rearranges_text(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_separator = matches!(character, '\u{2028}' | '\u{2029}');
    let is_embedding = matches!(character, '\u{202a}'..='\u{202e}');
    let is_isolate = matches!(character, '\u{2066}'..='\u{2069}');
    is_direction_mark || is_separator || is_embedding || is_isolate
}
