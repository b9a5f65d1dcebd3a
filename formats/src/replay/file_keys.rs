use std::fmt::Write;

use actionwire_schema::Text;
use actionwire_schema::hex::Hex;
use serde::Serialize;

/// The keys that say which file a line of JSON is about: `file` and, if the path is not UTF-8,
/// `file_hex` with its exact bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileKeys {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_hex: Option<String>,
}

impl FileKeys {
    /// A byte that is not UTF-8 is spelled `\xNN` in `file`, so that two such paths stay apart.
    pub fn new(path: &Text) -> Self {
        let mut file = String::new();
        for chunk in path.as_bytes().utf8_chunks() {
            file.push_str(chunk.valid());
            for byte in chunk.invalid() {
                write!(file, "\\x{byte:02X}").unwrap_or_default();
            }
        }
        let file_hex = path.to_str().is_none().then(|| Hex(path.as_bytes()).to_string());
        Self { file, file_hex }
    }

    /// The value of `file`.
    pub fn file(&self) -> &str {
        &self.file
    }
}
