//! Conditions, assertions, byte orders and gaps, in whichever scope they are needed.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::{Scope, View};
use crate::layout::model::{
    Assert, Condition, Fallback, Field, FieldKind, Gap, GapMeasure, Layout, Mirrored, Otherwise,
    Sight,
};
use crate::paths::{DEFAULT, ERR, PRIVATE, SCHEMA};
use crate::syntax::Packing;

impl Condition {
    pub(super) fn holds(&self, layout: &Layout, scope: Scope) -> TokenStream {
        let fallback = match &self.fallback {
            Fallback::Test(test) => Scope::Writing.evaluate(layout, test),
            Fallback::IsSome(option) => quote!(#option.is_some()),
            Fallback::Always => quote!(true),
        };
        scope.view(layout, &self.test).or(&fallback)
    }

    /// The value that `field` has where the condition fails.
    pub(super) fn otherwise(&self, layout: &Layout, field: &Field, scope: Scope) -> View {
        match &self.otherwise {
            Otherwise::FieldDefault => View::Sure(field.default_value(layout)),
            Otherwise::TypeDefault => View::Sure(quote!(#DEFAULT::default())),
            Otherwise::Alternate(alternate) => scope.view(layout, alternate),
        }
    }

    /// Refuses any other value than that.
    pub(super) fn refuse_as_unmet(&self, layout: &Layout, field: &Field) -> TokenStream {
        let Field { ident, ty, .. } = field;
        let is_absent = match self.otherwise {
            Otherwise::FieldDefault => field.is_default(layout),
            Otherwise::TypeDefault if field.spelling.is_optional => quote!(#ident.is_none()),
            _ => {
                let is_same = field.is_same(&quote!(#ident), &quote!(&__otherwise));
                let compare = |otherwise| quote!({ let __otherwise: #ty = #otherwise; #is_same });
                self.otherwise(layout, field, Scope::Writing).map(compare).or(&quote!(true))
            }
        };
        let name = field.name();
        let role = field.role();

        let mut condition = self.test.text();
        // Tokens print with a space between them, which makes `*kind` look like a product.
        if self.test.sight == Sight::Wire {
            for Field { ident, .. } in &layout.fields {
                condition = condition.replace(&format!("* {ident}"), &format!("*{ident}"));
            }
        }
        quote!(#PRIVATE::unmet(#is_absent, #name, #role, #condition))
    }
}

impl Assert {
    /// A statement that returns an error unless it holds. A reader's error points at `start`.
    pub(super) fn enforce(
        &self,
        layout: &Layout,
        scope: Scope,
        start: &TokenStream,
    ) -> TokenStream {
        let holds = scope.view(layout, &self.test).or(&quote!(true));
        let message =
            scope.view(layout, &self.message).or(&quote!("an assertion does not hold".into()));
        let owner = &self.test.owner;
        let error = if scope == Scope::Writing {
            quote!(#PRIVATE::refused_by_assertion(#message, #owner))
        } else {
            quote!(#PRIVATE::failed_assertion(#message, #owner, #start))
        };
        quote!(if !#holds { return #ERR(#error); })
    }
}

/// The `let` for a byte order that an `is_big` chooses. It is empty for any other.
pub(super) fn choose_order(
    layout: &Layout,
    packing: Option<&Packing>,
    is_big: Option<&Mirrored>,
    scope: Scope,
) -> TokenStream {
    let (Some(Packing::Chosen(variable)), Some(is_big)) = (packing, is_big) else {
        return TokenStream::new();
    };
    let endian =
        scope.view_mirrored(layout, is_big).map(|is_big| quote!(#PRIVATE::byte_order(#is_big)));
    let endian = endian.or(&quote!(#SCHEMA::Sink::endian(__sink)));
    quote!(let #variable = #endian;)
}

impl Gap {
    /// The runtime's `Gap`.
    pub(super) fn view(&self, layout: &Layout, scope: Scope) -> View {
        let count = |number| quote!(#PRIVATE::count_from(#number));
        let for_reading = scope.view(layout, &self.number.code).map(count);
        // The two sides need not give their number the same type.
        let number = match (for_reading, &self.number.fallback) {
            (unsure @ View::Unsure(_), Some(fallback)) => {
                View::Sure(unsure.or(&count(scope.evaluate(layout, fallback))))
            }
            (view, _) => view,
        };
        number.map(|number| match &self.measure {
            GapMeasure::Bytes => quote!(#PRIVATE::Gap::Bytes(#number)),
            GapMeasure::Aligning => quote!(#PRIVATE::Gap::AlignTo(#number)),
            GapMeasure::Filling(owner) => {
                let start = layout.field(owner).map(Field::start_variable);
                quote!(#PRIVATE::Gap::FillFrom(#start, #number))
            }
        })
    }
}

impl Field {
    /// The variable that holds the offset at which it starts, where that is needed.
    pub(super) fn start_variable(&self) -> syn::Ident {
        self.helper("start")
    }

    /// Whether a gap fills it up to some size.
    pub(super) fn is_filled(&self, layout: &Layout) -> bool {
        self.filling(layout).is_some()
    }

    /// That gap.
    pub(super) fn filling<'a>(&self, layout: &'a Layout) -> Option<&'a Gap> {
        let measure = GapMeasure::Filling(self.ident.clone());
        layout.fields.iter().find_map(|other| match &other.kind {
            FieldKind::Gap(gap) if gap.measure == measure => Some(&**gap),
            _ => None,
        })
    }

    /// Whether the values behind two references are the same, to the last bit of a float.
    pub(super) fn is_same(&self, left: &TokenStream, right: &TokenStream) -> TokenStream {
        if self.spelling.is_float {
            quote!(#PRIVATE::SameBits::same_bits(#left, #right))
        } else {
            quote!(#PRIVATE::is_same(#left, #right))
        }
    }
}
