//! Rust names as Kaitai's identifiers.

/// Words that YAML, or one of the languages that Kaitai writes, takes for something else.
const RESERVED: &str = "and as assert async await bool break byte case catch char class const continue \
    def default del delete do double elif else enum except export extends false final finally float for \
    from function global goto if import in int interface is lambda long n namespace new no none nonlocal \
    not null off on operator or package pass private protected public raise return self short signed \
    static struct super switch template this throw true try union unsigned var void while with yes yield";

/// `name` in snake case. An identifier must start with a letter, and must not be reserved.
pub(super) fn identifier(name: &str) -> String {
    let mut id = String::new();
    let mut is_inside_word = false;
    for character in name.trim_start_matches("r#").chars() {
        if character.is_ascii_uppercase() && is_inside_word {
            id.push('_');
        }
        id.push(if character.is_ascii_alphanumeric() {
            character.to_ascii_lowercase()
        } else {
            '_'
        });
        is_inside_word = character.is_ascii_lowercase() || character.is_ascii_digit();
    }
    if !id.starts_with(|first: char| first.is_ascii_lowercase()) {
        id.insert(0, 'x');
    }
    if RESERVED.split_whitespace().any(|word| word == id) {
        id.push('_');
    }
    id
}
