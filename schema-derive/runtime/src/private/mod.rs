//! What generated code calls. None of it is covered by the promise of stability.
#![allow(missing_docs, clippy::missing_panics_doc)]

mod arguments;
mod axis;
mod bounds;
mod compare;
mod counted;
mod describe;
mod era_type;
mod eras;
mod expressions;
mod fields;
mod flags;
mod foreign;
mod forks;
mod gaps;
mod hints;
mod ids;
#[cfg(feature = "serde")]
pub mod json;
mod nesting;
mod open_enum;
mod operands;
mod options;
mod own_code;
mod retries;
mod runs;
mod samples;
mod tags;
mod trials;
mod unseen;
mod variants;

pub use alloc::boxed::Box;
pub use alloc::format;
pub use alloc::string::{String, ToString};
pub use alloc::vec::Vec;

pub use actionwire_derive::{expand, expansion, forward, layout_tests};
pub use arguments::*;
pub use axis::*;
pub use bounds::*;
pub use compare::*;
pub use counted::*;
pub use describe::*;
pub use eras::*;
pub use expressions::*;
pub use fields::*;
pub use flags::*;
pub use foreign::*;
pub use forks::*;
pub use gaps::*;
pub use hints::*;
pub use ids::*;
pub use nesting::*;
pub use open_enum::*;
pub use operands::*;
pub use options::*;
pub use own_code::*;
pub(crate) use retries::Retries;
pub use runs::*;
pub use samples::*;
#[cfg(feature = "serde")]
pub use serde;
pub use tags::*;
pub use trials::*;
pub use unseen::*;
pub use variants::*;

pub use crate::context::Context;
pub use crate::file::reading::{locate, locate_before, read_block, read_file, read_last_block};
pub use crate::file::writing::{Rule, offset_of, write_block, write_file};
pub use crate::file::{Base, Block, Scale, with_origin};
pub use crate::footprint::{BoundedFields, Fields, ItemCount};
pub use crate::io::{ByteSink, ByteSource, Input};
pub use crate::probe::*;
pub use crate::sample::FieldNumber;
pub use crate::slices::*;
pub use crate::transform::{
    Claims, Decoder, Encoder, Packing, Transformed, Unpacking, call_transform, check_claim,
    narrowed, read_stored,
};
