//! One version of a table whose actions have an id of whole bytes at a fixed place.

use std::collections::BTreeMap;

use actionwire_schema::model::{Form, Packing, Row, Shape, Width};
use actionwire_schema::{ActionId, Actions, BitOrder, Error, ErrorKind, Layout, Result, Version};

use super::wrapper::Wrapper;
use crate::codec::Codec;

/// In LEB128, each byte holds seven bits of the number, and its top bit says that more follow.
pub(super) const LEB128_BITS: u32 = 7;
pub(super) const LEB128_MORE: u8 = 0x80;

/// One action of the table.
pub(super) struct KnownAction {
    pub(super) name: &'static str,
    pub(super) id: ActionId,
    /// In bytes, with the id and any layout around the table, unless it varies.
    pub(super) size: Option<usize>,
    /// The byte after its last field, counted as the `rows` are, unless it varies.
    pub(super) fields_end: Option<usize>,
    pub(super) rows: Vec<Row>,
}

impl KnownAction {
    /// `form` is as the search sees it, which is without the layout around it if that has a length.
    fn new(name: &'static str, form: &Form, size: Option<usize>) -> Self {
        let rows = form.rows();
        let start = match form.placement {
            Some(placement) => placement.offset_bits,
            None if form.id_width.encoding.is_some() => None,
            None => Some(u64::from(form.id_width.bits + form.sub_id.map_or(0, |_| u8::BITS))),
        };
        let fields_end =
            in_bytes(start).zip(size_of_shape(&form.shape)).map(|(at, size)| at + size);
        Self { name, id: form.id, size, fields_end, rows }
    }

    /// The fields that lie at a fixed byte, each after that offset.
    pub(super) fn placed_fields(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().filter_map(|row| {
            let bits = row.offset_bits.filter(|bits| bits % 8 == 0)?;
            Some((usize::try_from(bits / 8).ok()?, row))
        })
    }
}

/// The size of a shape in bytes, unless it varies.
pub(super) fn size_of_shape(shape: &Shape) -> Option<usize> {
    in_bytes(shape.bits(false))
}

fn in_bytes(bits: Option<u64>) -> Option<usize> {
    usize::try_from(bits? / 8).ok()
}

/// How an id is stored.
#[derive(Clone, Copy)]
enum IdForm {
    LittleEndian { size: usize },
    BigEndian { size: usize },
    Leb128,
}

impl IdForm {
    fn of(width: Width, packing: Packing) -> Option<Self> {
        if width.offset != 0 {
            return None;
        }
        let size = width.bits as usize / 8;
        let is_big = !matches!(packing, Packing::Little | Packing::Bits(BitOrder::LsbFirst));
        match width.encoding {
            Some("leb128") => Some(Self::Leb128),
            Some(_) => None,
            None if !matches!(width.bits, 8 | 16 | 24 | 32) => None,
            None if width.letters || is_big => Some(Self::BigEndian { size }),
            None => Some(Self::LittleEndian { size }),
        }
    }

    /// The bytes of the id that `bytes` start with.
    fn leading(self, bytes: &[u8]) -> Option<&[u8]> {
        const LONGEST_LEB128_ID: usize = 4;
        match self {
            Self::LittleEndian { size } | Self::BigEndian { size } => bytes.get(..size),
            Self::Leb128 => {
                let last = bytes
                    .iter()
                    .take(LONGEST_LEB128_ID)
                    .position(|byte| byte & LEB128_MORE == 0)?;
                bytes.get(..=last)
            }
        }
    }

    /// The id that these bytes are.
    fn number(self, bytes: &[u8]) -> ActionId {
        let digits = bytes.iter().copied();
        let append_byte = |id: u32, byte: u8| id << u8::BITS | u32::from(byte);
        let append_group = |id: u32, byte: u8| id << LEB128_BITS | u32::from(byte & !LEB128_MORE);
        ActionId(match self {
            Self::BigEndian { .. } => digits.fold(0, append_byte),
            Self::LittleEndian { .. } => digits.rev().fold(0, append_byte),
            Self::Leb128 => digits.rev().fold(0, append_group),
        })
    }
}

/// The bytes that a layout around the table puts beside an action's id and fields.
#[derive(Clone, Copy, Default)]
struct Margins {
    before_id: usize,
    after_id: usize,
    after_fields: usize,
}

/// The format's real reader, which gives the length of the first action in some bytes.
type Measure = dyn Fn(&[u8]) -> Result<usize>;

pub(super) struct Table {
    /// The name of the axis's type.
    pub(super) axis: &'static str,
    pub(super) actions: BTreeMap<ActionId, KnownAction>,
    id_form: IdForm,
    margins: Margins,
    measure: Box<Measure>,
}

impl Table {
    /// `None` if actions do not start with an id of whole bytes.
    pub(super) fn of<C: Codec>(version: C::Version) -> Option<Self> {
        let Shape::Choice { id: id_width, packed: false, arms, .. } = C::line_shape(version) else {
            return None;
        };
        let id_form = IdForm::of(id_width, arms.first()?.packing)?;
        let measure = Box::new(move |bytes: &[u8]| {
            let mut rest = bytes;
            C::Action::decode_next(&mut rest, version)?;
            Ok(bytes.len() - rest.len())
        });
        let actions = known_actions::<C>(version, |_| {});
        Some(Self { axis: axis::<C>()?, actions, id_form, margins: Margins::default(), measure })
    }

    /// The table of whole messages. `None` unless all else in them is fixed and in whole bytes.
    pub(super) fn in_wrapper<C: Codec>(wrapper: &Wrapper, version: C::Version) -> Option<Self> {
        let (id, id_width, packing) = wrapper.id().filter(|_| !wrapper.packed)?;
        let margins = Margins {
            before_id: wrapper.size(0..id)?,
            after_id: wrapper.size(id + 1..wrapper.action)?,
            after_fields: wrapper.size(wrapper.action + 1..wrapper.parts.len())?,
        };
        let actions = known_actions::<C>(version, |_| {});
        Self::by_fields::<C>(actions, IdForm::of(id_width, packing)?, margins, version)
    }

    /// The table of actions that were taken out of their frames, each after an id of four bytes.
    pub(super) fn out_of_frames<C: Codec>(version: C::Version) -> Option<Self> {
        let id_width = Width::unsigned(u32::BITS);
        let actions = known_actions::<C>(version, |form| {
            form.placement = None;
            form.id_width = id_width;
        });
        let id_form = IdForm::of(id_width, Packing::Little)?;
        Self::by_fields::<C>(actions, id_form, Margins::default(), version)
    }

    /// A table that reads only the fields of an action, and skips what lies around them. A guess
    /// changes bytes, after which no checksum or length would hold.
    fn by_fields<C: Codec>(
        actions: BTreeMap<ActionId, KnownAction>,
        id_form: IdForm,
        margins: Margins,
        version: C::Version,
    ) -> Option<Self> {
        let schema = C::Action::schema();
        let packing =
            schema.actions.iter().find_map(|action| action.form(version.label()))?.packing;
        let measure = Box::new(move |bytes: &[u8]| {
            let id = bytes.get(margins.before_id..).and_then(|rest| id_form.leading(rest));
            let id = id.ok_or_else(Error::truncated)?;
            let start = margins.before_id + id.len() + margins.after_id;
            let fields = bytes.get(start..).ok_or_else(Error::truncated)?;
            let size = C::Action::__measure_fields(id_form.number(id), fields, packing, version)?;
            let length = start + size + margins.after_fields;
            if length > bytes.len() { Err(Error::truncated()) } else { Ok(length) }
        });
        Some(Self { axis: axis::<C>()?, actions, id_form, margins, measure })
    }

    /// The size of the action with `id`, if there is one and its size is fixed.
    pub(super) fn fixed_size(&self, id: ActionId) -> Option<usize> {
        self.actions.get(&id)?.size
    }

    /// The size of an action with `id` that has no fields.
    pub(super) fn empty_size(&self, id: ActionId) -> usize {
        let Margins { before_id, after_id, after_fields } = self.margins;
        before_id + self.id_bytes(id).len() + after_id + after_fields
    }

    /// The bytes of the id of the action that `bytes` start with.
    fn leading_id<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        self.id_form.leading(bytes.get(self.margins.before_id..)?)
    }

    /// The id of the action that `bytes` start with.
    pub(super) fn id(&self, bytes: &[u8]) -> Option<ActionId> {
        Some(self.id_form.number(self.leading_id(bytes)?))
    }

    /// An id as it is stored.
    pub(super) fn id_bytes(&self, ActionId(mut id): ActionId) -> Vec<u8> {
        match self.id_form {
            IdForm::LittleEndian { size } => id.to_le_bytes()[..size].to_vec(),
            IdForm::BigEndian { size } => id.to_le_bytes()[..size].iter().rev().copied().collect(),
            IdForm::Leb128 => {
                let mut bytes = Vec::new();
                while id >= u32::from(LEB128_MORE) {
                    bytes.push(id.to_le_bytes()[0] | LEB128_MORE);
                    id >>= LEB128_BITS;
                }
                bytes.push(id.to_le_bytes()[0]);
                bytes
            }
        }
    }

    /// The length of the action that `bytes` start with, as the table has it.
    pub(super) fn length(&self, bytes: &[u8]) -> Result<usize> {
        (self.measure)(bytes)
    }

    /// The length of the first action, if it had the layout of the id `other`.
    pub(super) fn length_as(&self, bytes: &[u8], other: ActionId) -> Result<usize> {
        let real_id = self.leading_id(bytes).ok_or_else(|| Error::invalid("there is no id"))?;
        let other_id = self.id_bytes(other);
        let (before_id, from_id) = bytes.split_at(self.margins.before_id);
        let start = [before_id, &other_id].concat();
        let length = self.length_of_joined(&start, &from_id[real_id.len()..], &[])?;
        Ok(length + real_id.len() - other_id.len())
    }

    /// The length of the first action in the three parts, joined.
    ///
    /// `middle` is the rest of a block, and copying all of it for each action would take quadratic
    /// time. So only a window of it is copied, which grows until the action ends inside it.
    pub(super) fn length_of_joined(
        &self,
        start: &[u8],
        middle: &[u8],
        end: &[u8],
    ) -> Result<usize> {
        const FIRST_WINDOW: usize = 512;
        const WINDOW_GROWTH: usize = 8;
        let mut window = FIRST_WINDOW;
        while let Some(part) = middle.get(..window) {
            match self.length(&[start, part].concat()) {
                Ok(length) if length < start.len() + window => return Ok(length),
                Err(error) if error.kind() != ErrorKind::Truncated => return Err(error),
                _ => window *= WINDOW_GROWTH,
            }
        }
        self.length(&[start, middle, end].concat())
    }
}

/// The actions of a version. `adapt` makes each form that of the bytes which will be searched.
fn known_actions<C: Codec>(
    version: C::Version,
    adapt: impl Fn(&mut Form),
) -> BTreeMap<ActionId, KnownAction> {
    let mut actions = BTreeMap::new();
    for action in C::Action::schema().actions {
        let Some(mut form) = action.form(version.label()).cloned() else { continue };
        // Of the actions that share an id, the one without a sub-id stands for all.
        if form.sub_id.is_none() || !actions.contains_key(&form.id) {
            let size = in_bytes(form.bits);
            adapt(&mut form);
            actions.insert(form.id, KnownAction::new(action.name, &form, size));
        }
    }
    actions
}

/// The name of the axis's type.
fn axis<C: Codec>() -> Option<&'static str> {
    std::any::type_name::<C::Version>().rsplit("::").next()
}
