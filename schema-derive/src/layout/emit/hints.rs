//! Finds the numbers that conditions name for a field, so that test values take both of their sides.
//!
//! A condition is any Rust, and may hold macros. So this goes by its tokens: it splits them at `&&`
//! and `||`, and takes the literals and constants of each clause for the fields in that clause. A
//! number that is found in vain costs nothing, and one that is missed makes a test ask for an example.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, Lit};

use crate::layout::model::{Code, Field, FieldKind, Layout, Sight, Variable, has_word, is_punct};
use crate::paths::{PRIVATE, SOME, VEC};
use crate::syntax::Repr;

/// How many layouts deep an argument is followed.
const DEPTH: usize = 3;

/// `sample`, run with a liking for the numbers that the layout's expressions name for `field`.
pub(super) fn with_hints(layout: &Layout, field: &Field, sample: TokenStream) -> TokenStream {
    let is_named = |code: &Code| code.names_field(&field.ident).then(|| vec![field.ident.clone()]);
    let mut hints = Hints::default();
    hints.add_layout(layout, &is_named, &quote!(#DEPTH));
    if hints.is_empty() {
        return sample;
    }
    let (name, hints) = (field.name(), hints.list());
    quote!({
        let __hints = #hints;
        #PRIVATE::sample_hinted(__sampler, #name, &__hints, |__sampler| #sample)
    })
}

/// The body of `Importing::hints`. `guards` are the tests that pick a variant.
pub(super) fn of_imports<'a>(
    whole: &Layout,
    bodies: &[&Layout],
    guards: impl Iterator<Item = &'a Code>,
) -> TokenStream {
    let is_named = |code: &Code| {
        let names: Vec<_> = code.names(Variable::Import).cloned().collect();
        if names.is_empty() { None } else { Some(names) }
    };
    let mut hints = Hints::default();
    for layout in bodies {
        hints.add_layout(layout, &is_named, &quote!(__depth - 1));
    }
    for guard in guards {
        hints.add_code(whole, guard, &is_named);
        let mut texts = Vec::new();
        add_texts(guard.written.to_token_stream(), &mut texts);
        hints.own.extend(texts.iter().map(|text| quote!(#PRIVATE::Hint::Text(#text))));
    }
    let hints = hints.list();
    quote!(if __depth == 0 { #VEC::new() } else { #hints })
}

/// Gives the variables of an expression that hints are sought for, if it has any.
type Sought<'a> = &'a dyn Fn(&Code) -> Option<Vec<Ident>>;

#[derive(Default)]
struct Hints {
    own: Vec<TokenStream>,
    /// The lists of the layouts that get such a variable as an argument.
    passed: Vec<TokenStream>,
}

impl Hints {
    fn is_empty(&self) -> bool {
        self.own.is_empty() && self.passed.is_empty()
    }

    fn list(&self) -> TokenStream {
        let Self { own, passed } = self;
        quote!({
            #[allow(unused_imports)]
            use #PRIVATE::Otherwise as _;
            <[&[#PRIVATE::Hint]]>::concat(&[&[#(#own),*], #(&#passed),*])
        })
    }

    fn add_layout(&mut self, layout: &Layout, sought: Sought, depth: &TokenStream) {
        for code in layout.codes().into_iter().filter(|code| code.sight != Sight::Writer) {
            self.add_code(layout, code, sought);
        }
        let version = &layout.axis.variable;
        for field in &layout.fields {
            let is_length = field.surround.length().is_some_and(|length| sought(length).is_some());
            if is_length
                || matches!(&field.kind, FieldKind::Computed(count) if sought(count).is_some())
            {
                self.own.push(quote!(#PRIVATE::Hint::Count));
            }
            let mut arguments = field.arguments.read.iter().flat_map(|arguments| &arguments.values);
            if arguments.any(|argument| sought(argument).is_some()) {
                let stored = field.stored_as(layout, &Repr::inferred());
                self.passed.push(quote!(#stored::hints(#version, #depth)));
            }
        }
    }

    fn add_code(&mut self, layout: &Layout, code: &Code, sought: Sought) {
        let Some(variables) = sought(code) else { return };
        for clause in clauses(code.written.to_token_stream()) {
            let tokens: TokenStream = clause.iter().cloned().collect();
            if variables.iter().any(|variable| has_word(&tokens, variable)) {
                self.own.extend(hints_in(layout, &clause));
                if code.sight == Sight::Reader {
                    self.own.extend(hints_for_floats(&clause));
                }
            }
        }
    }
}

/// The texts that the layout's expressions name beside the field, each as a byte string.
pub(super) fn texts_for(layout: &Layout, field: &Field) -> Vec<TokenStream> {
    let conditions = layout.fields.iter().filter_map(|other| Some(&other.when.as_ref()?.test));
    let asserts = field.asserts.iter().chain(&layout.asserts).map(|assert| &assert.test);
    let mut texts = Vec::new();
    for code in conditions.chain(asserts).filter(|code| code.names_field(&field.ident)) {
        add_texts(code.written.to_token_stream(), &mut texts);
    }
    texts
}

fn add_texts(tokens: TokenStream, texts: &mut Vec<TokenStream>) {
    for token in tokens {
        let bytes = match token {
            TokenTree::Group(group) => {
                add_texts(group.stream(), texts);
                continue;
            }
            TokenTree::Literal(literal) => match Lit::new(literal) {
                Lit::ByteStr(bytes) => bytes.value(),
                Lit::Str(text) => text.value().into_bytes(),
                _ => continue,
            },
            _ => continue,
        };
        texts.push(proc_macro2::Literal::byte_string(&bytes).into_token_stream());
    }
}

/// Whether the tokens start with an operator of two characters.
fn starts_with(tokens: &[TokenTree], [first, second]: [char; 2]) -> bool {
    let [TokenTree::Punct(head), next, ..] = tokens else { return false };
    head.as_char() == first && head.spacing() == Spacing::Joint && is_punct(next, second)
}

/// The parts of a condition between its `&&` and `||`, also inside brackets.
fn clauses(condition: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = condition.into_iter().collect();
    let is_joint =
        |at| starts_with(&tokens[at..], ['&', '&']) || starts_with(&tokens[at..], ['|', '|']);
    if let Some(joint) = (0..tokens.len()).find(|at| is_joint(*at)) {
        let sides = [&tokens[..joint], &tokens[joint + 2..]];
        return sides.iter().flat_map(|side| clauses(side.iter().cloned().collect())).collect();
    }
    match &tokens[..] {
        [TokenTree::Group(inner)] => clauses(inner.stream()),
        [not, TokenTree::Group(inner)] if is_punct(not, '!') => clauses(inner.stream()),
        _ => vec![tokens],
    }
}

/// The runtime's `Hint` for each number in a clause.
fn hints_in(layout: &Layout, clause: &[TokenTree]) -> Vec<TokenStream> {
    let text = clause.iter().cloned().collect::<TokenStream>().to_string();
    let has_bound = ["<", ">", ".."].iter().any(|operator| text.contains(operator));
    let kind = if text.contains('&') {
        quote!(Mask)
    } else if has_bound {
        quote!(Around)
    } else {
        quote!(Exactly)
    };
    let mut numbers = Vec::new();
    add_numbers(layout, clause, &mut numbers);
    numbers.iter().map(|number| quote!(#PRIVATE::Hint::#kind(#number))).collect()
}

/// A float is invented by its bits, so each one in a clause gives a hint for either width.
fn hints_for_floats(clause: &[TokenTree]) -> Vec<TokenStream> {
    let mut hints = Vec::new();
    for (at, token) in clause.iter().enumerate() {
        if let TokenTree::Literal(literal) = token
            && let Lit::Float(float) = Lit::new(literal.clone())
            && let (Ok(single), Ok(double)) =
                (float.base10_parse::<f32>(), float.base10_parse::<f64>())
        {
            let is_negative = clause[..at].last().is_some_and(|sign| is_punct(sign, '-'));
            let (single, double) = if is_negative { (-single, -double) } else { (single, double) };
            for bits in [i128::from(single.to_bits()), double.to_bits().into()] {
                hints.push(quote!(#PRIVATE::Hint::Around(#SOME(#bits))));
            }
        }
    }
    hints
}

/// Adds an `Option<i128>` for each literal and constant.
fn add_numbers(layout: &Layout, tokens: &[TokenTree], numbers: &mut Vec<TokenStream>) {
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => {
                add_numbers(layout, &group.stream().into_iter().collect::<Vec<_>>(), numbers);
            }
            TokenTree::Literal(literal) => {
                let number = match Lit::new(literal.clone()) {
                    Lit::Int(integer) => integer.base10_parse::<i128>().ok(),
                    Lit::Byte(byte) => Some(byte.value().into()),
                    _ => None,
                };
                let Some(number) = number else { continue };
                let is_negative = tokens[..at].last().is_some_and(|sign| is_punct(sign, '-'));
                let number = if is_negative { -number } else { number };
                numbers.push(quote!(#SOME(#number)));
            }
            _ => {
                let Some(path) = constant_ending_at(tokens, at) else { continue };
                let version = &layout.axis.variable;
                numbers.push(quote!(#PRIVATE::Constant::new(&#(#path)*, #version).number()));
            }
        }
    }
}

/// The path of a constant, if its name in capitals is the token at `last`.
///
/// The path must be an expression by itself. So nothing is taken that might be a type, or whose type
/// has parameters that only its surroundings tell.
fn constant_ending_at(tokens: &[TokenTree], last: usize) -> Option<&[TokenTree]> {
    let TokenTree::Ident(name) = &tokens[last] else { return None };
    let name = name.to_string();
    if name.contains(char::is_lowercase) || !name.contains(char::is_uppercase) {
        return None;
    }
    let mut first = last;
    while let [.., TokenTree::Ident(_), colon, _] = &tokens[..first]
        && is_punct(colon, ':')
    {
        first -= "::".len() + 1;
    }
    let path = &tokens[first..=last];

    let has_type_arguments = tokens.windows(2).any(|pair| {
        (is_punct(&pair[0], ':') && is_punct(&pair[1], '<'))
            || (is_punct(&pair[0], '>') && is_punct(&pair[1], ':'))
    });
    let is_word =
        |token: &TokenTree, word| matches!(token, TokenTree::Ident(ident) if ident == word);
    let is_in_a_type =
        tokens[..first].last().is_some_and(|before| is_punct(before, ':') || is_word(before, "as"));
    let goes_on = match &tokens[last + 1..] {
        [TokenTree::Group(next), ..] => next.delimiter() != Delimiter::Bracket,
        [next, TokenTree::Group(_), ..] if is_punct(next, '!') => true,
        [next, ..] => is_punct(next, ':'),
        [] => false,
    };
    let is_of_fixed = path.iter().any(|token| is_word(token, "Fixed"));
    if has_type_arguments || is_in_a_type || goes_on || is_of_fixed { None } else { Some(path) }
}
