//! Rust names as Kaitai's identifiers.
//!
//! Kaitai's compiler escapes no name, so a word that one of its languages reserves has to be changed
//! here. An underscore at the end would not do, since Java's camel case drops it.

use std::collections::HashSet;

/// What YAML reads as a truth value or as null.
const YAML_WORDS: &str = "false no null off on true yes";

/// The words that cannot name a field or a method, by language, without those of an earlier line.
const FIELD_WORDS: [&str; 6] = [
    // Kaitai's expressions
    "and bitsizeof not or sizeof",
    // Python
    "as assert async await break class continue def del elif else except finally for from global if \
     import in is lambda nonlocal pass raise return try while with yield",
    // Java, and the methods that every object has there
    "abstract boolean byte case catch char const default do double enum extends final float goto \
     implements instanceof int interface long native new package private protected public short static \
     strictfp super switch synchronized this throw throws transient void volatile \
     clone finalize get_class hash_code notify notify_all to_string wait",
    // C++, and the macros that its compilers and standard headers define
    "alignas alignof and_eq asm auto bitand bitor bool char8_t char16_t char32_t co_await co_return \
     co_yield compl concept const_cast consteval constexpr constinit decltype delete dynamic_cast explicit \
     export extern friend inline mutable namespace noexcept not_eq nullptr operator or_eq register \
     reinterpret_cast requires signed static_assert static_cast struct template thread_local typedef \
     typeid typename typeof union unsigned using virtual wchar_t xor xor_eq errno linux unix",
    // Rust
    "become box crate dyn fn gen impl let loop macro match mod move mut override priv pub ref self trait \
     type unsafe unsized use where",
    // What the generated readers call themselves
    "read_into read_into_with_init",
];

/// The types that Kaitai has, or that its readers use under these names.
const TYPE_WORDS: &str = "array_list arrays boolean byte byte_buffer_kaitai_stream charset double float \
    int8 int16 int32 int64 integer kaitai_stream kaitai_struct list long math none number object \
    standard_charsets str string strz uint8 uint8_array uint16 uint32 uint64";

/// The identifier of a field.
pub(super) fn of_field(name: &str) -> String {
    let id = snake_case(name);
    let is_reserved = FIELD_WORDS.iter().chain([&YAML_WORDS]).any(|words| has_word(words, &id));
    if is_reserved { format!("{}_field", id.trim_end_matches('_')) } else { id }
}

/// The identifier of a type.
pub(super) fn of_type(name: &str) -> String {
    let id = snake_case(name);
    let is_reserved = has_word(TYPE_WORDS, &id) || has_word(YAML_WORDS, &id) || is_number_type(&id);
    if is_reserved { format!("{}_type", id.trim_end_matches('_')) } else { id }
}

fn has_word(words: &str, id: &str) -> bool {
    let id = camel_case(id);
    words.split_whitespace().any(|word| camel_case(word) == id)
}

/// Whether Kaitai could take it for one of its own types, such as `u1` or `b12le`.
fn is_number_type(id: &str) -> bool {
    let without_order = id.trim_end_matches("le").trim_end_matches("be");
    without_order.strip_prefix(['u', 's', 'f', 'b']).is_some_and(|size| size.parse::<u32>().is_ok())
}

/// An identifier has lower-case letters, digits and underscores, and starts with a letter.
fn snake_case(name: &str) -> String {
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
    id
}

/// An identifier as Java and JavaScript spell it, where `slot_1` and `slot1` are the same.
fn camel_case(id: &str) -> String {
    let mut name = String::new();
    for word in id.split('_') {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

/// The identifiers that are in use in one type, or among the types.
#[derive(Clone, Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// Takes `wanted`, with a number added if any language would confuse it with one in use.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        let mut number = 1;
        while !self.0.insert(camel_case(&id)) {
            number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }
}
