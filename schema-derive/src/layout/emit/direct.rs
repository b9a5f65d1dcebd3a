//! The reader and writer of a layout that has no binrw directive: one field after the other.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{runs, tags};
use crate::emit::{read_packed, write_packed};
use crate::layout::model::{Field, Kind, Layout, Order};
use crate::layout::runs::Placed;
use crate::paths::{NONE, OK, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::{ByVersion, VersionSet};

fn by_order(layout: &Layout, code: impl Fn(&Order) -> TokenStream) -> TokenStream {
    let arms = ByVersion(layout.orders.iter().map(|order| (order.versions, code(order))).collect());
    layout.axis.select(&arms, layout.axis.all())
}

/// The `length_of_rest` fields of an order, inner ones first, which is how they close.
fn lengths<'a>(layout: &'a Layout, order: &'a Order) -> Vec<(&'a Field, VersionSet)> {
    let lengths = layout.steps(order).filter(|(field, _)| matches!(field.kind, Kind::LengthOfRest));
    lengths.collect::<Vec<_>>().into_iter().rev().collect()
}

fn read_field(
    layout: &Layout,
    field: &Field,
    among: VersionSet,
    padding: Option<TokenStream>,
) -> TokenStream {
    let versions = field.present & among;
    if versions.is_empty() || matches!(field.kind, Kind::Tagged(_)) {
        return TokenStream::new();
    }
    let variable = match (&field.kind, &padding) {
        (Kind::Constant(_), _) | (_, Some(_)) => quote!(_),
        (Kind::OfRun(_), _) => runs::variable(field).into_token_stream(),
        _ => field.ident.to_token_stream(),
    };
    let mut read = padding
        .unwrap_or_else(|| field.read(layout, versions, |Field { ident, .. }| quote!(#ident)));
    if let Some(packing) = field.directives.packing() {
        let body = read_packed(&packing, &read);
        read = quote!({ #body });
    }
    let (mut present, absent) = if field.is_derived() {
        (quote!(#SOME((#read)?)), quote!(#NONE))
    } else {
        (quote!((#read)?), field.default_value(layout))
    };
    if let Some(holds) = field.condition(layout, |ident| quote!(&#ident)) {
        present = quote!(if #holds { #present } else { #absent });
    }
    let value = layout.axis.either(versions, among, present, absent);
    quote!(let #variable = #value;)
}

pub(super) fn read(layout: &Layout) -> TokenStream {
    let body = by_order(layout, |order| {
        let runs = runs::of(layout, order);
        let reads = order.fields.iter().enumerate().map(|(place, index)| {
            let before = runs.read_place(layout, order, place);
            let padding = runs.at(place).and_then(Placed::read_padding);
            let read = read_field(layout, &layout.fields[*index], order.versions, padding);
            quote!(#before #read)
        });
        let (tagged, end) = (tags::declarations(layout), runs.read_place(layout, order, runs.end));
        let checks = lengths(layout, order).into_iter().map(|(field, _)| {
            let ident = &field.ident;
            field.check_length(&quote!(#ident))
        });
        let values = layout.stored().map(|field| {
            let (ident, default) = (&field.ident, field.default_value(layout));
            if (field.present & order.versions).is_empty() && !matches!(field.kind, Kind::Tagged(_))
            {
                quote!(#ident: #default)
            } else {
                quote!(#ident)
            }
        });
        runs.around_reading(
            quote!(#tagged #(#reads)* #end #(#checks?;)* #OK(Self { #(#values),* })),
        )
    });
    read_packed(&layout.packing, &body)
}

pub(super) fn write(layout: &Layout) -> TokenStream {
    let idents = layout.stored().map(|field| &field.ident);
    let writes = by_order(layout, |order| write_order(layout, order));
    let (path, version) = (&layout.axis.path, &layout.axis.variable);
    let value = layout.upgrade.as_ref().map_or_else(
        || quote!(let __value = self;),
        |upgrade| {
            quote! {
                let __upgrade: fn(&Self, #path) -> ::core::option::Option<(Self, #path)> = #upgrade;
                let __upgraded = __upgrade(self, #version);
                let (__value, #version) =
                    __upgraded.as_ref().map_or((self, #version), |(value, version)| (value, *version));
            }
        },
    );
    write_packed(&layout.packing, &quote!(#value let Self { #(#idents),* } = __value; #writes))
}

/// `encode_borrowed`. It stays inside the crate, since each new field changes its arguments.
pub(super) fn borrowed_writer(layout: &Layout) -> TokenStream {
    let (subject, path, version) = (layout.subject(), &layout.axis.path, &layout.axis.variable);
    let [parameters, bounds] = subject.parameters();
    let (idents, types): (Vec<_>, Vec<_>) =
        layout.stored().map(|own| (&own.ident, &own.ty)).unzip();
    let write =
        write_packed(&layout.packing, &by_order(layout, |order| write_order(layout, order)));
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

/// Of two faults in a value, the first that is met is reported. Fields that the version lacks are
/// met first among bits, last in a reordered layout, and otherwise where they are declared.
fn write_order(layout: &Layout, order: &Order) -> TokenStream {
    let check = |field: &Field| {
        let is_lacked = field.is_stored() && !(order.versions - field.present).is_empty();
        let check = is_lacked.then(|| field.check_absence(layout, order.versions))?;
        Some(quote!((#check)?;))
    };
    let is_declared = layout.orders.last().is_some_and(|last| last.versions == order.versions);
    let checks_in_place = is_declared && !layout.packing.is_bits();
    // From the last field back, since a length wraps all that follows it.
    let runs = runs::of(layout, order);
    let body =
        order.fields.iter().enumerate().rev().fold(TokenStream::new(), |rest, (place, index)| {
            let field = &layout.fields[*index];
            let (before, check) =
                (runs.write_place(place), check(field).filter(|_| checks_in_place));
            match (field.present & order.versions, &field.kind) {
                (versions, kind) if versions.is_empty() || matches!(kind, Kind::Tagged(_)) => {
                    quote!(#before #check #rest)
                }
                (versions, Kind::LengthOfRest) => {
                    write_length(layout, field, [versions, order.versions], &rest)
                }
                (versions, _) => {
                    let write = runs.at(place).map_or_else(
                        || field.write(layout, versions),
                        |run| run.leave_open(layout),
                    );
                    let write = write_field(layout, field, write, [versions, order.versions]);
                    quote!(#before #check #write #rest)
                }
            }
        });
    let body = runs.around_writing(layout, order, body);
    let checks = layout.fields.iter().filter(|_| !checks_in_place).filter_map(check);
    if layout.packing.is_bits() {
        quote!(#(#checks)* #body #OK(()))
    } else {
        quote!(#body #(#checks)* #OK(()))
    }
}

/// Writes a field that is there in `versions`, of those `among` which the version is.
fn write_field(
    layout: &Layout,
    field: &Field,
    write: TokenStream,
    [versions, among]: [VersionSet; 2],
) -> TokenStream {
    let mut write = in_own_order(field, write);
    if let Some(holds) = field.condition(layout, |ident| quote!(#ident)) {
        let refusal = field.refuse_unless_default(layout);
        write = quote!((if #holds { #write } else { #refusal }));
    }
    let test = layout.axis.test(versions, among);
    test.map_or_else(|| quote!(#write?;), |test| quote!(if #test { #write?; }))
}

/// The same for a `length_of_rest` and its rest. Where its size is fixed, the rest needs no buffer.
fn write_length(
    layout: &Layout,
    field: &Field,
    [versions, among]: [VersionSet; 2],
    rest: &TokenStream,
) -> TokenStream {
    let (ident, name) = (&field.ident, field.name());
    if field.is_buffered_length() {
        let write = field.by_repr(layout, versions, |repr| {
            let form = repr.integer_form();
            quote!(#PRIVATE::write_length::<#form>(#ident.len(), __sink, #name))
        });
        let write =
            layout.axis.either(versions, among, in_own_order(field, write), quote!(#OK(())));
        return quote! {
            let #ident = #SCHEMA::Sink::buffered(__sink, |__sink| { #rest #OK(()) })?;
            (#write)?;
            #SCHEMA::Sink::bytes(__sink, &#ident)?;
        };
    }
    let reserve = in_own_order(field, field.write(layout, versions));
    let open = layout.axis.either(versions, among, quote!(#SOME(#reserve?)), quote!(#NONE));
    let patch = in_own_order(field, field.patch_length(layout, versions, &quote!(#ident)));
    quote!(let #ident = #open; #rest #patch?;)
}

/// Runs `write` in the field's byte order, if it has one of its own.
fn in_own_order(field: &Field, write: TokenStream) -> TokenStream {
    let write = match field.directives.packing() {
        Some(packing) => {
            let body = write_packed(&packing, &write);
            quote!({ #body })
        }
        None => write,
    };
    quote!((#write))
}
