//! A field that passes arguments to its type.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::scope::{Scope, View};
use crate::layout::model::{Arguments, Bundle, Code, Field, FieldKind, Layout, Side};
use crate::paths::{BINRW, DEFAULT, NONE, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Repr, type_inside};

/// The `values` as one.
pub(super) fn bundled(arguments: &Arguments, values: &[TokenStream]) -> TokenStream {
    let names = &arguments.names;
    match arguments.bundle {
        Bundle::Tuple => quote!((#(#values,)*)),
        Bundle::Named => quote!(#BINRW::args! { #(#names: #values),* }),
        Bundle::Raw => quote!(#(#values)*),
    }
}

impl Field {
    /// Whether it is a list of lists. binrw reads the inner ones, and allocates for their count before
    /// it reads, so that count has to be checked first.
    pub(super) fn has_inner_lists(&self) -> bool {
        let item =
            type_inside(&self.ty, "Vec").filter(|_| self.kind.is_list() && self.has_arguments());
        item.is_some_and(|item| type_inside(item, "Vec").is_some())
    }

    /// The statement that tells the model what a reader passes.
    pub(super) fn describe_arguments(&self, layout: &Layout) -> Option<TokenStream> {
        let arguments = self.arguments.read.as_ref().filter(|_| !self.is_opaque())?;
        let form = self.stored_as(layout, &Repr::inferred());
        let values = arguments.values.iter().map(Code::text);
        let names = arguments.names.iter().map(Field::name_of);
        let names = match arguments.bundle {
            Bundle::Named => quote!(#SOME(&[#(#names),*])),
            Bundle::Tuple | Bundle::Raw => quote!(#NONE),
        };
        Some(
            quote!(#PRIVATE::pass_arguments(&mut __fields, #form::IMPORTS, #names, &[#(#values),*]);),
        )
    }

    /// What one side passes.
    fn passed(&self, layout: &Layout, side: Side, scope: Scope) -> View {
        let Some(arguments) = self.arguments.on(side) else {
            return View::Sure(quote!(#DEFAULT::default()));
        };
        let views: Vec<_> =
            arguments.values.iter().map(|value| scope.view(layout, value)).collect();
        if views.iter().all(|view| matches!(view, View::Sure(_))) {
            let values: Vec<_> = views.into_iter().map(|view| view.or(&quote!())).collect();
            return View::Sure(bundled(arguments, &values));
        }

        let names = (0..views.len()).map(|index| format_ident!("__{index}"));
        let names: Vec<_> = names.map(|name| quote!(#name)).collect();
        let options = views.into_iter().map(View::optional);
        let (bundle, some) = (bundled(arguments, &names), SOME);
        View::Unsure(
            quote!(if let (#(#some(#names),)*) = (#(#options,)*) { #SOME(#bundle) } else { #NONE }),
        )
    }

    /// The `let` for `__passed`, which has what a reader passes.
    pub(super) fn pass_for_reading(&self, layout: &Layout, scope: Scope) -> TokenStream {
        let form = self.stored_as(layout, &Repr::inferred());
        let passed = self.passed(layout, Side::Read, scope).or(&quote!());
        quote!(let __passed: #form::Read<'_> = #passed;)
    }

    /// `count` is an `Option` of the number of items, if the field is a list.
    pub(super) fn read_with_arguments(
        &self,
        layout: &Layout,
        count: Option<TokenStream>,
    ) -> TokenStream {
        let (name, ty, version) = (self.name(), &self.ty, &layout.axis.variable);
        let pass = self.pass_for_reading(layout, Scope::Reading);
        let Some(count) = count else {
            let form = self.stored_as(layout, &Repr::inferred());
            return quote!({
                #pass
                #SCHEMA::Source::field(__source, #name, |__source| #form::read_with(__source, #version, __passed))
            });
        };
        let form = self.form(layout, &Repr::inferred());
        let bound = self.has_inner_lists().then(|| {
            quote! {
                #PRIVATE::bound_inner_count(__source, #name, __count, __passed.count)?;
            }
        });
        quote!({
            let __count = #count;
            #pass
            #bound
            #SCHEMA::Source::field(__source, #name, |__source| {
                #PRIVATE::read_list_with::<#form, #ty, _>(__source, __count, #version, &__passed)
            })
        })
    }

    pub(super) fn write_with_arguments(&self, layout: &Layout, scope: Scope) -> TokenStream {
        let Self { ident, ty, .. } = self;
        let (name, version) = (self.name(), &layout.axis.variable);
        // A reader that verifies has just used its arguments, and only wants to see the bytes.
        let for_reading = match scope {
            Scope::Verifying => quote!(#NONE),
            _ => self.passed(layout, Side::Read, scope).optional(),
        };
        let for_writing = self.passed(layout, Side::Write, scope).or(&quote!());

        let stored = self.stored_as(layout, &Repr::inferred());
        let write = if self.kind.is_list() {
            let form = self.form(layout, &Repr::inferred());
            let has_count = !matches!(self.kind, FieldKind::ToEnd(_));
            quote!(#PRIVATE::write_list_with::<#form, #ty, _>(#ident, __sink, #has_count, #version, __for_reading.as_ref(), &__for_writing))
        } else {
            quote!(#stored::write_with(#ident, __sink, #version, __for_reading, __for_writing))
        };
        let check_counts = self.has_inner_lists().then(|| quote! {
                for __inner in #ident {
                    let __count = __for_reading.as_ref().map(|passed| #PRIVATE::count_from(passed.count));
                    #PRIVATE::check_count(__inner, __count, #name)?;
                }
            });
        quote!({
            let __for_reading: ::core::option::Option<#stored::Read<'_>> = #for_reading;
            let __for_writing: #stored::Write<'_> = #for_writing;
            #check_counts
            #SCHEMA::Sink::field(__sink, #name, |__sink| #write)
        })
    }
}
