//! A definition as data.

mod files;
mod forms;
mod layouts;
mod numbers;
mod versions;

pub use self::files::{
    Arguments, Base, Fact, Holder, Imports, OffsetRule, Placement, Reference, SUM_MODULUS, Side,
    Source,
};
pub use self::forms::{Form, Length, Type};
pub use self::layouts::{
    Bound, COMPUTED_MODULUS, Condition, Directive, Field, FieldId, LENGTH_DIVISOR, Layout,
    PlacedRun, Purpose, Role, Run, Unlisted, are_parted, end_of_frame, place_of,
};
pub use self::numbers::{BYTE, Number, Numbers, Width};
pub use self::versions::{ByVersion, Version};

/// An index into a definition's `items`.
pub type ItemId = usize;

/// An axis and what is declared on it.
pub struct Definition {
    /// The packing of the items that name none.
    pub packing: Packing,
    pub extra: Option<Extra>,
    /// An item holds only earlier ones, so the last is the outermost.
    pub items: Vec<Item>,
}

impl Definition {
    pub fn outermost(&self) -> ItemId {
        self.items.len() - 1
    }
}

/// What changes no bytes and is slow to compile, so that only some definitions have it.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Serde,
    Eras,
    /// The bytes are also read by `explain`, which has a stream of another type.
    Explanations,
}

pub struct Item {
    pub packing: Packing,
    pub body: Body,
}

pub enum Body {
    Layout(Layout),
    Choice(Choice),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Inherited,
    Bytes(Endian),
    Bits(BitOrder),
}

impl Packing {
    pub fn is_bits(self) -> bool {
        matches!(self, Self::Bits(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Endian {
    Little,
    Big,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BitOrder {
    MsbFirst,
    LsbFirst,
    LsbFirstBigEndian,
}

/// A choice or a table.
pub struct Choice {
    pub is_table: bool,
    pub id_forms: ByVersion<Number>,
    pub variants: Vec<Variant>,
    /// Whether an `#[id(_)]` variant follows those.
    pub keeps_unknown: bool,
    pub spelling: Spelling,
}

/// How a choice gives the ids of its variants.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Attributes,
    /// It is a `#[layout]` enum whose variants have a `magic` or `ids`.
    Magics,
    /// It is a `#[layout]` enum with a `repr`.
    Discriminants,
}

impl Choice {
    /// Whether it is stored as an integer of its holder would be, and so may start inside a byte.
    pub fn is_bare_number(&self, packing: Packing) -> bool {
        let is_a_byte = self.id_forms.iter().all(|(_, form)| form.sizes() == [BYTE]);
        let has_no_order = packing == Packing::Inherited || (!packing.is_bits() && is_a_byte);
        self.spelling == Spelling::Discriminants && has_no_order
    }

    /// The sub-ids that would be looked for where `variant` starts.
    pub fn rival_sub_ids(&self, variant: &Variant, version: Version) -> Vec<u8> {
        if variant.sub_id.is_some() {
            return Vec::new();
        }
        let rivals =
            self.variants.iter().filter(|rival| rival.ids[version] == variant.ids[version]);
        rivals.filter_map(|rival| rival.sub_id).collect()
    }
}

pub struct Variant {
    pub ids: ByVersion<u32>,
    pub sub_id: Option<u8>,
    /// With these, `ids` only says that every version has it. Its value is then a record of its id
    /// and its payload.
    pub id_ranges: Vec<Numbers>,
    pub payload: Option<Payload>,
    pub is_last: bool,
}

impl Variant {
    pub fn form(&self, version: Version) -> Option<&Form> {
        self.payload.as_ref()?.forms[version].as_ref()
    }
}

pub struct Payload {
    pub ty: Type,
    pub forms: ByVersion<Form>,
}
