//! A value of any definition.

use crate::model::{Arguments, Body, Definition, Field, Imports, Source, Type, Variant, Version};

#[derive(Clone, PartialEq)]
pub enum Value {
    /// What stands for a derived field, and for the payload of a variant that has none.
    Nothing,
    /// An integer, a `bool` as 0 or 1, or the bits of a float.
    Number(i128),
    String(String),
    /// The items of a list or an array, or the bytes of a blob or a text.
    List(Vec<Value>),
    Option(Option<Box<Value>>),
    /// A value for each of a layout's `fields`.
    Record(Vec<Value>),
    /// The index of a variant, and its payload.
    Variant(usize, Box<Value>),
    Versioned(Version, Box<Value>),
    /// An unknown id or tag, and its bytes.
    Unrecognized(i128, Vec<u8>),
}

/// What the expressions of a layout see.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub values: &'a [Value],
    pub imports: Imports,
}

impl Scope<'_> {
    pub fn flag(self, source: Source) -> bool {
        self.look_up(source, self.imports.flag) == 1
    }

    pub fn number(self, source: Source) -> i128 {
        self.look_up(source, self.imports.number)
    }

    /// What the layouts in a field import.
    pub fn passed_by(self, field: &Field) -> Imports {
        let Some(Arguments { flag, number }) = field.arguments else { return Imports::default() };
        Imports { flag: self.flag(flag).into(), number: self.number(number) }
    }

    fn look_up(self, source: Source, imported: i128) -> i128 {
        match source {
            Source::Field(field) => self.values[field].as_number(),
            Source::Import => imported,
        }
    }
}

impl Value {
    pub fn some(content: Self) -> Self {
        Self::Option(Some(Box::new(content)))
    }

    pub fn numbers(numbers: impl IntoIterator<Item = impl Into<i128>>) -> Self {
        Self::List(numbers.into_iter().map(|number| Self::Number(number.into())).collect())
    }

    pub fn as_number(&self) -> i128 {
        let Self::Number(number) = self else { panic!("the value is no number") };
        *number
    }

    pub fn as_items(&self) -> &[Self] {
        let Self::List(items) = self else { panic!("the value is no list") };
        items
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let byte = |item: &Self| u8::try_from(item.as_number()).expect("the items are bytes");
        self.as_items().iter().map(byte).collect()
    }

    /// The content if it is an option, and otherwise the value itself.
    pub fn content(&self) -> Option<&Self> {
        match self {
            Self::Option(content) => content.as_deref(),
            _ => Some(self),
        }
    }

    /// Takes apart what a variant holds. Only one with a range of ids holds its id.
    pub fn id_and_payload(&self, variant: &Variant) -> (Option<i128>, &Self) {
        match self {
            Self::Record(fields) if !variant.id_ranges.is_empty() => {
                (Some(fields[0].as_number()), &fields[1])
            }
            _ => (None, self),
        }
    }

    /// What a field reads as where it is not on the wire.
    pub fn default_of_field(definition: &Definition, field: &Field) -> Self {
        match field.default {
            _ if field.role.is_derived() => Self::Nothing,
            Some(number) => Self::Number(number),
            None => Self::default_of(definition, &field.ty),
        }
    }

    fn default_of(definition: &Definition, ty: &Type) -> Self {
        let default_of = |ty| Self::default_of(definition, ty);
        match ty {
            Type::Unit => Self::Nothing,
            Type::Integer(_) | Type::Bool | Type::Float => Self::Number(0),
            Type::Bytes | Type::Text | Type::Vec(_) => Self::List(Vec::new()),
            Type::String => Self::String(String::new()),
            Type::ByteArray(length) => Self::numbers(vec![0; *length]),
            Type::Array(item, length) => Self::List(vec![default_of(item); *length]),
            Type::Boxed(content) | Type::Shared(content) | Type::Transformed(_, content) => {
                default_of(content)
            }
            Type::Option(_) => Self::Option(None),
            Type::Unrecognized => Self::Unrecognized(0, Vec::new()),
            Type::Versioned(item) => Self::Versioned(
                Version::V1,
                Box::new(Self::default_of(definition, &Type::Item(*item))),
            ),
            Type::Item(item) => match &definition.items[*item].body {
                Body::Layout(layout) => {
                    let default = |field| Self::default_of_field(definition, field);
                    Self::Record(layout.fields.iter().map(default).collect())
                }
                Body::Choice(choice) => {
                    let payload = choice.variants[0].payload.as_ref();
                    let payload = payload.map_or(Self::Nothing, |payload| default_of(&payload.ty));
                    Self::Variant(0, Box::new(payload))
                }
            },
        }
    }
}
