//! Makes the arithmetic of an expression checked.
//!
//! `count = length - 4` would panic or wrap for a length of 3, and that is for the input to decide.
//! A macro knows no types, so an operation is only replaced if one side is seen to be an integer: a
//! field or an argument that is declared as one, a cast, or another such operation. Any other, as in
//! `header.size - 4`, stays as it is behind a guard that the compiler picks by the operands' types.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{
    Arm, BinOp, Block, Expr, ExprBinary, ExprBlock, ExprCast, ExprClosure, ExprIf, ExprMatch,
    ExprParen, ExprUnary, Ident, Local, LocalInit, ReturnType, Stmt, Type, UnOp,
};

use crate::layout::model::{any_token, is_punct};
use crate::paths::{PRIVATE, SCHEMA};
use crate::syntax::{Repr, type_head};

/// Gives the integer type of the variable with this name, if it has one.
type TypeOfVariable<'a> = &'a dyn Fn(&Ident) -> Option<Ident>;

/// The name of the type, if it is one of Rust's integers.
pub(super) fn integer_name(ty: &Type) -> Option<Ident> {
    let name = type_head(ty)?;
    let is_integer = Repr::is_primitive(ty) || name == "usize" || name == "isize";
    is_integer.then(|| name.clone())
}

/// The expression, with a `?` wherever it could overflow.
pub(super) fn checked(expression: &Expr, variables: TypeOfVariable) -> TokenStream {
    let check = |inner| checked(inner, variables);
    match expression {
        Expr::Binary(ExprBinary { left, op, right, .. }) => {
            let is_constant = matches!((&**left, &**right), (Expr::Lit(_), Expr::Lit(_)));
            let (left, right) = (check(left), check(right));
            if let (Some(method), Some(ty)) =
                (checked_method(op), integer_type(expression, variables))
            {
                quote!(#PRIVATE::checked(#ty::#method, #left, #right)?)
            } else if !is_constant && let Some(operation) = operation(op) {
                quote!((match (#left, #right) {
                    (__left, __right) => {
                        #[allow(unused_imports)]
                        use #PRIVATE::{GuardIntegers as _, GuardOthers as _};
                        #PRIVATE::Operands(&__left, &__right).guard(#PRIVATE::Operation::#operation)?;
                        __left #op __right
                    }
                }))
            } else {
                quote!(#left #op #right)
            }
        }
        Expr::Cast(ExprCast { expr, as_token, ty, .. }) => {
            let inner = check(expr);
            quote!(#inner #as_token #ty)
        }
        Expr::Unary(ExprUnary { op, expr, .. }) => {
            let inner = check(expr);
            quote!(#op #inner)
        }
        Expr::Paren(ExprParen { paren_token, expr, .. }) => {
            let mut tokens = TokenStream::new();
            paren_token.surround(&mut tokens, |inside| inside.extend(check(expr)));
            tokens
        }
        Expr::Call(call) => {
            let mut tokens = call.func.to_token_stream();
            let arguments = call.args.iter().map(check);
            call.paren_token.surround(&mut tokens, |inside| inside.extend(quote!(#(#arguments),*)));
            tokens
        }
        Expr::MethodCall(call) => {
            let (receiver, dot, method) = (check(&call.receiver), call.dot_token, &call.method);
            let turbofish = &call.turbofish;
            let mut tokens = quote!(#receiver #dot #method #turbofish);
            let arguments = call.args.iter().map(check);
            call.paren_token.surround(&mut tokens, |inside| inside.extend(quote!(#(#arguments),*)));
            tokens
        }
        Expr::If(ExprIf { cond, then_branch, else_branch: Some((_, otherwise)), .. }) => {
            let (test, then) = (check(cond), checked_block(then_branch, variables));
            let otherwise = check(otherwise);
            quote!(if #test #then else #otherwise)
        }
        Expr::Block(ExprBlock { label: None, block, .. }) => checked_block(block, variables),
        Expr::Match(ExprMatch { expr, arms, .. }) => {
            let subject = check(expr);
            let arms = arms.iter().map(|Arm { attrs, pat, guard, body, .. }| {
                let guard = guard.iter().map(|(_, test)| checked(test, &no_known_type));
                let value = checked(body, &no_known_type);
                quote!(#(#attrs)* #pat #(if #guard)* => #value,)
            });
            quote!(match #subject { #(#arms)* })
        }
        _ => expression.to_token_stream(),
    }
}

/// The closure of a `map` as one that gives a `Result`, if its value could overflow.
pub(super) fn checked_closure(function: &TokenStream) -> Option<TokenStream> {
    let ExprClosure { capture, inputs, output: ReturnType::Default, body, .. } =
        syn::parse2(function.clone()).ok()?
    else {
        return None;
    };
    let is_question = |token: &TokenTree| is_punct(token, '?');
    // These would leave the closure with a value that is no `Result` of ours.
    let leaves = |token: &TokenTree| is_question(token) || token.to_string() == "return";
    let value = checked(&body, &no_known_type);
    if any_token(body.to_token_stream(), &leaves) || !any_token(value.clone(), &is_question) {
        return None;
    }
    Some(quote!(#capture |#inputs| #SCHEMA::Result::<_>::Ok(#value)))
}

/// For where a parameter, a pattern or a `let` may hide a field.
fn no_known_type(_: &Ident) -> Option<Ident> {
    None
}

fn checked_block(block: &Block, variables: TypeOfVariable) -> TokenStream {
    let variables = if block.stmts.len() == 1 { variables } else { &no_known_type };
    let statements = block.stmts.iter().map(|statement| match statement {
        Stmt::Expr(value, None) => checked(value, variables),
        Stmt::Local(Local {
            attrs,
            pat,
            init: Some(LocalInit { expr, diverge: None, .. }),
            ..
        }) => {
            let value = checked(expr, variables);
            quote!(#(#attrs)* let #pat = #value;)
        }
        _ => statement.to_token_stream(),
    });
    quote!({ #(#statements)* })
}

/// The runtime's `Operation`, if the operator can overflow.
fn operation(operator: &BinOp) -> Option<TokenStream> {
    Some(match operator {
        BinOp::Add(_) => quote!(Add),
        BinOp::Sub(_) => quote!(Subtract),
        BinOp::Mul(_) => quote!(Multiply),
        BinOp::Div(_) | BinOp::Rem(_) => quote!(Divide),
        BinOp::Shl(_) | BinOp::Shr(_) => quote!(Shift),
        _ => return None,
    })
}

fn checked_method(operator: &BinOp) -> Option<Ident> {
    let name = match operator {
        BinOp::Add(_) => "add",
        BinOp::Sub(_) => "sub",
        BinOp::Mul(_) => "mul",
        BinOp::Div(_) => "div",
        BinOp::Rem(_) => "rem",
        _ => return None,
    };
    Some(format_ident!("checked_{name}"))
}

fn integer_type(expression: &Expr, variables: TypeOfVariable) -> Option<Ident> {
    let type_of = |inner| integer_type(inner, variables);
    match expression {
        Expr::Path(name) => variables(name.path.get_ident()?),
        Expr::Cast(cast) => integer_name(&cast.ty),
        Expr::Paren(ExprParen { expr, .. })
        | Expr::Unary(ExprUnary { op: UnOp::Deref(_), expr, .. }) => type_of(expr),
        // This is `usize::from(count)`.
        Expr::Call(call) => {
            let Expr::Path(function) = &*call.func else { return None };
            let [ty, method] = function.path.segments.iter().collect::<Vec<_>>()[..] else {
                return None;
            };
            if method.ident == "from" { integer_name(&syn::parse_quote!(#ty)) } else { None }
        }
        Expr::Binary(ExprBinary { left, op, right, .. }) => match op {
            BinOp::Shl(_) | BinOp::Shr(_) => type_of(left),
            BinOp::BitAnd(_) | BinOp::BitOr(_) | BinOp::BitXor(_) => {
                type_of(left).or(type_of(right))
            }
            _ => checked_method(op).and(type_of(left).or(type_of(right))),
        },
        _ => None,
    }
}
