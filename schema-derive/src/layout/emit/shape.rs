//! The body of `Wire::shape`, which builds the layout's model for one version.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{GenericArgument, PathArguments, Type};

use super::binrw;
use crate::emit::write_packed;
use crate::layout::directives::Side;
use crate::layout::model::{Field, FieldKind, Layout, Order, Run, RunPurpose};
use crate::layout::runs::Runs;
use crate::paths::{MODEL, PRIVATE, VEC};
use crate::syntax::{Repr, VersionSet, type_head};

/// The directives that do not change which bytes a field takes.
const KEEPING_THE_FORM: &[&str] =
    &["temp", "calc", "try_calc", "assert", "big", "little", "is_big", "is_little"];

pub(super) fn shape(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;

    let mut additions = add_magic(layout).unwrap_or_default();
    for order in &layout.orders {
        for (field, versions) in layout.steps(order) {
            if !field.directives.is_computed() {
                let addition = add_field(layout, order, field, versions);
                additions.extend(axis.only_in(versions, axis.all(), addition));
            }
        }
    }
    let name = layout.ident.to_string();
    let doc = layout.attributes.doc();
    let packed = layout.packing.is_bits();
    quote! {
        let mut __fields = #VEC::new();

        #additions
        #MODEL::Shape::Layout { name: #name, doc: #doc, packed: #packed, fields: __fields }
    }
}

/// A `magic` directive on the struct shows as a first field.
fn add_magic(layout: &Layout) -> Option<TokenStream> {
    let magic = layout.directives.get(Side::Read, "magic")?;
    let shape = opaque(&magic.tokens().to_string());
    let bytes = binrw::magic_bytes(layout, &quote!(__packing.endian()));
    Some(quote! {
        #PRIVATE::add_field(&mut __fields, "magic", "", #MODEL::Role::Derived, __packing, #shape);
        #PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::Magic(#bytes));
    })
}

fn add_field(layout: &Layout, order: &Order, field: &Field, versions: VersionSet) -> TokenStream {
    let name = field.name();
    let doc = field.attributes.doc();
    let role = field.role();
    let shape = field_shape(layout, field, versions);
    let derive = derivation(layout, order, field, versions).map(
        |variant| quote!(#PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::#variant);),
    );
    let statements = quote! {
        #PRIVATE::add_field(&mut __fields, #name, #doc, #role, __packing, #shape);
        #derive
    };
    let packing = match field.directives.packing_on(Side::Read) {
        Some(packing) => packing.model(),
        None if field.directives.has(&["is_big", "is_little"]) => {
            quote!(#MODEL::Packing::Undetermined)
        }
        None => return statements,
    };
    quote!(#PRIVATE::with_packing(#packing, |__packing| { #statements });)
}

/// The variant of the runtime's `Derivation`, if the field is derived.
fn derivation(
    layout: &Layout,
    order: &Order,
    field: &Field,
    versions: VersionSet,
) -> Option<TokenStream> {
    match &field.kind {
        FieldKind::Count { lists, .. } => {
            let lists = lists.iter().map(|list| list.unraw().to_string());
            Some(quote!(CountOf(&[#(#lists),*])))
        }
        FieldKind::Id(choice) => {
            let choice = choice.unraw().to_string();
            Some(quote!(IdOf(#choice)))
        }
        FieldKind::Constant(_) => {
            let write = write_packed(&layout.packing_of(field), &field.write(layout, versions));
            Some(quote!(Magic(#PRIVATE::bytes_written(__packing, |__sink| { #write }))))
        }
        kind if kind.is_length_of_rest() => Some(quote!(LengthOfRest)),
        FieldKind::OfRun(_) => run_derivation(layout, order, field),
        _ => None,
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

fn field_shape(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let keeps_its_form =
        field.directives.all().all(|directive| directive.is_one_of(KEEPING_THE_FORM));
    // Of the types that binrw reads by itself, only an integer is known to have our form too.
    if !keeps_its_form || (field.is_binrw() && !Repr::is_primitive(&field.ty)) {
        let ty = text(&field.ty).replace(' ', "");
        let shape = match field.directives.get(Side::Read, "if") {
            Some(condition) => opaque(&format!("{ty} if {}", condition.tokens())),
            None => opaque(&ty),
        };
        let held = describe_held(layout, field);
        return quote!({ #held #shape });
    }
    if let FieldKind::OfRun(Run { purpose: RunPurpose::Padding(_), .. }) = field.kind {
        return quote!(#MODEL::Shape::Bytes { extent: #MODEL::Extent::Computed("padding") });
    }
    let version = &layout.axis.variable;
    let shape = field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        quote!(#stored::shape(#version))
    });
    let inner = quote!(::std::boxed::Box::new(#shape));
    if let Some(when) = &field.when {
        let condition = text(when);
        return quote!(#MODEL::Shape::Conditional { condition: #condition, inner: #inner });
    }
    match &field.kind {
        FieldKind::Counted(count) => {
            let count = layout.fields[*count].name();
            let unlisted = field.unlisted(layout, versions);
            let extent = quote!(#MODEL::Extent::Counted { field: #count, unlisted: #unlisted });
            quote!(#MODEL::Shape::List { extent: #extent, item: #inner })
        }
        FieldKind::Computed(count) => {
            let count = text(count);
            quote!(#MODEL::Shape::List { extent: #MODEL::Extent::Computed(#count), item: #inner })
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
    let is_container =
        type_head(ty).is_some_and(|head| ["Option", "Vec", "Box"].iter().any(|name| head == name));
    match ty {
        Type::Array(array) => held_types(&array.elem),
        Type::Group(group) => held_types(&group.elem),
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(held_types).collect(),
        Type::Path(path) if is_container => {
            if let Some(last) = path.path.segments.last()
                && let PathArguments::AngleBracketed(arguments) = &last.arguments
                && let Some(GenericArgument::Type(inner)) = arguments.args.first()
            {
                return held_types(inner);
            }
            vec![ty]
        }
        _ => vec![ty],
    }
}

fn opaque(description: &str) -> TokenStream {
    quote!(#MODEL::Shape::Opaque { description: #description.into() })
}

fn text(code: &impl ToTokens) -> String {
    code.to_token_stream().to_string()
}
