//! Values as Rust expressions.

use super::commas;
use super::items::{field_name, name, variant_name};
use crate::model::{Body, Definition, Directive, ItemId, Type};
use crate::value::Value;

pub(super) fn bytes(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}

pub(super) fn item(definition: &Definition, item: ItemId, value: &Value) -> String {
    let name = name(item);
    match (&definition.items[item].body, value) {
        (Body::Layout(layout), Value::Record(values)) if layout.is_tuple => {
            let field = |id: &usize| expression(definition, &layout.fields[*id].ty, &values[*id]);
            format!("{name}({})", commas(layout.declared_order.iter().map(field)))
        }
        (Body::Layout(layout), Value::Record(values)) => {
            let stored =
                layout.fields.iter().enumerate().filter(|(_, field)| !field.role.is_derived());
            let fields = stored.map(|(id, field)| {
                let (name, value) =
                    (field_name(id), expression(definition, &field.ty, &values[id]));
                match field.directive {
                    Some(Directive::PadBefore(_)) => {
                        format!("{name}: {value}, {name}_pad_before: Default::default()")
                    }
                    Some(Directive::AlignBefore(_)) => {
                        format!("{name}: {value}, {name}_align_before: Default::default()")
                    }
                    _ if field.role.is_elsewhere() => {
                        format!("{name}: {value}, {name}_place: Default::default()")
                    }
                    _ => format!("{name}: {value}"),
                }
            });
            let gaps = layout.is_file.then(|| "gaps: Default::default()".to_owned());
            format!("{name} {{ {} }}", commas(fields.chain(gaps)))
        }
        (Body::Choice(choice), Value::Variant(index, value)) => {
            let (id, value) = value.id_and_payload(&choice.variants[*index]);
            let payload = choice.variants[*index].payload.iter();
            let payload = payload.map(|payload| expression(definition, &payload.ty, value));
            let fields = commas(id.iter().map(i128::to_string).chain(payload));
            let variant = variant_name(*index);
            if fields.is_empty() {
                format!("{name}::{variant}")
            } else {
                format!("{name}::{variant}({fields})")
            }
        }
        _ => format!("{name}::Other({})", expression(definition, &Type::Unrecognized, value)),
    }
}

fn expression(definition: &Definition, ty: &Type, value: &Value) -> String {
    let items = |ty| commas(value.as_items().iter().map(|item| expression(definition, ty, item)));
    match (ty, value) {
        (Type::Integer(_), _) => value.as_number().to_string(),
        (Type::Bool, _) => (value.as_number() == 1).to_string(),
        (Type::Float, _) => format!("f32::from_bits({})", value.as_number()),
        (Type::Bytes | Type::Text, _) => format!("{ty}::from(&{}[..])", bytes(&value.to_bytes())),
        (Type::ByteArray(_), _) => format!("ByteArray(*{})", bytes(&value.to_bytes())),
        (Type::String, Value::String(text)) => format!("String::from({text:?})"),
        (Type::Array(item, _), _) => format!("[{}]", items(item)),
        (Type::Vec(item), _) => format!("vec![{}]", items(item)),
        (Type::Boxed(content), _) => {
            format!("Box::new({})", expression(definition, content, value))
        }
        (Type::Shared(content), _) => {
            format!("Shared::new({})", expression(definition, content, value))
        }
        (Type::Transformed(holder, content), _) => {
            format!("{holder:?}::new({})", expression(definition, content, value))
        }
        (Type::Option(content), _) => match value.content() {
            Some(value) => format!("Some({})", expression(definition, content, value)),
            None => "None".into(),
        },
        (Type::Item(id), _) => item(definition, *id, value),
        (Type::Versioned(id), Value::Versioned(version, value)) => {
            let value = item(definition, *id, value);
            format!("repr::Versioned {{ version: {}, value: {value} }}", version.number())
        }
        (Type::Unrecognized, Value::Unrecognized(id, content)) => {
            format!("crate::probe::unrecognized({id}, {})", bytes(content))
        }
        _ => panic!("the value is no {ty}"),
    }
}
