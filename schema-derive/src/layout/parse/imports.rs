//! `import` and `args`, in each of their three spellings.

use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, FieldValue, Member, Token};

use super::code::Vantage;
use super::directives::Directives;
use crate::layout::model::{Arguments, Bundle, Import, Imports, Side};
use crate::syntax::{Mistakes, Setting};

impl Parse for Import {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let ident = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        let has_default = input.parse::<Option<Token![=]>>()?.is_some();
        let default = if has_default { Some(input.parse()?) } else { None };
        Ok(Self { attributes, ident, ty, default })
    }
}

fn bundle_of(directive: &Setting) -> Bundle {
    if directive.name().ends_with("_raw") {
        Bundle::Raw
    } else if directive.is_parenthesized() {
        Bundle::Tuple
    } else {
        Bundle::Named
    }
}

/// The elements of a directive's list, which may be empty.
fn list<T: Parse>(directive: &Setting, mistakes: &mut Mistakes) -> Option<Vec<T>> {
    let list = Punctuated::<T, Token![,]>::parse_terminated.parse2(directive.tokens());
    Some(mistakes.keep(list)?.into_iter().collect())
}

pub(super) fn imports(directives: &Directives, side: Side, mistakes: &mut Mistakes) -> Imports {
    let Some(directive) = directives.any_of(side, &["import", "import_raw"]) else {
        return Imports::default();
    };
    let bundle = bundle_of(directive);
    let list: Vec<Import> = list(directive, mistakes).unwrap_or_default();
    if bundle == Bundle::Raw && list.len() != 1 {
        mistakes.add(directive, "name one argument, as in `import_raw(context: Context)`");
        return Imports::default();
    }
    for default in list.iter().filter_map(|import| import.default.as_ref()) {
        if bundle != Bundle::Named {
            mistakes.add(default, "only a named argument has a default; write `import { .. }`");
        }
    }
    Imports { bundle, list }
}

/// What a field passes on one side, as it is written.
#[derive(Clone)]
pub(super) struct WrittenArguments {
    bundle: Bundle,
    values: Vec<(Option<syn::Ident>, Expr)>,
}

impl WrittenArguments {
    pub(super) fn of(directives: &Directives, side: Side, mistakes: &mut Mistakes) -> Option<Self> {
        let directive = directives.any_of(side, &["args", "args_raw"])?;
        let bundle = bundle_of(directive);
        let values = match bundle {
            Bundle::Raw => vec![(None, mistakes.keep(directive.parse_value())?)],
            Bundle::Tuple => {
                list(directive, mistakes)?.into_iter().map(|value| (None, value)).collect()
            }
            Bundle::Named => named(list(directive, mistakes)?),
        };
        Some(Self { bundle, values })
    }

    /// The arguments that are bundled in one expression, such as those for the items of a `Vec`.
    /// Taken apart, each can be told from a constant and give the tests its numbers.
    pub(super) fn bundled_in(expression: Expr) -> Self {
        if let Expr::Tuple(tuple) = &expression {
            let values = tuple.elems.iter().map(|value| (None, value.clone())).collect();
            return Self { bundle: Bundle::Tuple, values };
        }
        if let Expr::Macro(call) = &expression
            && call.mac.path.segments.last().is_some_and(|last| last.ident == "args")
            && let Ok(values) =
                call.mac.parse_body_with(Punctuated::<_, Token![,]>::parse_terminated)
        {
            return Self { bundle: Bundle::Named, values: named(values.into_iter().collect()) };
        }
        Self { bundle: Bundle::Raw, values: vec![(None, expression)] }
    }

    /// Removes the argument with this name, and gives its value.
    pub(super) fn take(&mut self, wanted: &str) -> Option<Expr> {
        let is_wanted =
            |(name, _): &(Option<syn::Ident>, _)| name.as_ref().is_some_and(|name| name == wanted);
        let place = self.values.iter().position(is_wanted)?;
        Some(self.values.remove(place).1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(super) fn resolve(self, side: Side, vantage: &Vantage) -> Arguments {
        let (names, values): (Vec<_>, Vec<_>) = self.values.into_iter().unzip();
        Arguments {
            bundle: self.bundle,
            values: values.into_iter().map(|value| vantage.code(value, side)).collect(),
            names: names.into_iter().flatten().collect(),
        }
    }
}

fn named(values: Vec<FieldValue>) -> Vec<(Option<syn::Ident>, Expr)> {
    let name_of = |member| match member {
        Member::Named(name) => Some(name),
        Member::Unnamed(_) => None,
    };
    values.into_iter().map(|value| (name_of(value.member), value.expr)).collect()
}
