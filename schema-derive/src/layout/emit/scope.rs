//! Runs an author's expression wherever it is needed.
//!
//! An expression is written for one side, and expects its variables as that side has them. Yet a
//! reader's expressions also run in the writer, which so learns what will be read back, and a writer's
//! run at the end of the reader, which so learns what will be written back. Each is therefore given
//! the variables that it names in the way that it expects.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use crate::layout::model::{Code, Field, Layout, Mention, Mirrored, Sight, Variable};
use crate::layout::parse::may_be_variable;
use crate::paths::{BINRW, NONE, OK, PRIVATE, SCHEMA, SOME, with_contents};

/// Where an expression is run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Each earlier field and each argument is a variable that holds its value.
    Reading,
    /// The same, while a test value is made up. A failure there rejects the value.
    Sampling,
    /// Each stored field and each earlier temporary one is a variable that holds a reference.
    Writing,
    /// The same, for the value that a reader has just built.
    Verifying,
}

/// The value of an expression in a writer, which may lack the arguments that a reader has.
pub(super) enum View {
    Sure(TokenStream),
    /// It is an `Option` of the value.
    Unsure(TokenStream),
}

impl View {
    pub(super) fn optional(self) -> TokenStream {
        match self {
            Self::Sure(value) => quote!(#SOME(#value)),
            Self::Unsure(option) => option,
        }
    }

    pub(super) fn or(self, fallback: &TokenStream) -> TokenStream {
        match self {
            Self::Sure(value) => value,
            Self::Unsure(option) => {
                quote!((if let #SOME(__known) = #option { __known } else { #fallback }))
            }
        }
    }

    pub(super) fn map(self, change: impl FnOnce(TokenStream) -> TokenStream) -> Self {
        match self {
            Self::Sure(value) => Self::Sure(change(value)),
            Self::Unsure(option) => {
                let changed = change(quote!(__known));
                Self::Unsure(
                    quote!((if let #SOME(__known) = #option { #SOME(#changed) } else { #NONE })),
                )
            }
        }
    }
}

/// The variable in which a writer has an `Option` of what a reader will be given for an import.
pub(super) fn read_import(name: &Ident) -> Ident {
    format_ident!("__read_{name}")
}

/// The variable in which a writer, or a reader that verifies, has an import that it was given.
pub(super) fn given_import(name: &Ident) -> Ident {
    format_ident!("__given_{name}")
}

impl Scope {
    fn has_values(self) -> bool {
        matches!(self, Self::Reading | Self::Sampling)
    }

    pub(super) fn reference_to(self, field: &Ident) -> TokenStream {
        if self.has_values() { quote!(&#field) } else { quote!(#field) }
    }

    /// The value of an expression. Only a writer can be unsure of it.
    pub(super) fn view(self, layout: &Layout, code: &Code) -> View {
        self.view_of(layout, code, code.is_fallible())
    }

    /// The same for one that makes a function. A `?` in it is that function's own.
    pub(super) fn view_function(self, layout: &Layout, code: &Code) -> View {
        self.view_of(layout, code, false)
    }

    fn view_of(self, layout: &Layout, code: &Code, is_fallible: bool) -> View {
        let mut runnable = code.runnable.clone();
        let mut bindings = TokenStream::new();
        let mut unsure = Vec::new();
        for mention in &code.mentions {
            if let Some(option) = self.unsure_variable(layout, code.sight, mention) {
                unsure.push((&mention.ident, option));
            } else {
                bindings.extend(self.binding(layout, code.sight, mention));
            }
            if self.holds_reference(layout, code.sight, mention) {
                if mention.is_only_borrowed {
                    runnable = dereferencing(runnable, &mention.ident);
                } else {
                    bindings.extend(cloned(&mention.ident));
                }
            }
        }

        // The brackets lie where the expression does, so that rustc puts its errors and advice there.
        let mut value = quote_spanned!(code.written.span()=> ({ #bindings #runnable }));
        if is_fallible {
            value = self.failing_as_its_field(code, &value);
        }
        if unsure.is_empty() {
            return View::Sure(value);
        }
        let (names, options): (Vec<_>, Vec<_>) = unsure.into_iter().unzip();
        let some = SOME;
        View::Unsure(
            quote!((if let (#(#some(#names),)*) = (#(&#options,)*) { #SOME(#value) } else { #NONE })),
        )
    }

    /// The value of an expression that is at hand: any outside a writer, and there a writer's own.
    pub(super) fn evaluate(self, layout: &Layout, code: &Code) -> TokenStream {
        let (View::Sure(value) | View::Unsure(value)) = self.view(layout, code);
        value
    }

    /// The value of a reader's expression or, where that is not known, of the writer's.
    pub(super) fn view_mirrored(self, layout: &Layout, mirrored: &Mirrored) -> View {
        match (self.view(layout, &mirrored.code), &mirrored.fallback) {
            (unsure @ View::Unsure(_), Some(fallback)) => {
                View::Sure(unsure.or(&self.evaluate(layout, fallback)))
            }
            (view, _) => view,
        }
    }

    /// Statements after which these expressions can be run as they are. They serve for closures,
    /// which could not leave a block that has their variables. The stream is left to the caller.
    pub(super) fn bindings(self, layout: &Layout, codes: &[&Code]) -> TokenStream {
        let mut bound = Vec::new();
        let mut bindings = TokenStream::new();
        for code in codes {
            for mention in &code.mentions {
                if bound.contains(&&mention.ident) || mention.variable == Variable::Stream {
                    continue;
                }
                bound.push(&mention.ident);
                bindings.extend(self.binding(layout, code.sight, mention));
                if self.holds_reference(layout, code.sight, mention) {
                    bindings.extend(cloned(&mention.ident));
                }
            }
        }
        bindings
    }

    /// The `Option` that a writer has in the place of the variable, if it may not know its value.
    fn unsure_variable(self, layout: &Layout, sight: Sight, mention: &Mention) -> Option<Ident> {
        if self != Self::Writing || sight == Sight::Writer {
            return None;
        }
        match mention.variable {
            Variable::Import => Some(read_import(&mention.ident)),
            Variable::Field => {
                let field =
                    layout.field(&mention.ident).filter(|field| field.is_reconstructed())?;
                Some(field.helper("seen"))
            }
            Variable::This | Variable::Stream => None,
        }
    }

    /// A `let` that gives the variable its name, where the scope has it under none or another.
    fn binding(self, layout: &Layout, sight: Sight, mention: &Mention) -> TokenStream {
        let ident = &mention.ident;
        let value = match (mention.variable, self) {
            (Variable::Stream, Self::Reading) => quote!(#SCHEMA::Source::aligned(__source)?),
            (Variable::Stream, Self::Writing) => quote!(#SCHEMA::Sink::aligned(__sink)?),
            (Variable::Stream, Self::Verifying) => quote!(&mut #PRIVATE::stream_at(__position)),
            (Variable::Stream, Self::Sampling) => {
                quote!(&mut #PRIVATE::stream_at(#SCHEMA::Position::default()))
            }
            _ if self.has_values() && !wants_value(layout, sight, mention) => quote!(&#ident),
            (Variable::Import, Self::Writing | Self::Verifying) => {
                let given = given_import(ident);
                quote!(&#given)
            }
            _ => return TokenStream::new(),
        };
        // binrw's stream is a type parameter, whose methods need no import.
        let import = (mention.variable == Variable::Stream).then(|| {
            quote!(
                use #BINRW::io::Seek as _;
            )
        });
        quote!(#import let #ident = #value;)
    }

    /// Whether the variable is a reference here, though the expression expects a value.
    fn holds_reference(self, layout: &Layout, sight: Sight, mention: &Mention) -> bool {
        !self.has_values()
            && mention.variable != Variable::Stream
            && wants_value(layout, sight, mention)
    }

    /// Catches what a `?` in the value lets through, and hands it on in the way of this scope.
    fn failing_as_its_field(self, code: &Code, value: &TokenStream) -> TokenStream {
        let owner = &code.owner;
        match self {
            Self::Reading | Self::Verifying => quote!(#PRIVATE::evaluated(#owner, || #OK(#value))?),
            Self::Writing => quote!(#PRIVATE::evaluated_to_write(#owner, || #OK(#value))?),
            Self::Sampling => {
                quote!(#PRIVATE::or_reject(#PRIVATE::evaluated(#owner, || #OK(#value)).ok(), __sampler)?)
            }
        }
    }
}

fn wants_value(layout: &Layout, sight: Sight, mention: &Mention) -> bool {
    match (sight, mention.variable) {
        (Sight::Wire, _) | (Sight::Writer, Variable::This) => false,
        (Sight::Writer, Variable::Field) => {
            layout.field(&mention.ident).is_some_and(Field::is_temporary)
        }
        _ => true,
    }
}

fn cloned(variable: &Ident) -> TokenStream {
    quote!(let #variable = ::core::clone::Clone::clone(#variable);)
}

/// The tokens with `(*variable)` for each use of the variable.
fn dereferencing(tokens: TokenStream, variable: &Ident) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let replace = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => with_contents(group, dereferencing(group.stream(), variable)),
        TokenTree::Ident(ident)
            if ident == variable && may_be_variable(&tokens[..at], &tokens[at + 1..]) =>
        {
            Group::new(Delimiter::Parenthesis, quote!(*#ident)).into()
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(replace).collect()
}
