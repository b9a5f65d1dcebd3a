//! The little YAML that a `.ksy` file needs.

use std::fmt::Display;

/// Words that YAML, or one of the languages that Kaitai writes, takes for something else.
const RESERVED: &str = "and as assert async await bool break byte case catch char class const continue \
    def default del delete do double elif else enum except export extends false final finally float for \
    from function global goto if import in int interface is lambda long n namespace new no none nonlocal \
    not null off on operator or package pass private protected public raise return self short signed \
    static struct super switch template this throw true try union unsigned var void while with yes yield";

/// An entry of a `seq`, or of `instances`.
#[derive(Clone, Debug)]
pub(super) struct Attribute {
    pub(super) id: String,
    keys: Vec<(&'static str, String)>,
}

#[derive(Debug, Default)]
pub(super) struct Type {
    pub(super) name: String,
    pub(super) doc: &'static str,
    pub(super) seq: Vec<Attribute>,
    pub(super) instances: Vec<Attribute>,
}

impl Attribute {
    pub(super) fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), keys: Vec::new() }
    }

    /// `value` is YAML already.
    pub(super) fn with(mut self, key: &'static str, value: impl Display) -> Self {
        self.keys.push((key, value.to_string()));
        self
    }

    pub(super) fn with_text(self, key: &'static str, text: &str) -> Self {
        if text.is_empty() { self } else { self.with(key, quoted(text)) }
    }

    /// A type that depends on the value of `on`.
    pub(super) fn switching(self, on: &str, cases: &[(String, String)]) -> Self {
        let cases: Vec<_> =
            cases.iter().map(|(value, name)| format!("\n    {value}: {name}")).collect();
        self.with("type", format!("\n  switch-on: {}\n  cases:{}", quoted(on), cases.concat()))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|(own, _)| *own == key)
    }

    fn lines(&self) -> Vec<String> {
        let pairs = self.keys.iter().map(|(key, value)| format!("{key}: {value}"));
        pairs
            .flat_map(|pair| {
                pair.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
            })
            .collect()
    }
}

/// A JSON string is a YAML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text.split_whitespace().collect::<Vec<_>>().join(" ")).to_string()
}

pub(super) fn identifier(name: &str) -> String {
    let (mut id, mut previous) = (String::new(), ' ');
    for c in name.trim_start_matches("r#").chars() {
        id.extend(
            (c.is_ascii_uppercase()
                && (previous.is_ascii_lowercase() || previous.is_ascii_digit()))
            .then_some('_'),
        );
        id.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' });
        previous = c;
    }
    if !id.starts_with(|c: char| c.is_ascii_lowercase()) {
        id.insert(0, 'x');
    }
    id.extend(RESERVED.split_whitespace().any(|word| word == id).then_some('_'));
    id
}

pub(super) fn file(id: &str, title: &str, root: &Attribute, types: &[Type]) -> String {
    let mut lines =
        vec![format!("meta:\n  id: {id}\n  title: {}\n  ks-version: '0.9'\nseq:", quoted(title))];
    let add = |lines: &mut Vec<String>, indent: &str, head: String, own: &Attribute| {
        lines.push(format!("{indent}{head}"));
        lines.extend(own.lines().iter().map(|line| format!("{indent}  {line}")));
    };
    add(&mut lines, "  ", format!("- id: {}", root.id), root);
    lines.push("types:".into());
    for Type { name, doc, seq, instances } in types {
        lines.push(format!("  {name}:"));
        lines.extend((!doc.is_empty()).then(|| format!("    doc: {}", quoted(doc))));
        lines.push(format!("    seq:{}", if seq.is_empty() { " []" } else { "" }));
        for own in seq {
            add(&mut lines, "      ", format!("- id: {}", own.id), own);
        }
        lines.extend((!instances.is_empty()).then(|| "    instances:".into()));
        for own in instances {
            add(&mut lines, "      ", format!("{}:", own.id), own);
        }
    }
    lines.join("\n") + "\n"
}
