//! How a field's own bytes are read, as far as its directives say.

use quote::{ToTokens, quote};
use syn::{Expr, Pat, Type};

use super::code::Vantage;
use super::directives::{CALCULATIONS, Directives, MAPPINGS, PADDINGS};
use super::imports::WrittenArguments;
use super::parts::test_and_alternate;
use super::{Context, arithmetic};
use crate::layout::model::{
    BySide, Code, Conversion, Field, FieldKind, Mapping, Opaque, OpaqueRead, OpaqueWrite, OwnCode,
    Side,
};
use crate::syntax::{Mistakes, Repr, Setting, type_head, type_inside};

/// The directives of a field, and the place from which their expressions look.
pub(super) struct Contents<'a> {
    pub(super) directives: &'a Directives,
    pub(super) vantage: &'a Vantage<'a>,
    /// Whether a `#[wire(count = ..)]` makes it a list.
    pub(super) has_count_key: bool,
}

impl Contents<'_> {
    /// Sets the field's kind, its arguments and its conversion. The first case that fits decides.
    pub(super) fn apply(&self, field: &mut Field, context: &Context, mistakes: &mut Mistakes) {
        let directives = self.directives;
        let mut arguments = BySide::new(|side| WrittenArguments::of(directives, side, mistakes));
        let is_ignored = directives.has(Side::Write, &["ignore"]);

        // binrw would write such a field, and those bytes would not be read. So that is taken for an
        // oversight, unless another field is there to read them.
        if directives.reads_nothing()
            && !self.has_own_writer()
            && !directives.has(Side::Write, CALCULATIONS)
            && (is_ignored || !context.has_unwritten_bytes)
        {
            if let Some(value) = self.calculated(mistakes) {
                field.kind = FieldKind::Calculated(Box::new(value));
            }
            return;
        }
        if let Some(conversion) = self.conversion(&mut Mistakes::default()) {
            field.conversion = Some(conversion);
            return;
        }

        let is_plain = !is_ignored && !directives.reads_nothing() && !self.has_own_writer();
        if is_plain && let Some(kind) = self.understood(field, &mut arguments.read, mistakes) {
            if let Some(kind) = kind {
                field.kind = kind;
            }
            field.arguments =
                BySide::new(|side| Some(arguments.on(side).clone()?.resolve(side, self.vantage)));
        } else if let Some(opaque) = self.opaque(field, arguments, mistakes) {
            field.kind = FieldKind::Opaque(Box::new(opaque));
        }
    }

    fn has_own_writer(&self) -> bool {
        let directives = self.directives;
        let is_unmirrored = |key: &&str| directives.unmirrored(key).is_some();
        directives.has(Side::Write, &[MAPPINGS, &["write_with", "map_stream"]].concat())
            || PADDINGS.iter().chain(&["if"]).any(is_unmirrored)
    }

    /// The value of a field that is read from no bytes.
    fn calculated(&self, mistakes: &mut Mistakes) -> Option<Code> {
        match self.directives.any_of(Side::Read, CALCULATIONS) {
            Some(calc) => self.vantage.calculation(calc, Side::Read, mistakes),
            None => Some(
                self.vantage
                    .code(syn::parse_quote!(::core::default::Default::default()), Side::Read),
            ),
        }
    }

    /// `None` if reading takes the author's code. Otherwise the kind of list that the field is, if any,
    /// in which case `arguments` become those of an item.
    #[expect(clippy::option_option, reason = "the outer one says whether it is understood at all")]
    fn understood(
        &self,
        field: &Field,
        arguments: &mut Option<WrittenArguments>,
        mistakes: &mut Mistakes,
    ) -> Option<Option<FieldKind>> {
        let directives = self.directives;
        if directives.has(Side::Read, &[MAPPINGS, &["map_stream"]].concat()) {
            return None;
        }
        let count = directives.get(Side::Read, "count");
        if let Some(parser) = directives.get(Side::Read, "parse_with") {
            let is_to_end = is_until_eof(parser) && count.is_none() && is_list(&field.ty);
            return is_to_end.then(|| parser.parse_value().ok().map(FieldKind::ToEnd));
        }
        if !is_list(&field.ty) {
            return if count.is_none() { Some(None) } else { None };
        }

        // A `Vec` takes its count and the arguments of its items by name.
        let mut of_list = arguments.clone();
        let count = match count {
            Some(count) => mistakes.keep(count.parse_value()),
            None => of_list.as_mut().and_then(|named| named.take("count")),
        };
        let of_items = of_list.as_mut().and_then(|named| named.take("inner"));
        if count.is_none() && !(self.has_count_key && of_items.is_some()) {
            return Some(None);
        }
        if of_list.is_some_and(|others| !others.is_empty()) {
            let message =
                "beside a count, name the arguments of the items, as in `args { inner: (size,) }`";
            mistakes.add(&field.ident, message);
        }
        *arguments = of_items.map(WrittenArguments::bundled_in).filter(|items| !items.is_empty());
        Some(count.map(|count| FieldKind::Computed(Box::new(self.vantage.code(count, Side::Read)))))
    }

    /// The mappings of a field that has nothing else, if the reader's names an integer as its input.
    fn conversion(&self, mistakes: &mut Mistakes) -> Option<Conversion> {
        const OTHERS: &[&str] =
            &["args", "args_raw", "count", "ignore", "map_stream", "parse_with", "write_with"];

        let directives = self.directives;
        let is_unmirrored = |key: &&str| directives.unmirrored(key).is_some();
        if directives.all().any(|directive| directive.is_one_of(OTHERS))
            || directives.reads_nothing()
            || PADDINGS.iter().chain(&["if"]).any(is_unmirrored)
        {
            return None;
        }
        let raw = input_of(directives.any_of(Side::Read, MAPPINGS)?).filter(Repr::is_primitive)?;
        let from_raw = self.mapping(Side::Read, mistakes)?;
        let to_raw = self.mapping(Side::Write, mistakes)?;
        // Both run on both sides, where the other side's variables are not at hand.
        let stand_alone =
            from_raw.function.mentions.is_empty() && to_raw.function.mentions.is_empty();
        stand_alone.then_some(Conversion { raw, from_raw, to_raw })
    }

    fn mapping(&self, side: Side, mistakes: &mut Mistakes) -> Option<Mapping> {
        let directive = self.directives.any_of(side, MAPPINGS)?;
        let function = if directive.key == "repr" {
            let raw: Type = mistakes.keep(directive.parse_value())?;
            let function = match side {
                Side::Read => quote!(<#raw as ::core::convert::TryInto<_>>::try_into),
                Side::Write => quote!(<#raw as ::core::convert::TryFrom<_>>::try_from),
            };
            self.vantage.code(Expr::Verbatim(function), side)
        } else {
            self.vantage.value_of(directive, side, mistakes)?
        };
        if directive.key == "map"
            && let Some(runnable) = arithmetic::checked_closure(&function.runnable)
        {
            return Some(Mapping { function: Code { runnable, ..function }, is_fallible: true });
        }
        Some(Mapping { function, is_fallible: directive.key != "map" })
    }

    fn opaque(
        &self,
        field: &Field,
        mut arguments: BySide<Option<WrittenArguments>>,
        mistakes: &mut Mistakes,
    ) -> Option<Opaque> {
        let directives = self.directives;
        let read = if directives.reads_nothing() {
            OpaqueRead::Calculated(Box::new(self.calculated(mistakes)?))
        } else {
            let mut count = self.code(Side::Read, "count", mistakes);
            if count.is_none() && self.parses_a_list(field) {
                let named = arguments.read.as_mut().and_then(|named| named.take("count"));
                count = named.map(|count| self.vantage.code(count, Side::Read));
            }
            let code = Box::new(self.own_code(Side::Read, arguments.read, mistakes));
            OpaqueRead::Parsed { code, count: count.map(Box::new) }
        };
        if directives.has(Side::Write, &["ignore"]) {
            return Some(Opaque { read, write: None });
        }

        let mut padding =
            |key| self.vantage.value_of(directives.unmirrored(key)?, Side::Write, mistakes);
        let write = OpaqueWrite {
            pad_before: padding("pad_before"),
            pad_size_to: padding("pad_size_to"),
            pad_after: padding("pad_after"),
            code: self.own_code(Side::Write, arguments.write, mistakes),
            condition: directives
                .unmirrored("if")
                .and_then(|test| test_and_alternate(test, Side::Write, self.vantage, mistakes)),
        };
        Some(Opaque { read, write: Some(write) })
    }

    /// Whether the field's bytes are seen to be read as a `Vec`, whose `count` may be a named argument.
    fn parses_a_list(&self, field: &Field) -> bool {
        let parsed = self.directives.any_of(Side::Read, MAPPINGS).and_then(input_of);
        let parsed = parsed.as_ref().unwrap_or(&field.ty);
        let is_string = type_head(parsed).is_some_and(|head| head == "String");
        (is_string || is_list(parsed)) && !self.directives.has(Side::Read, &["parse_with"])
    }

    fn own_code(
        &self,
        side: Side,
        arguments: Option<WrittenArguments>,
        mistakes: &mut Mistakes,
    ) -> OwnCode {
        let function = if side == Side::Read { "parse_with" } else { "write_with" };
        OwnCode {
            map_stream: self.code(side, "map_stream", mistakes),
            function: self.code(side, function, mistakes),
            arguments: arguments.map(|written| written.resolve(side, self.vantage)),
            mapping: self.mapping(side, mistakes),
        }
    }

    fn code(&self, side: Side, key: &str, mistakes: &mut Mistakes) -> Option<Code> {
        self.vantage.value_of(self.directives.get(side, key)?, side, mistakes)
    }
}

/// The type that a `repr` names, or that the closure of a `map` is annotated with.
fn input_of(mapping: &Setting) -> Option<Type> {
    if mapping.key == "repr" {
        return mapping.parse_value().ok();
    }
    let Ok(Expr::Closure(closure)) = mapping.parse_value() else { return None };
    match closure.inputs.first()? {
        Pat::Type(typed) => Some((*typed.ty).clone()),
        _ => None,
    }
}

fn is_until_eof(parser: &Setting) -> bool {
    let Ok(path) = parser.parse_value::<syn::Path>() else { return false };
    path.segments.last().is_some_and(|last| last.to_token_stream().to_string() == "until_eof")
}

/// Whether the type is spelled as a `Vec`, as `Bytes`, or as an `Option` of a `Vec`.
fn is_list(ty: &Type) -> bool {
    let is_bytes = type_head(ty).is_some_and(|head| head == "Bytes");
    is_bytes || type_inside(type_inside(ty, "Option").unwrap_or(ty), "Vec").is_some()
}
