//! The body of `Wire::shape`, which builds the layout's model for one version.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Type;

use super::surround;
use crate::emit::write_packed;
use crate::layout::model::{
    Assert, Field, FieldKind, GapMeasure, Layout, Mirrored, OpaqueRead, Order, Origin, Run,
    RunPurpose,
};
use crate::layout::runs::Runs;
use crate::paths::{MODEL, PRIVATE, VEC};
use crate::syntax::{Packing, VersionSet, held_type};

pub(super) fn shape(layout: &Layout) -> TokenStream {
    of_additions(layout, &additions(layout))
}

/// The statements that add the layout's fields to `__fields`.
pub(super) fn additions(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;
    let mut additions = TokenStream::new();
    for order in &layout.orders {
        for (field, versions) in layout.steps(order) {
            let mut addition = TokenStream::new();
            if takes_bytes(field) {
                addition = add_field(layout, order, field, versions);
            }
            addition.extend(assertions(&field.asserts));
            additions.extend(axis.only_in(versions, axis.all(), addition));
        }
    }
    if layout.is_origin {
        additions.extend(quote!(#PRIVATE::layout_is_origin(&mut __fields);));
    }
    additions.extend(assertions(&layout.pre_asserts));
    additions.extend(assertions(&layout.asserts));
    additions
}

/// The shape of a struct or a variant that has what these statements add.
pub(super) fn of_additions(layout: &Layout, additions: &TokenStream) -> TokenStream {
    let name = Field::name_of(layout.variant.as_ref().unwrap_or(&layout.ident));
    let doc = layout.attributes.doc();
    let packed = layout.packing.is_bits();
    quote! {
        let mut __fields = #VEC::new();
        #additions
        #MODEL::Shape::Layout { name: #name, doc: #doc, packed: #packed, fields: __fields }
    }
}

fn takes_bytes(field: &Field) -> bool {
    match &field.kind {
        FieldKind::Calculated(_) => false,
        FieldKind::Arrangement => field.origin == Origin::Gaps,
        FieldKind::Opaque(opaque) => matches!(opaque.read, OpaqueRead::Parsed { .. }),
        _ => true,
    }
}

fn assertions(asserts: &[Assert]) -> TokenStream {
    let texts = asserts.iter().map(|assert| assert.test.text());
    texts.map(|text| quote!(#PRIVATE::assert_field(&mut __fields, #text);)).collect()
}

pub(super) fn add_field(
    layout: &Layout,
    order: &Order,
    field: &Field,
    versions: VersionSet,
) -> TokenStream {
    let name = field.name();
    let doc = field.attributes.doc();
    let role = field.role();
    let mut shape = surround::shape::around(layout, field, field_shape(layout, field, versions));
    if let Some(when) = &field.when {
        let condition = when.test.text();
        shape = quote!(#MODEL::Shape::Conditional { condition: #condition, inner: #PRIVATE::Box::new(#shape) });
    }
    let derive = derivation(layout, order, field, versions).map(
        |variant| quote!(#PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::#variant);),
    );
    let convert =
        field.conversion.as_ref().map(|_| quote!(#PRIVATE::convert_field(&mut __fields);));
    let remarks = surround::shape::remarks(layout, field);
    let arguments = field.describe_arguments(layout);
    let is_big = if field.packing().is_some() { field.is_big() } else { layout.is_big.as_ref() };
    let order = is_big.map(order_chosen_by);
    let statements = quote! {
        #PRIVATE::add_field(&mut __fields, #name, #doc, #role, __packing, #shape);
        #derive
        #convert
        #arguments
        #order
        #remarks
    };
    let Some(packing) = field.packing().map(Packing::model) else { return statements };
    quote!(#PRIVATE::with_packing(#packing, |__packing| { #statements });)
}

/// The statement that says when the latest field is big-endian.
pub(super) fn order_chosen_by(is_big: &Mirrored) -> TokenStream {
    let test = is_big.code.text();
    quote!(#PRIVATE::choose_order(&mut __fields, #test);)
}

/// The variant of the runtime's `Derivation`, if the field is derived.
fn derivation(
    layout: &Layout,
    order: &Order,
    field: &Field,
    versions: VersionSet,
) -> Option<TokenStream> {
    if let Some(service) = &field.serves {
        return Some(surround::shape::derivation(service));
    }
    match &field.kind {
        FieldKind::Count { lists, .. } => {
            let lists = lists.iter().map(Field::name_of);
            Some(quote!(CountOf(&[#(#lists),*])))
        }
        FieldKind::Id(choice) => {
            let choice = Field::name_of(choice);
            Some(quote!(IdOf(#choice)))
        }
        FieldKind::Constant(_) => {
            let packing = match layout.packing_of(field) {
                Packing::Chosen(_) => Packing::Inherited,
                packing => packing,
            };
            let write = write_packed(&packing, &field.write(layout, versions));
            Some(quote!(Magic(#PRIVATE::bytes_written(__packing, |__sink| { #write }))))
        }
        kind if kind.is_length_of_rest() => Some(quote!(LengthOfRest)),
        FieldKind::OfRun(_) => run_derivation(layout, order, field),
        _ => {
            let calculation = field.calculation()?.text().replace(" :: ", "::");
            Some(quote!(Calculated(#calculation)))
        }
    }
}

fn run_derivation(layout: &Layout, order: &Order, field: &Field) -> Option<TokenStream> {
    let runs = Runs::checked(layout, order);
    let run = runs.all.iter().find(|run| run.field.ident == field.ident)?;
    let fields = layout.fields_in(order);
    let names = fields[run.places.clone()].iter().map(|member| member.name());
    let names = quote!(&[#(#names),*]);
    Some(match run.purpose {
        RunPurpose::Length => quote!(LengthOf(#names)),
        RunPurpose::Padding(multiple) => quote!(PaddingOf { fields: #names, multiple: #multiple }),
        RunPurpose::Checksum(function) => {
            let function = text(function).replace(" :: ", "::");
            quote!(ChecksumOf { fields: #names, function: #function })
        }
    })
}

/// The shape of the field where it is present.
fn field_shape(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    match &field.kind {
        FieldKind::Opaque(_) => {
            let description = text(&field.ty).replace(' ', "");
            let held = describe_held(layout, field);
            return quote!({ #held #MODEL::Shape::Opaque { description: #description.into() } });
        }
        FieldKind::OfRun(Run { purpose: RunPurpose::Padding(_), .. }) => {
            return quote!(#MODEL::Shape::Bytes { extent: #MODEL::Extent::Computed("padding") });
        }
        FieldKind::Arrangement => {
            return quote!(#MODEL::Shape::Bytes { extent: #MODEL::Extent::Unclaimed });
        }
        FieldKind::Gap(gap) => {
            let number = gap.number.code.text();
            let extent = match (&gap.measure, gap.number.code.literal()) {
                (GapMeasure::Bytes, Some(length)) => quote!(Exactly(#length)),
                (GapMeasure::Bytes, None) => quote!(Computed(#number)),
                (GapMeasure::Aligning, _) => quote!(Aligning(#number)),
                (GapMeasure::Filling(owner), _) => {
                    let owner = Field::name_of(owner);
                    quote!(Filling { field: #owner, size: #number })
                }
            };
            return quote!(#MODEL::Shape::Bytes { extent: #MODEL::Extent::#extent });
        }
        _ => {}
    }

    let version = &layout.axis.variable;
    let shape = field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        quote!(#stored::shape(#version))
    });
    let shape = surround::shape::in_version(field, shape);
    let inner = quote!(#PRIVATE::Box::new(#shape));
    match &field.kind {
        FieldKind::Counted(count) => {
            let count = layout.fields[*count].name();
            let unlisted = field.unlisted(layout, versions);
            let extent = quote!(#MODEL::Extent::Counted { field: #count, unlisted: #unlisted });
            quote!(#MODEL::Shape::List { extent: #extent, item: #inner })
        }
        FieldKind::Computed(count) => {
            let text = count.text();
            let extent =
                count.literal().map_or(quote!(Computed(#text)), |length| quote!(Exactly(#length)));
            quote!(#MODEL::Shape::List { extent: #MODEL::Extent::#extent, item: #inner })
        }
        FieldKind::ToEnd(_) => {
            quote!(#MODEL::Shape::List { extent: #MODEL::Extent::ToEnd, item: #inner })
        }
        FieldKind::Picked(id) => {
            let id = layout.fields[*id].name();
            quote!(#MODEL::Shape::Picked { field: #id, inner: #inner })
        }
        FieldKind::Tagged(tag) => quote!(#MODEL::Shape::Tagged { tag: #tag, inner: #inner }),
        _ => shape,
    }
}

/// The model has nothing of an opaque field. But the tests find the layouts that they have to check
/// by seeing them described, so those in the field's type are.
fn describe_held(layout: &Layout, field: &Field) -> TokenStream {
    let version = &layout.axis.variable;
    let calls = held_types(&field.ty)
        .into_iter()
        .map(|ty| quote!(#PRIVATE::Held::<#ty, _>::new(#version).describe();));
    quote! {
        #[allow(unused_imports)]
        use #PRIVATE::Otherwise as _;
        #(#calls)*
    }
}

/// The types in tuples, arrays and the standard containers.
fn held_types(ty: &Type) -> Vec<&Type> {
    match (ty, held_type(ty)) {
        (Type::Tuple(tuple), _) => tuple.elems.iter().flat_map(held_types).collect(),
        (_, Some(held)) => held_types(held),
        (_, None) => vec![ty],
    }
}

fn text(code: &impl ToTokens) -> String {
    code.to_token_stream().to_string()
}
