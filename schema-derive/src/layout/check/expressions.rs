//! An expression names only what has a value where it is run.

use quote::ToTokens;

use crate::layout::model::{Assert, Code, Field, FieldKind, Layout, Otherwise, Sight, Variable};
use crate::syntax::Mistakes;

pub(super) fn of_field(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if let Some(when) = &field.when {
        let has_a_value =
            field.default.is_some() || !matches!(when.otherwise, Otherwise::FieldDefault);
        let is_placed_by_others =
            matches!(field.kind, FieldKind::Counted(_) | FieldKind::Picked(_) | FieldKind::Tags);
        if field.is_derived() || field.is_tagged() || is_placed_by_others || !has_a_value {
            let message = "a condition goes on a plain field that has a value otherwise; add `default`, or make it an `Option`";
            mistakes.add(&when.test.written, message);
        }
    }
    if let Some(assert) = field.asserts.first()
        && (field.is_derived() || field.is_tagged())
    {
        let advice =
            "put it on the layout, and name the stored fields, as in `assert(items.len() < 5)`";
        mistakes.add(
            &assert.test.written,
            format!("a derived or tagged field takes no `assert`; {advice}"),
        );
        return;
    }

    for code in field.codes() {
        if code.sight != Sight::Writer && code.names_any(Variable::This) {
            let seen = if code.sight == Sight::Wire {
                "by reference, as in `*kind`"
            } else {
                "by its name, as in `kind`"
            };
            let message = format!("a reader has no `self` yet; it sees each earlier field {seen}");
            mistakes.add(&code.written, message);
        }
        let is_assertion =
            field.asserts.iter().flat_map(Assert::codes).any(|own| std::ptr::eq(own, code));
        let mut claims = field.surround.transform.iter().flat_map(|transform| transform.claims());
        let is_claim = claims.any(|claim| std::ptr::eq(claim, code));
        for named in layout.named_by(code).filter(|named| !is_claim || named.is_derived()) {
            let is_itself = is_assertion && named.ident == field.ident;
            if is_itself || is_at_hand(layout, field, code, named) {
                continue;
            }
            // The author wrote no expression for an `offset_of` or a `length_of`.
            if named.serves(field) {
                let message = format!(
                    "a reader needs this to find `{}`; move it before that field",
                    field.name()
                );
                mistakes.add(&named.ident, message);
            } else {
                refuse(code, named, mistakes);
            }
        }
    }
}

pub(super) fn of_layout(layout: &Layout, mistakes: &mut Mistakes) {
    for code in layout.own_codes() {
        for named in layout.named_by(code).filter(|named| named.is_derived()) {
            refuse(code, named, mistakes);
        }
    }
}

/// Whether `named` has a value by the time that `code` is run for `field`.
fn is_at_hand(layout: &Layout, field: &Field, code: &Code, named: &Field) -> bool {
    if code.sight == Sight::Writer && !named.is_temporary() {
        return named.is_stored();
    }
    let comes_first = |order| match layout.step_of(field, order) {
        Some(step) => layout.step_of(named, order).is_some_and(|earlier| earlier < step),
        None => true,
    };
    // A tagged field is read with its section, and not where it is declared.
    let has_a_value = match code.sight {
        Sight::Writer => named.is_worked_out(),
        Sight::Reader | Sight::Wire => !named.is_derived() && !named.is_tagged(),
    };
    has_a_value && layout.orders.iter().all(comes_first)
}

fn refuse(code: &Code, named: &Field, mistakes: &mut Mistakes) {
    let name = named.name();
    let seen = match code.sight {
        Sight::Writer => "the stored fields and the earlier calculated ones",
        Sight::Reader | Sight::Wire => "the values that are read before it",
    };
    let message = format!("this expression sees {seen}, and `{name}` is none of them");
    mistakes.add(code.written.to_token_stream(), message);
}
