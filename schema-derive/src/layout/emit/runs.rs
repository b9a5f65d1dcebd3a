//! What is done between fields, and after them, for the runs of a layout.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use crate::emit::{Assertion, write_packed};
use crate::layout::model::{Field, Kind, Layout, Order, Purpose};
use crate::layout::runs::{Placed, Runs};
use crate::paths::{DEFAULT, OK, PRIVATE, SCHEMA};
use crate::syntax::{Mistakes, Repr};

/// The runs of an order. Their mistakes have been reported.
pub(super) fn of<'a>(layout: &'a Layout, order: &Order) -> Runs<'a> {
    Runs::of(layout, order, &mut Mistakes::default())
}

pub(super) fn assertions(layout: &Layout) -> Vec<Assertion> {
    let fixed = layout.orders.iter().flat_map(|order| of(layout, order).fixed);
    let assertion = |repr: &Repr| {
        let message = "a length that counts itself needs a fixed size; use a width such as `u16`, or leave it out of the run";
        let form = repr.integer_form();
        Assertion(quote!(#PRIVATE::has_fixed_size::<#form>()), repr.written().span(), message)
    };
    fixed.flat_map(|field| field.reprs.values()).map(assertion).collect()
}

/// The variable of a run's field. Under its own name it might hide the checksum's function.
pub(super) fn variable(field: &Field) -> Ident {
    format_ident!("__run_{}", field.name())
}

impl Placed<'_> {
    fn tokens(&self) -> TokenStream {
        let (name, at, start, end) =
            (self.field.name(), self.at, self.places.start, self.places.end);
        quote!(&#PRIVATE::Run(#name, #at, #start..#end))
    }

    /// Calls the author's function on `__bytes`. `borrow` gives a reference to a field that it names.
    fn checksum(
        &self,
        layout: &Layout,
        order: &Order,
        function: &Expr,
        borrow: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let is_read = |field: &Field| {
            let mut earlier =
                order.fields[..self.complete()].iter().map(|index| &layout.fields[*index]);
            earlier
                .any(|own| own.ident == field.ident && !(own.present & order.versions).is_empty())
        };
        let seen = layout.mentioned_by(function).filter(|field| {
            is_read(field) && (field.is_stored() || matches!(field.kind, Kind::Id(_)))
        });
        let bindings = seen.map(|field| {
            let (ident, reference) = (&field.ident, borrow(field));
            quote!(#[allow(unused_variables)] let #ident = #reference;)
        });
        let ty = &self.field.ty;
        quote!({ #(#bindings)* #PRIVATE::sum_of::<#ty>(__bytes, #function) })
    }

    pub(super) fn read_padding(&self) -> Option<TokenStream> {
        let (Purpose::Padding(multiple), run) = (self.purpose, self.tokens()) else { return None };
        Some(quote!(__places.read_padding(#run, #multiple, __source)))
    }

    /// Writes what stands in for the field until it is filled in.
    pub(super) fn leave_open(&self, layout: &Layout) -> TokenStream {
        let (field, version) = (self.field, &layout.axis.variable);
        field.by_repr(layout, self.versions, |repr| {
            let (form, stored) = (repr.integer_form(), field.stored_as(layout, repr));
            match self.purpose {
                Purpose::Length => quote!(#PRIVATE::leave_open::<#form>(__sink)),
                Purpose::Checksum(_) => {
                    quote!(#stored::write(&#DEFAULT::default(), __sink, #version))
                }
                Purpose::Padding(_) => quote!(#SCHEMA::Result::<()>::Ok(())),
            }
        })
    }

    /// Whether it is a length of whole bytes that can be written over its stand-in.
    fn is_patched(&self, layout: &Layout) -> bool {
        matches!(self.purpose, Purpose::Length)
            && !layout.packing.is_bits()
            && self.field.reprs.values().all(Repr::is_built_in_integer)
    }

    fn patch(&self, layout: &Layout) -> TokenStream {
        let (run, write) = (self.tokens(), self.write_filling(layout));
        quote!(#PRIVATE::patch_run(#run, &__offsets, __sink, |__sink, __filling| { #write })?;)
    }

    fn fill(&self, layout: &Layout, order: &Order) -> TokenStream {
        let (run, version) = (self.tokens(), &layout.axis.variable);
        let value = match self.purpose {
            Purpose::Padding(multiple) => return quote!(__draft.fill_padding(#run, #multiple)?;),
            Purpose::Length => quote!(__bytes.len()),
            Purpose::Checksum(function) => {
                self.checksum(layout, order, function, |field| match &field.kind {
                    Kind::Id(choice) => {
                        quote!(&#PRIVATE::Arms::arm(#choice, #version).1.unwrap_or(0))
                    }
                    _ => field.ident.clone().into_token_stream(),
                })
            }
        };
        let write = self.write_filling(layout);
        quote! {
            let __bytes = __draft.bytes_of(#run);
            let __filling = #value;
            __draft.fill(#run, |__sink, __lead| { #write })?;
        }
    }

    fn write_filling(&self, layout: &Layout) -> TokenStream {
        let (field, version, name) = (self.field, &layout.axis.variable, self.field.name());
        let write = field.by_repr(layout, self.versions, |repr| {
            let (form, stored) = (repr.integer_form(), field.stored_as(layout, repr));
            if matches!(self.purpose, Purpose::Length) {
                quote!(#PRIVATE::write_length::<#form>(__filling, __sink, #name))
            } else {
                quote!(#stored::__write_field(&__filling, __sink, #name, #version))
            }
        });
        let packing = field.directives.packing().unwrap_or_else(|| layout.packing.clone());
        let lead = packing.is_bits().then(|| quote!(#SCHEMA::Sink::unsigned(__sink, 0, __lead)?;));
        write_packed(&packing, &quote!(#lead #write))
    }
}

impl Runs<'_> {
    pub(super) fn at(&self, place: usize) -> Option<&Placed<'_>> {
        self.all.iter().find(|own| own.at == place)
    }

    /// What a reader does at a place: it closes frames, checks what is complete, and opens frames.
    pub(super) fn read_place(
        &self,
        layout: &Layout,
        order: &Order,
        place: usize,
    ) -> Option<TokenStream> {
        self.all.first()?;
        let (frames, is_aligned) = (self.frames(), self.is_aligned(place));
        let closes = frames.iter().enumerate().rev().filter(|(_, (_, frame))| frame.end == place);
        let closes = closes.map(|(index, (own, _))| {
            let run = own.tokens();
            quote!(__places.close(#index, #run, __source)?;)
        });
        let checks = self.all.iter().filter(|own| own.complete() == place && own.frame().is_none());
        let checks = checks.filter_map(|own| {
            let (run, stored) = (own.tokens(), variable(own.field));
            let Purpose::Checksum(function) = own.purpose else {
                return own
                    .field
                    .kind
                    .is_length_of_run()
                    .then(|| quote!(__places.check_length(#run, #stored)?;));
            };
            let sum = own.checksum(layout, order, function, |Field { ident, kind, .. }| {
                if matches!(kind, Kind::Id(_)) {
                    quote!(&#ident.map_or(0, |picked: #PRIVATE::Picked| picked.0))
                } else {
                    quote!(&#ident)
                }
            });
            Some(quote!(__places.check_sum(#run, #stored.as_ref(), __source, |__bytes| #sum)?;))
        });
        let opens = frames.iter().enumerate().filter(|(_, (_, frame))| frame.start == place);
        let opens = opens.map(|(index, (own, _))| {
            let (run, length) = (own.tokens(), variable(own.field));
            quote!(__places.open([#index, #place], #run, #length, __source)?;)
        });
        Some(
            quote!(__places.pass(#place, #is_aligned, __source)?; #(#closes)* #(#checks)* #(#opens)*),
        )
    }

    pub(super) fn around_reading(&self, body: TokenStream) -> TokenStream {
        let count = self.end + 1;
        if self.all.is_empty() {
            return body;
        }
        quote!(#PRIVATE::read_runs::<_, _, #count>(__source, |__source, __places| { #body }))
    }

    pub(super) fn write_place(&self, place: usize) -> Option<TokenStream> {
        let is_aligned = self.all.first().map(|_| self.is_aligned(place))?;
        Some(quote!(__offsets[#place] = #PRIVATE::pass(#is_aligned, __sink)?;))
    }

    /// `body` is statements that write every field.
    pub(super) fn around_writing(
        &self,
        layout: &Layout,
        order: &Order,
        body: TokenStream,
    ) -> TokenStream {
        if self.all.is_empty() {
            return body;
        }
        let (count, end) = (self.end + 1, self.write_place(self.end));
        let needs_draft = !self.all.iter().all(|own| own.is_patched(layout));
        let fills = self.all.iter().map(|own| {
            let fill = if needs_draft { own.fill(layout, order) } else { own.patch(layout) };
            let test = layout.axis.test(own.versions, order.versions).map(|test| quote!(if #test));
            quote!(#test { #fill })
        });
        if !needs_draft {
            return quote! {
                let mut __offsets = [#SCHEMA::Position::from_bits(0); #count];
                #body #end #(#fills)*
            };
        }
        let body = write_packed(&layout.packing, &quote!(#body #end #OK(())));
        quote! {
            let mut __draft = #PRIVATE::Draft::<#count>::new(__sink, |__sink, __offsets| { #body })?;
            #(#fills)*
            __draft.finish(__sink)?;
        }
    }
}
