//! The layout's footprint, and the checks by which the compiler refuses one that is ambiguous.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::tags;
use crate::emit::{Depth, footprint_constants};
use crate::layout::model::{
    Base, Bound, Field, FieldKind, GapMeasure, Layout, OpaqueRead, Order, Run, RunPurpose,
};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{FOOTPRINT, PRIVATE, SCHEMA};
use crate::syntax::{Repr, VersionSet};

pub(super) fn constants(layout: &Layout) -> TokenStream {
    footprint_constants(layout.fields.iter().all(is_plain), |depth| of_fields(layout, depth))
}

/// The footprint of a struct's or a variant's fields.
pub(super) fn of_fields(layout: &Layout, depth: Depth) -> TokenStream {
    let orders = orders(layout).map(|order| fields(layout, order, depth));
    let mut footprint = in_a_row(orders.map(|fields| quote!(#fields.footprint())));
    if layout.is_origin {
        footprint.extend(quote!(.then(&#FOOTPRINT::AT_ITS_OFFSET)));
    }
    // What happens inside a layout does not move its start, so only its holder has to know where that is.
    for field in
        layout.fields.iter().filter(|field| matches!(field.offset_base(), Some(Base::Layout)))
    {
        let versions = layout.axis.mask(field.present);
        footprint.extend(quote!(.then(&#FOOTPRINT::AT_ITS_OFFSET.only_in(#versions))));
    }
    if layout.gaps().is_some() { quote!(#footprint.file()) } else { footprint }
}

/// A constant expression that panics at each field that is ambiguous. It is empty if none can be.
pub(super) fn checks(layout: &Layout) -> TokenStream {
    let mut statements = TokenStream::new();
    if layout.fields.iter().all(is_plain) {
        return statements;
    }
    let axis = &layout.axis.path;
    for order in orders(layout) {
        let fields = fields(layout, order, Depth::Checked);
        statements.extend(quote!(let __fields = #fields;));
        for (index, field) in layout.fields_in(order).into_iter().enumerate() {
            let index = Literal::usize_unsuffixed(index);
            let place = field.ident.span();
            if layout.gaps().is_some() {
                statements.extend(quote_spanned!(place=> __fields.check_in_file::<#axis>(#index);));
            }
            if is_plain(field) || !field.present.overlaps(order.versions) {
                continue;
            }
            statements.extend(quote_spanned!(place=> __fields.check::<#axis>(#index);));
            if matches!(field.kind, FieldKind::OfRun(Run { purpose: RunPurpose::Checksum(_), .. }))
            {
                statements
                    .extend(quote_spanned!(place=> __fields.check_checksum::<#axis>(#index);));
            }
        }
        if layout.variant.is_none() && layout.gaps().is_none() {
            statements.extend(check_told(layout, order.versions, &quote!(__fields.footprint())));
        }
    }
    quote!({ #statements })
}

/// Holds what the type tells of itself against the footprint that its check has found.
pub(super) fn check_told(
    layout: &Layout,
    versions: VersionSet,
    checked: &TokenStream,
) -> TokenStream {
    let (axis, subject) = (&layout.axis.path, layout.subject());
    let told = quote!(<#subject as #SCHEMA::Wire<#axis>>::FOOTPRINT);
    let versions = layout.axis.mask(versions);
    quote_spanned!(layout.ident.span()=> #checked.check_told::<#axis>(#versions, &#told);)
}

/// Whether the field is a number whose spelling tells its size, so that the compiler need not be asked.
pub(super) fn is_plain(field: &Field) -> bool {
    let is_in_its_form = !field.is_tagged()
        && !field.has_arguments()
        && has_a_form(field)
        && field.surround.is_empty()
        && !is_relative(field);
    is_in_its_form
        && !field.kind.is_list()
        && field.reprs.values().all(|repr| plain_bits(field, repr).is_some())
}

/// Whether it is an offset that counts from its own first byte.
fn is_relative(field: &Field) -> bool {
    matches!(field.offset_base(), Some(Base::Here))
}

fn has_a_form(field: &Field) -> bool {
    !matches!(
        field.kind,
        FieldKind::Calculated(_)
            | FieldKind::Gap(_)
            | FieldKind::Opaque(_)
            | FieldKind::Arrangement
    )
}

fn plain_bits(field: &Field, repr: &Repr) -> Option<u32> {
    let ty = field.conversion.as_ref().map_or(&field.ty, |conversion| &conversion.raw);
    if repr.is_inferred() { Repr::primitive_bits(ty) } else { repr.integer_bits() }
}

/// Whether only the compiler can tell that the field never reads to the end of the input.
pub(super) fn may_be_open(field: &Field) -> bool {
    has_a_form(field)
        && !is_plain(field)
        && field.surround.placement.is_none()
        && field.surround.bound.is_none()
}

/// A test for whether the field may read to the end of the input, given one of `versions`.
pub(super) fn is_open(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    if matches!(field.kind, FieldKind::ToEnd(_)) || field.surround.transform.is_some() {
        return quote!(true);
    }
    let version = &layout.axis.variable;
    field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        quote!((#stored::FOOTPRINT.is_open(#version)))
    })
}

fn orders(layout: &Layout) -> impl Iterator<Item = &Order> {
    layout.orders.iter().filter(|order| !order.versions.is_empty())
}

/// The footprint of values that follow each other. One that a version lacks is nothing there, so
/// this also joins those that exist in different versions.
fn in_a_row(footprints: impl Iterator<Item = TokenStream>) -> TokenStream {
    let row = footprints.reduce(|row, next| quote!(#row.then(&#next)));
    row.unwrap_or_else(|| quote!(#FOOTPRINT::NOTHING))
}

/// The runtime's `Fields` for one order.
fn fields(layout: &Layout, order: &Order, depth: Depth) -> TokenStream {
    let listed = layout.fields_in(order);
    let runs = Runs::checked(layout, order);
    let footprints = listed.iter().enumerate().map(|(place, field)| {
        let mut footprint = of_field(layout, field, order.versions, depth);
        let open = opened_by_others(&listed, &runs, place);
        if !open.is_empty() {
            let versions = layout.axis.mask(open & order.versions);
            footprint.extend(quote!(.open_in(#versions)));
        }
        if !is_plain(field) {
            let earlier = runs.all.iter().filter(|run| run.at < place && run.is_length());
            footprint.extend(earlier.map(|length| after_length(layout, length)));
        }
        footprint
    });
    let constructor = if layout.packing.is_bits() { quote!(bits) } else { quote!(bytes) };
    let mut fields = quote!(#PRIVATE::Fields::#constructor(&const { [#(#footprints),*] }));

    let frames = runs.frames();
    if !frames.is_empty() {
        let frames = frames.iter().map(|frame| {
            let versions = layout.axis.mask(frame.length.versions);
            let std::ops::Range { start, end } = frame.places;
            quote!(#PRIVATE::BoundedFields { versions: #versions, fields: #start..#end })
        });
        fields.extend(quote!(.with_frames(&[#(#frames),*])));
    }
    let conditional: Vec<_> =
        (0..listed.len()).filter(|index| listed[*index].when.is_some()).collect();
    if !conditional.is_empty() {
        fields.extend(quote!(.with_conditional(&[#(#conditional),*])));
    }
    fields
}

/// The calls that tell a footprint of each form of an earlier length whose size may vary.
fn after_length(layout: &Layout, length: &PlacedRun) -> TokenStream {
    let forms = length.field.reprs.iter().filter(|(_, repr)| !repr.is_fixed_integer());
    let calls = forms.map(|(versions, repr)| {
        let (versions, form) = (layout.axis.mask(versions & length.versions), repr.integer_form());
        quote!(.after_length(#versions, #PRIVATE::has_fixed_size::<#form>()))
    });
    calls.collect()
}

/// The versions in which the end of the input decides on the field at `place`, though not by its form.
///
/// A field that is there if bytes remain may be followed by another such, and one that leaves some
/// bytes by whatever takes those. So it is the last field of that group that counts as open.
fn opened_by_others(fields: &[&Field], runs: &Runs, place: usize) -> VersionSet {
    let mut open = VersionSet::default();
    for (earlier_place, earlier) in fields[..=place].iter().enumerate() {
        let leaves_bytes = matches!(earlier.surround.bound, Some(Bound::Leaves(_)));
        if leaves_bytes {
            open = open | runs.frame_ends_in(earlier_place, place + 1, earlier.present);
        }
    }

    if fields[place].surround.is_trailing {
        let mut undecided = fields[place].present;
        for (later_place, later) in fields.iter().enumerate().skip(place + 1) {
            if !later.surround.is_trailing {
                open = open | (undecided & later.present);
            }
            undecided = undecided - (later.present - runs.parted_in(place, later_place));
        }
        open = open | undecided;
    }
    open
}

/// The footprint of the field, given that of its value.
fn surrounded(field: &Field, mut footprint: TokenStream) -> TokenStream {
    if field.surround.transform.is_some() {
        footprint.extend(quote!(.transformed()));
    }
    if field.surround.bound.is_some() {
        footprint.extend(quote!(.bounded()));
    }
    if field.surround.placement.is_some() {
        footprint.extend(quote!(.displaced()));
    }
    if is_relative(field) || field.surround.is_origin {
        footprint.extend(quote!(.then(&#FOOTPRINT::AT_ITS_OFFSET)));
    }
    footprint
}

fn of_field(layout: &Layout, field: &Field, among: VersionSet, depth: Depth) -> TokenStream {
    let forms = field.reprs.iter().filter_map(|(versions, repr)| {
        let versions = versions & field.present & among;
        if versions.is_empty() {
            return None;
        }
        let mut footprint = surrounded(field, in_form(layout, field, repr, versions, depth));
        if field.when.is_some() {
            footprint.extend(quote!(.or_nothing()));
        }
        if versions != layout.axis.all() {
            let mask = layout.axis.mask(versions);
            footprint.extend(quote!(.only_in(#mask)));
        }
        Some(footprint)
    });
    in_a_row(forms)
}

fn in_form(
    layout: &Layout,
    field: &Field,
    repr: &Repr,
    versions: VersionSet,
    depth: Depth,
) -> TokenStream {
    if is_plain(field)
        && let Some(bits) = plain_bits(field, repr)
    {
        let bits = Literal::u32_unsuffixed(bits);
        return quote!(#FOOTPRINT::bits(#bits));
    }
    let stored = field.stored_as(layout, repr);
    // The items of a list lie behind a pointer, so their footprint is that of one depth less.
    let item = || {
        let item = match depth {
            Depth::Shallow => quote!(#FOOTPRINT::UNSEEN),
            Depth::Told => quote!(#stored::__SHALLOW),
            Depth::Checked => quote!(#stored::__CHECKED),
        };
        if field.has_arguments() { quote!(#item.with_arguments()) } else { item }
    };
    match &field.kind {
        FieldKind::OfRun(Run { purpose: RunPurpose::Padding(_), .. }) => {
            quote!(#FOOTPRINT::BYTES.or_nothing())
        }
        FieldKind::Counted(count) => counted(layout, &layout.fields[*count], versions, &item()),
        FieldKind::Computed(count) => {
            let item = item();
            if let Some(length) = count.literal() {
                quote!(#item.list(#PRIVATE::ItemCount::Exactly(#length)))
            } else {
                quote!(#item.list(#PRIVATE::ItemCount::Given))
            }
        }
        FieldKind::ToEnd(_) => {
            let item = item();
            quote!(#item.list(#PRIVATE::ItemCount::ToEnd))
        }
        FieldKind::Calculated(_) | FieldKind::Arrangement => quote!(#FOOTPRINT::NOTHING),
        FieldKind::Gap(gap) if gap.measure == GapMeasure::Aligning => quote!(#FOOTPRINT::ALIGNMENT),
        FieldKind::Gap(_) => quote!(#FOOTPRINT::BYTES.or_nothing()),
        FieldKind::Opaque(opaque) if opaque.read.reads_to_end() => quote!(#FOOTPRINT::REST),
        FieldKind::Opaque(opaque) if matches!(opaque.read, OpaqueRead::Calculated(_)) => {
            // It reads nothing, and may write what an earlier field has read.
            quote!(#FOOTPRINT::NOTHING)
        }
        // What the author's code reads is checked by trial.
        FieldKind::Opaque(_) => quote!(#FOOTPRINT::BYTES),
        // The footprint of the choice has its id, which here is another field.
        FieldKind::Picked(_) => quote!(#stored::#depth.or_nothing()),
        FieldKind::Tagged(_) => {
            let section = tags::section_form(layout);
            quote!(#stored::#depth.tagged(<#section>::HAS_LENGTH))
        }
        _ => quote!(#stored::#depth),
    }
}

/// A list with a `count_of`, whose mark for no list may differ by version.
fn counted(layout: &Layout, count: &Field, among: VersionSet, item: &TokenStream) -> TokenStream {
    let FieldKind::Count { unlisted, .. } = &count.kind else { return quote!(#item) };
    let marks = unlisted.iter().filter(|(versions, _)| versions.overlaps(among));
    in_a_row(marks.map(|(versions, mark)| {
        let mask = layout.axis.mask(versions);
        quote!(#item.list(#PRIVATE::item_count(#mark)).only_in(#mask))
    }))
}
