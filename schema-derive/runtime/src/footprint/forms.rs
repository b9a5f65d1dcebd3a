//! How the footprint of each kind of form follows from that of its parts.

use super::fault::Fault;
use super::mask::{ALL_VERSIONS, VersionMask, versions_before};
use super::{BYTE, Footprint};
use crate::model::Width;

/// Declares the three constants of a form or a type from those of the one that it holds.
///
/// With `behind_pointer`, that one lies in a `Box` or a `Vec` and so may contain the form again.
macro_rules! footprints {
    (behind_pointer $held:ty, |$inner:ident| $footprint:expr) => {
        const __SHALLOW: $crate::Footprint = { let $inner = $crate::Footprint::UNSEEN; $footprint };
        const FOOTPRINT: $crate::Footprint = { let $inner = <$held>::__SHALLOW; $footprint };
        const __CHECKED: $crate::Footprint = { let $inner = <$held>::__CHECKED; $footprint };
    };
    ($($held:ty),+ => |$($inner:ident),+| $footprint:expr) => {
        const __SHALLOW: $crate::Footprint = { $(let $inner = <$held>::__SHALLOW;)+ $footprint };
        const FOOTPRINT: $crate::Footprint = { $(let $inner = <$held>::FOOTPRINT;)+ $footprint };
        const __CHECKED: $crate::Footprint = { $(let $inner = <$held>::__CHECKED;)+ $footprint };
    };
}
pub(crate) use footprints;

/// How the number of a list's items, or of a blob's bytes, is known.
#[derive(Clone, Copy)]
pub enum ItemCount {
    /// A number in this form comes first.
    Stored(Width),
    /// Other fields give it.
    Given,
    /// Other fields give it, but with one number the end of the input says whether there is a list.
    GivenUnlessAtEnd,
    /// It never varies.
    Exactly(usize),
    /// The end of the input decides.
    ToEnd,
}

#[doc(hidden)]
#[allow(clippy::return_self_not_must_use, reason = "only constants call these")]
impl Footprint {
    /// What is assumed of a value that is not looked into: it ends, and has a bit at the least.
    pub const UNSEEN: Self = Self::bits(1);

    /// The bytes up to an offset that is a multiple of something.
    pub const ALIGNMENT: Self = Self { placed: ALL_VERSIONS, ..Self::BYTES.or_nothing() };

    /// No bytes, but what stands here has to know its offset when it is written.
    pub const AT_ITS_OFFSET: Self = Self { placed: ALL_VERSIONS, ..Self::NOTHING };

    /// This value, with its end given by an expression.
    pub const fn bounded(self) -> Self {
        self.closed().or_nothing()
    }

    /// The same, but in `versions` the end of the input decides on it.
    pub const fn open_in(self, versions: VersionMask) -> Self {
        Self {
            open: self.open | versions,
            open_before_last: self.open_before_last | versions,
            open_with_targets: self.open_with_targets | (self.has_targets & versions),
            ..self
        }
    }

    /// What is left in line of a value that lies elsewhere in its file.
    pub const fn displaced(self) -> Self {
        let target = Self { placed: 0, has_targets: ALL_VERSIONS, ..self };
        target.apart().with_fault(Fault::OpenElsewhere, self.open)
    }

    /// The stored bytes of a transform that holds this value.
    pub const fn transformed(self) -> Self {
        Self::REST.then(&Self { placed: 0, has_targets: 0, ..self }.apart())
    }

    /// A file that has this head. Offsets inside count from its start, wherever that lies.
    pub const fn file(self) -> Self {
        Self { placed: 0, has_targets: 0, open_with_targets: 0, ..Self::REST.then(&self) }
    }

    /// A number in this form.
    pub const fn integer(width: &Width) -> Self {
        if let Some((index, mut tiers)) = width.tiers {
            let mut number = Self::NO_VALUE;
            while let [tier, wider @ ..] = tiers {
                number = number.or(&Self::integer(tier));
                tiers = wider;
            }
            return Self::integer(index).then(&number).varying();
        }
        if width.encoding.is_some() {
            return Self::BYTES.varying();
        }
        let number = Self::bits(width.bits);
        if width.bits.is_multiple_of(u8::BITS) {
            number
        } else {
            number.with_fault(Fault::PartOfAByte, ALL_VERSIONS)
        }
    }

    /// A presence flag, and then perhaps this value.
    pub(crate) const fn after_flag(self) -> Self {
        Self::bits(1).then(&self.or_nothing())
    }

    /// This value, or only the number with which it starts. No form that can be null is shorter
    /// than that number.
    pub(crate) const fn or_null(self) -> Self {
        self.varying()
    }

    /// These items of an array or a tuple, followed by one more.
    pub(crate) const fn then_item(self, item: &Self) -> Self {
        self.then(item).with_fault(Fault::OpenItems, self.open)
    }

    /// An array of these items, which unlike a `Vec` has no count to forge, and so may hold empty ones.
    pub(crate) const fn array(self, length: usize) -> Self {
        if length == 0 {
            return Self::NOTHING;
        }
        let mut array = self;
        let mut items = 1;
        // Eight items that take any bits take a byte, so further ones change nothing.
        while items < length && items < BYTE {
            array = array.then_item(&self);
            items += 1;
        }
        array
    }

    /// A `Vec` of these items.
    pub const fn list(self, count: ItemCount) -> Self {
        let item = self.as_item(self.open);
        match count {
            ItemCount::Stored(width) => Self::integer(&width).then(&item.or_nothing()),
            ItemCount::Given => item.or_nothing(),
            ItemCount::Exactly(length) => item.array(length),
            ItemCount::ToEnd | ItemCount::GivenUnlessAtEnd => {
                item.with_fault(Fault::ShortItemsToEnd, self.short()).or_nothing().to_the_end()
            }
        }
    }

    /// This value after a length that `versions` have. Unless its size is fixed, the value is written
    /// before that is known.
    pub const fn after_length(self, versions: VersionMask, has_fixed_size: bool) -> Self {
        if has_fixed_size {
            self
        } else {
            self.with_fault(Fault::PlacedAfterVarint, self.placed & versions)
        }
    }

    /// An item that gets arguments. With those it may be empty, which is bounded when it is read.
    pub const fn with_arguments(self) -> Self {
        let mut at_most = self.at_most;
        at_most[0] = 0;
        Self { at_most, ..self }
    }

    /// A `Vec` of these items, and then an end mark in this form.
    pub(crate) const fn ended_by(self, mark: &Width) -> Self {
        let items = self.as_item(self.open).or_nothing();
        items.then(&Self::integer(mark)).with_fault(Fault::EndMarkAmongBits, ALL_VERSIONS)
    }

    /// A `Vec` of these items up to a `#[wire(last)]`, which alone may read to the end.
    pub(crate) const fn until_last(self) -> Self {
        self.as_item(self.open_before_last).varying().open_in(self.open)
    }

    /// The value as an item that another may follow. In the versions `open`, it would take that in.
    const fn as_item(self, open: VersionMask) -> Self {
        self.closed().with_fault(Fault::OpenItems, open).with_fault(Fault::EmptyItems, self.empty())
    }

    /// This value in a frame of so many bytes.
    pub(crate) const fn framed(self, length: ItemCount) -> Self {
        Self::BYTES.list(length).then(&self.apart())
    }

    /// A value that lies in whole bytes of its own, and so brings only its faults to its field.
    const fn apart(self) -> Self {
        let mut faults = self.faults;
        faults[Fault::PartOfAByteInFrame as usize] |= faults[Fault::PartOfAByte as usize];
        faults[Fault::PartOfAByte as usize] = 0;
        faults[Fault::ShortItemsToEnd as usize] = 0;
        faults[Fault::EndMarkAmongBits as usize] = 0;
        faults[Fault::PlacedInFrame as usize] |= self.placed;
        Self { faults, has_targets: self.has_targets, ..Self::NOTHING }
    }

    /// A tagged value, which lies in the section for tags. Without a length it must show its own end.
    pub const fn tagged(self, has_length: bool) -> Self {
        if has_length {
            return self.apart();
        }
        self.apart().with_fault(Fault::UndelimitedTag, self.open | self.empty())
    }

    /// A value that may be in any version of another axis, which has so many entries.
    pub(crate) const fn in_any_of(self, entries: usize) -> Self {
        const fn everywhere_if_any(versions: VersionMask) -> VersionMask {
            if versions == 0 { 0 } else { ALL_VERSIONS }
        }

        let value = self.masked(versions_before(entries));
        Self {
            placed: everywhere_if_any(value.placed),
            has_targets: everywhere_if_any(value.has_targets),
            open_with_targets: everywhere_if_any(value.open_with_targets),
            ..Self::BYTES.or_nothing().open_in(everywhere_if_any(value.open))
        }
    }

    /// A payload as one variant of a choice, which exists in `versions`.
    pub const fn variant(self, versions: VersionMask) -> Self {
        Self { open_before_last: self.open, ..self }.masked(versions)
    }

    /// The same for a `#[wire(last)]` variant.
    pub const fn last_variant(self, versions: VersionMask) -> Self {
        Self { open_before_last: 0, ..self }.masked(versions)
    }

    /// A payload that lacks the sub-id which another with its id has in `versions`. Where it is empty,
    /// whatever follows it could be taken for that sub-id.
    pub const fn without_sub_id(self, versions: VersionMask) -> Self {
        Self { open: self.open | (self.empty() & versions), ..self }
    }

    /// A choice with this id. Its variants are checked apart, so it has no faults.
    pub const fn choice(id: Self, is_bit_packed: bool, mut variants: &[Self]) -> Self {
        let mut payload = Self::NO_VALUE;
        while let [variant, later @ ..] = variants {
            payload = payload.or(variant);
            variants = later;
        }
        id.then(&payload).varying().as_declared(is_bit_packed)
    }

    /// What a layout or a choice tells of itself.
    pub(super) const fn as_declared(self, is_bit_packed: bool) -> Self {
        let sound = Self { faults: Self::NO_VALUE.faults, ..self };
        if is_bit_packed { sound } else { sound.in_whole_bytes() }
    }
}
