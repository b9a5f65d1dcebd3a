//! One-word names for the paths that generated code repeats most.

pub use Default as __Default;
pub use Option::{self as __Option, None as __None, Some as __Some};
pub use Result::{self as __Result, Err as __Err, Ok as __Ok};
pub use Vec as __Vec;
pub use binrw as __binrw;
#[cfg(feature = "serde")]
pub use {super::json as __json, serde as __serde};

pub use crate as __schema;
pub use crate::repr::{Own as __Own, Repr as __Repr};
pub use crate::{__private as __runtime, model as __model};
