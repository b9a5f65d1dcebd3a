//! What a reader or writer does between fields, and after them, for the runs of a layout.
//!
//! Both note their offset at the places that matter, in `__offsets`. With those, a reader checks
//! each run once it is complete, and bounds its input by the lengths, in `__frames`. A writer leaves
//! each run's field open and fills it in at the end. It can patch a length of fixed size where that
//! lies. Anything else takes an `__unfilled`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Expr;
use syn::spanned::Spanned;

use super::scope::Scope;
use crate::emit::{Assertion, write_packed};
use crate::layout::model::{Field, FieldKind, Layout, Order, RunPurpose, has_word};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{DEFAULT, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::Packing;

/// What the form of a length must be like, so that it can be filled in.
pub(super) fn run_assertions(layout: &Layout) -> Vec<Assertion> {
    let mut assertions = Vec::new();
    for order in &layout.orders {
        let runs = Runs::checked(layout, order);
        for repr in &runs.counted_early {
            let form = repr.integer_form();
            assertions.push(Assertion {
                holds: quote!(#PRIVATE::has_fixed_size::<#form>()),
                blamed: repr.written().span(),
                message: "a length that counts itself needs a fixed size; use a width such as `u16`, or leave it out of the run",
            });
        }
        for length in runs.all.iter().filter(|run| run.is_length() && layout.packing.is_bits()) {
            let unpadded = length.versions - runs.aligned_in(length.at + 1);
            for (versions, repr) in length.field.reprs.iter() {
                if versions.overlaps(unpadded) && !repr.is_fixed_integer() {
                    let form = repr.integer_form();
                    assertions.push(Assertion {
                        holds: quote!(#PRIVATE::grows_by_bytes::<#form>()),
                        blamed: repr.written().span(),
                        message: "this length varies in size, and not by whole bytes; move it right before its run",
                    });
                }
            }
        }
    }
    assertions
}

/// An expression for the layout's `BitOrder`, as an `Option`.
fn bit_order(layout: &Layout) -> TokenStream {
    if let Packing::Bits(order) = &layout.packing {
        quote!(#SOME(#SCHEMA::BitOrder::#order))
    } else {
        quote!(#NONE)
    }
}

/// Among bits, a layout or a field that is filled in may start inside a byte. The bits before it are zeros.
fn after_leading_bits(packing: &Packing, statements: &TokenStream) -> TokenStream {
    let zeros =
        packing.is_bits().then(|| quote!(#SCHEMA::Sink::unsigned(__sink, 0, __leading_bits)?;));
    write_packed(packing, &quote!(#zeros #statements #OK(())))
}

impl Runs<'_> {
    /// `body` reads every field, and ends in the value.
    pub(super) fn around_reading(&self, body: TokenStream) -> TokenStream {
        if self.all.is_empty() {
            return body;
        }
        let offsets = self.declare_offsets();
        match self.frames().len() {
            0 => quote!(#offsets #body),
            frames => quote! {
                #PRIVATE::read_with_frames::<_, _, #frames>(__source, |__source, __frames| { #offsets #body })
            },
        }
    }

    /// What a reader does at a place: it closes frames, checks what is complete, and opens frames.
    pub(super) fn read_place(&self, layout: &Layout, order: &Order, place: usize) -> TokenStream {
        if !self.needs_offset(place) {
            return TokenStream::new();
        }
        let is_aligned = self.is_padded(layout, order, place);
        let mut statements = quote!(__offsets.note_read(#place, #is_aligned, __source)?;);
        let frames = self.frames();
        for (index, frame) in frames.iter().enumerate().rev() {
            if frame.places.end == place {
                let run = frame.length.tokens();
                statements.extend(quote!(__frames.close(#index, #run, __source)?;));
            }
        }
        // Closing a frame has checked its length.
        for run in &self.all {
            if run.complete_at() == place && run.frame().is_none() {
                statements.extend(run.check(layout, order));
            }
        }
        for (index, frame) in frames.iter().enumerate() {
            if frame.places.start == place {
                let run = frame.length.tokens();
                let length = frame.length.variable();
                statements
                    .extend(quote!(__frames.open(#index, #run, #length, &__offsets, __source)?;));
            }
        }
        statements
    }

    /// `body` is the statements that write every field.
    pub(super) fn around_writing(
        &self,
        layout: &Layout,
        order: &Order,
        body: TokenStream,
    ) -> TokenStream {
        if self.all.is_empty() {
            return body;
        }
        let in_its_versions = |run: &PlacedRun, statements| {
            layout.axis.only_in(run.versions, order.versions, statements)
        };
        if self.all.iter().all(|run| run.can_be_patched(layout)) {
            let offsets = self.declare_offsets();
            let patches = self.all.iter().map(|run| in_its_versions(run, run.patch(layout)));
            return quote!(#offsets #body #(#patches)*);
        }
        let places = self.end + 1;
        let bit_order = bit_order(layout);
        let body = after_leading_bits(&layout.packing, &body);
        let clearings = self.all.iter().map(|run| in_its_versions(run, run.clear()));
        let fills = self.all.iter().map(|run| in_its_versions(run, run.fill(layout, order, self)));
        quote! {
            #[allow(unused_mut)]
            let mut __unfilled = #PRIVATE::Unfilled::<#places>::new(__sink, #bit_order, |__sink, __leading_bits, __offsets| { #body })?;
            #(#clearings)*
            #(#fills)*
            __unfilled.finish(__sink)?;
        }
    }

    pub(super) fn write_place(&self, layout: &Layout, order: &Order, place: usize) -> TokenStream {
        if !self.needs_offset(place) {
            return TokenStream::new();
        }
        let is_aligned = self.is_padded(layout, order, place);
        quote!(__offsets.note_written(#place, #is_aligned, __sink)?;)
    }

    /// A test for whether bits are skipped before a place, to reach a byte boundary.
    fn is_padded(&self, layout: &Layout, order: &Order, place: usize) -> TokenStream {
        if !layout.packing.is_bits() {
            return quote!(false);
        }
        layout.axis.test(self.aligned_in(place), order.versions).unwrap_or_else(|| quote!(true))
    }

    fn declare_offsets(&self) -> TokenStream {
        let places = self.end + 1;
        quote!(let mut __offsets = #PRIVATE::Offsets::<#places>::default();)
    }
}

impl PlacedRun<'_> {
    /// A reference to the runtime's `Run`.
    fn tokens(&self) -> TokenStream {
        let name = self.field.name();
        let at = self.at;
        let std::ops::Range { start, end } = self.places;
        quote!(&#PRIVATE::Run { name: #name, at: #at, places: #start..#end })
    }

    /// What a reader binds the field to. It is not the field's name, since a checksum's function
    /// may well have that name too.
    pub(super) fn variable(&self) -> TokenStream {
        match self.purpose {
            RunPurpose::Padding(_) => quote!(_),
            _ => format_ident!("__run_{}", self.field.name()).into_token_stream(),
        }
    }

    /// Reads and checks the field, if it is padding.
    pub(super) fn read_padding(&self) -> Option<TokenStream> {
        let RunPurpose::Padding(multiple) = self.purpose else { return None };
        let run = self.tokens();
        Some(quote!(__offsets.read_padding(#run, #multiple, __source)))
    }

    /// Holds the field that was read against its run.
    fn check(&self, layout: &Layout, order: &Order) -> TokenStream {
        let run = self.tokens();
        let stored = self.variable();
        match self.purpose {
            RunPurpose::Padding(_) => TokenStream::new(),
            RunPurpose::Length if self.field.kind.is_length_of_rest() => {
                quote!(__offsets.check_length_of_rest(#run, #stored)?;)
            }
            RunPurpose::Length => quote!(__offsets.check_length(#run, #stored)?;),
            RunPurpose::Checksum(function) => {
                let sum = self.checksum(layout, order, function, Scope::Reading);
                let bit_order = bit_order(layout);
                quote!(__offsets.check_sum(#run, #stored.as_ref(), #bit_order, __source, |__bytes| #sum)?;)
            }
        }
    }

    /// Calls the author's function on `__bytes`. It sees the values and ids that are read by the
    /// time that the run is complete.
    fn checksum(
        &self,
        layout: &Layout,
        order: &Order,
        function: &Expr,
        scope: Scope,
    ) -> TokenStream {
        let fields = layout.fields_in(order);
        let is_read = |field: &Field| {
            field.present.overlaps(order.versions)
                && fields[..self.complete_at()].iter().any(|earlier| earlier.ident == field.ident)
        };
        let version = &layout.axis.variable;
        let bindings = layout
            .fields
            .iter()
            .filter(|field| has_word(function, &field.ident) && is_read(field))
            .filter_map(|field| {
                let ident = &field.ident;
                let reference = match (&field.kind, scope) {
                    (FieldKind::Id(_), Scope::Reading) => {
                        quote!(&#ident.map_or(0, |picked: #PRIVATE::Picked| picked.id))
                    }
                    (FieldKind::Id(choice), _) => {
                        quote!(&#PRIVATE::Arms::arm(#choice, #version).id.unwrap_or(0))
                    }
                    _ if field.is_stored() => scope.reference_to(ident),
                    _ => return None,
                };
                Some(quote!(#[allow(unused_variables)] let #ident = #reference;))
            });
        let ty = &self.field.ty;
        quote!({ #(#bindings)* #PRIVATE::sum_of::<#ty>(__bytes, #function) })
    }

    /// Writes what stands in for the field until it is filled in.
    pub(super) fn leave_open(&self, layout: &Layout) -> TokenStream {
        let version = &layout.axis.variable;
        self.field.by_repr(layout, self.versions, |repr| match self.purpose {
            RunPurpose::Checksum(_) if !repr.is_fixed_integer() => {
                let stored = self.field.stored_as(layout, repr);
                quote!(#stored::write(&#DEFAULT::default(), __sink, #version))
            }
            // With an offset, the form of a checksum may not hold the default of its type.
            RunPurpose::Length | RunPurpose::Checksum(_) => {
                let form = repr.integer_form();
                quote!(#PRIVATE::leave_open::<#form>(__sink))
            }
            RunPurpose::Padding(multiple) => {
                let run = self.tokens();
                quote!(__offsets.write_padding(#run, #multiple, __sink))
            }
        })
    }

    /// Whether it is a length of whole bytes that can be written over its stand-in.
    fn can_be_patched(&self, layout: &Layout) -> bool {
        self.is_length() && !layout.packing.is_bits() && self.field.is_fixed_integer()
    }

    fn patch(&self, layout: &Layout) -> TokenStream {
        let run = self.tokens();
        let write = write_packed(&layout.packing_of(self.field), &self.write_filling(layout));
        quote!(__offsets.patch_length(#run, __sink, |__sink, __filling| { #write })?;)
    }

    /// Undoes what would be in the way of filling the fields in.
    fn clear(&self) -> TokenStream {
        let run = self.tokens();
        match self.purpose {
            RunPurpose::Length => TokenStream::new(),
            // A checksum in its own run counts as zeros there.
            RunPurpose::Checksum(_) => quote!(__unfilled.clear(#run, __sink);),
            RunPurpose::Padding(_) => quote!(__unfilled.clear_padding(#run, __sink);),
        }
    }

    /// Fills the field in, in `__unfilled`.
    fn fill(&self, layout: &Layout, order: &Order, runs: &Runs) -> TokenStream {
        let run = self.tokens();
        let write = self.write_filling(layout);
        let write = quote!((#write)?; *__end = #SCHEMA::Sink::offset(__sink););
        let write = after_leading_bits(&layout.packing_of(self.field), &write);
        let write = quote!(|__sink, __leading_bits, __end| { #write });
        match self.purpose {
            RunPurpose::Padding(multiple) => {
                quote!(__unfilled.fill_padding(#run, #multiple, __sink)?;)
            }
            RunPurpose::Length => {
                let pads_after = runs.is_padded(layout, order, self.at + 1);
                let fill = self.field.by_repr(layout, self.versions, |repr| {
                    let form = repr.integer_form();
                    quote!(__unfilled.fill_length::<#form, _>(#run, #pads_after, __sink, #write))
                });
                quote!(let __filling = __unfilled.size_of(#run); (#fill)?;)
            }
            RunPurpose::Checksum(function) => {
                let sum = self.checksum(layout, order, function, Scope::Writing);
                quote! {
                    if let #SOME(__bytes) = __unfilled.bytes_of(#run, __sink) {
                        let __filling = #sum;
                        __unfilled.fill(#run, __sink, #write)?;
                    }
                }
            }
        }
    }

    /// Writes `__filling`, which is the field's value.
    fn write_filling(&self, layout: &Layout) -> TokenStream {
        let field = self.field;
        field.by_repr(layout, self.versions, |repr| {
            if !self.is_length() {
                return field.write_value(layout, repr, &quote!(&__filling));
            }
            let form = repr.integer_form();
            let name = field.name();
            quote!(#PRIVATE::write_length::<#form>(__filling, __sink, #name))
        })
    }
}
