//! A format as a [Kaitai Struct](https://kaitai.io) definition, from which that project's compiler
//! makes readers in other languages.
//!
//! Fields keep their names, in snake case, with `_field` after a word that Python, JavaScript, Java,
//! C++, Rust or YAML reserves. A count in front of `x` is `num_x` or `len_x`, and a presence flag
//! `has_x`. A number that Kaitai has no type for in every language (three bytes, 64 bits, a varint,
//! an offset, fixed point) is an object whose `value` is the number. Beyond 53 bits it also has
//! the halves `high` and `low`, which are exact in JavaScript too. Checksums and calculated
//! fields are read and not checked.

mod alternatives;
mod arguments;
mod arithmetic;
mod byte_order;
mod choices;
mod exporter;
mod expression;
mod files;
mod gaps;
mod ksy;
mod layouts;
mod lists;
mod marks;
mod names;
mod namesakes;
mod numbers;
mod open_type;
mod operators;
mod phase;
mod runs;
mod scope;
mod stored;
mod values;

use std::fmt::Display;

use actionwire_schema::{Error, ErrorKind, Result, Version};

use self::exporter::Exporter;
use self::ksy::Attribute;
use crate::codec::Codec;

/// The `.ksy` file called `name` for one version. It reads `actions` up to the end of its input
/// or, where they do not delimit themselves, one `action`.
///
/// What the export cannot express is an error that names the field.
pub fn export<C: Codec>(name: &str, version: C::Version) -> Result<String> {
    let shape = C::line_shape(version);
    let mut exporter = Exporter::default();
    let file_id = exporter.type_names.claim(&names::of_type(name));
    let action = exporter.root(&shape).map_err(|error| error.in_version(version.label()))?;
    let mut root = if C::SELF_DELIMITING {
        Attribute::new("actions").with("type", action).with("repeat", "eos")
    } else {
        Attribute::new("action").with("type", action)
    };
    files::check_streams(&mut root, &mut exporter.types)?;
    gaps::pass_start_down(&mut root, &mut exporter.types)?;
    namesakes::keep_apart(&mut exporter.types);
    let title = format!("{name} {}", version.label());
    ksy::file(&file_id, title.trim(), root, &exporter.types)
}

fn refusal(what: impl Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the Kaitai export cannot express {what}"))
}
