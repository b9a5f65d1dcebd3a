//! The writer, which has a statement for each field.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::{ImplGenerics, write_packed};
use crate::layout::emit::field::FieldScope;
use crate::layout::emit::footprint;
use crate::layout::model::{Field, Layout, Order};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{ERR, OK, PRIVATE, SCHEMA, VEC};

pub(in crate::layout::emit) fn write(layout: &Layout) -> TokenStream {
    let idents = layout.stored().map(|field| &field.ident);
    let writes = layout.by_order(|order| write_order(layout, order));
    write_packed(&layout.packing, &quote!(let Self { #(#idents),* } = self; #writes))
}

/// `encode_borrowed`. Each new field changes its arguments, so it is not visible to other crates.
pub(in crate::layout::emit) fn borrowed_writer(layout: &Layout) -> TokenStream {
    let subject = layout.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let path = &layout.axis.path;
    let version = &layout.axis.variable;
    let idents = layout.stored().map(|field| &field.ident);
    let types = layout.stored().map(|field| &field.ty);
    let write = write_packed(&layout.packing, &layout.by_order(|order| write_order(layout, order)));
    quote! {
        impl #parameters #subject #bounds {
            /// Appends what a value with these fields would, and leaves `bytes` alone on an error.
            #[inline]
            #[allow(unused_variables, clippy::all, clippy::pedantic)]
            pub(crate) fn encode_borrowed(
                (#(#idents,)*): (#(&#types,)*),
                __bytes: &mut #VEC<u8>,
                #version: #path,
            ) -> #SCHEMA::Result<()> {
                #PRIVATE::append(__bytes, #version, |__sink| { #write })
            }
        }
    }
}

/// When a writer refuses a value in a field that the version lacks. If a value has two faults, this
/// decides which is reported.
#[derive(PartialEq)]
enum AbsenceCheck {
    BeforeAllFields,
    WhereDeclared,
    AfterAllFields,
}

impl AbsenceCheck {
    fn of(layout: &Layout, order: &Order) -> Self {
        let is_as_declared =
            layout.orders.last().is_some_and(|last| last.versions == order.versions);
        if layout.packing.is_bits() {
            Self::BeforeAllFields
        } else if is_as_declared {
            Self::WhereDeclared
        } else {
            Self::AfterAllFields
        }
    }
}

fn write_order(layout: &Layout, order: &Order) -> TokenStream {
    let runs = Runs::checked(layout, order);
    let absence_check = AbsenceCheck::of(layout, order);
    let mut statements = TokenStream::new();
    for (place, field) in layout.fields_in(order).into_iter().enumerate() {
        statements.extend(runs.write_place(layout, order, place));
        if absence_check == AbsenceCheck::WhereDeclared {
            statements.extend(check_absence(layout, order, field));
        }
        if field.is_in_line(order) {
            statements.extend(refuse_after_open_end(layout, order, &runs, place));
            statements.extend(write_field(layout, order, field, runs.at(place)));
        }
    }
    statements.extend(runs.write_place(layout, order, runs.end));

    let writes = runs.around_writing(layout, order, statements);
    let checks = layout.fields.iter().map(|field| check_absence(layout, order, field));
    match absence_check {
        AbsenceCheck::BeforeAllFields => quote!(#(#checks)* #writes #OK(())),
        AbsenceCheck::WhereDeclared => quote!(#writes #OK(())),
        AbsenceCheck::AfterAllFields => quote!(#writes #(#checks)* #OK(())),
    }
}

fn check_absence(layout: &Layout, order: &Order, field: &Field) -> TokenStream {
    if !field.is_stored() || field.present.includes(order.versions) {
        return TokenStream::new();
    }
    let check = field.check_absence(layout, order.versions);
    quote!((#check)?;)
}

/// A field with a `when` may follow another that reads to the end, since the two conditions may
/// exclude each other. This refuses a value for which both hold.
fn refuse_after_open_end(layout: &Layout, order: &Order, runs: &Runs, place: usize) -> TokenStream {
    let fields = layout.fields_in(order);
    let field = fields[place];
    let mut statements = TokenStream::new();
    let Some(holds) = field.condition(layout, FieldScope::Writing) else { return statements };
    for (earlier_place, earlier) in fields[..place].iter().enumerate() {
        let together = field.present & earlier.present & order.versions;
        let versions = together - runs.parted_in(earlier_place, place);
        let Some(earlier_holds) = earlier.condition(layout, FieldScope::Writing) else { continue };
        if versions.is_empty() || footprint::is_plain(earlier) {
            continue;
        }
        let is_open = footprint::is_open(layout, earlier, versions);
        let [name, earlier_name] = [field.name(), earlier.name()];
        let refusal = quote! {
            if #is_open && #earlier_holds && #holds { return #ERR(#PRIVATE::taken_in(#name, #earlier_name)); }
        };
        statements.extend(layout.axis.only_in(versions, order.versions, refusal));
    }
    statements
}

/// The statement for a field. `run` is what the field speaks of, if it is the field of a run.
fn write_field(
    layout: &Layout,
    order: &Order,
    field: &Field,
    run: Option<&PlacedRun>,
) -> TokenStream {
    let versions = field.present & order.versions;
    let mut write = match run {
        Some(run) => run.leave_open(layout),
        None => field.write(layout, versions),
    };
    if let Some(packing) = field.directives.packing() {
        let body = write_packed(&packing, &write);
        write = quote!({ #body });
    }
    if let Some(holds) = field.condition(layout, FieldScope::Writing) {
        let refusal = field.refuse_as_unmet(layout);
        write = quote!(if #holds { #write } else { #refusal });
    }
    layout.axis.only_in(versions, order.versions, quote!((#write)?;))
}
