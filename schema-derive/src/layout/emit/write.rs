//! The writer, which has a statement for each field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::parts::choose_order;
use super::scope::Scope;
use super::{footprint, imports, surround};
use crate::emit::{ImplGenerics, write_packed};
use crate::layout::model::{Base, Construction, Field, FieldKind, Layout, Order, Variable};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{DEFAULT, ERR, NONE, OK, OPTION, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::Packing;

pub(super) fn write(layout: &Layout) -> TokenStream {
    let (prologue, pattern) = (prologue(layout), layout.value());
    let write = write_packed(&layout.packing, &fields(layout));
    let write = match layout.gaps() {
        Some(gaps) => surround::write::file(layout, gaps, &write),
        None => on_trial(layout, false, write),
    };
    let this = this(layout);
    quote!(#prologue #this let #pattern = self; #write)
}

/// The variable that stands for `self` in the author's expressions, if they have one.
pub(super) fn this(layout: &Layout) -> Option<TokenStream> {
    let is_named = layout.codes().iter().any(|code| code.names_any(Variable::This));
    is_named.then(|| quote!(let __this = self;))
}

/// What comes before any byte: the arguments, and what they decide.
pub(super) fn prologue(layout: &Layout) -> TokenStream {
    let imports = imports::for_writing(layout);
    let asserts =
        layout.pre_asserts.iter().map(|assert| assert.enforce(layout, Scope::Writing, &quote!()));
    let order = choose_order(layout, Some(&layout.packing), layout.is_big.as_ref(), Scope::Writing);
    quote!(#imports #(#asserts)* #order)
}

/// Writes the fields of a struct or a variant, which are in scope.
pub(super) fn fields(layout: &Layout) -> TokenStream {
    surround::write::around_layout(layout, layout.by_order(|order| write_order(layout, order)))
}

/// Reads the whole value from `__source`. Without the arguments for that, it returns `untried`.
pub(super) fn read_back(layout: &Layout, untried: &TokenStream) -> TokenStream {
    let (axis, version) = (&layout.axis.path, &layout.axis.variable);
    if !layout.has_imports() {
        return quote!(<Self as #SCHEMA::Wire<#axis>>::read(__source, #version));
    }
    quote!({
        let #SOME(__arguments) = __read_arguments.clone() else { return #OK(#untried) };
        <Self as #PRIVATE::Importing<#axis>>::read_with(__source, #version, __arguments)
    })
}

/// `write`, with its bytes read back if the author's code has a part in them, or if it `is_in_doubt`.
pub(super) fn on_trial(layout: &Layout, is_in_doubt: bool, write: TokenStream) -> TokenStream {
    if !is_in_doubt && !layout.has_opaque() {
        return write;
    }
    let read = read_back(layout, &quote!(#PRIVATE::ReadBack::Untried));

    let is_tried = |field: &&Field| field.is_opaque() || has_to_follow(layout, field);
    let tried: Vec<_> = layout.stored().filter(is_tried).collect();
    let variable_of = |field: &Field| format_ident!("__back_{}", field.name());
    let pattern =
        if let (Construction::Mapped(_), Some(whole)) = (&layout.construction, tried.first()) {
            let whole = variable_of(whole);
            quote!(#whole)
        } else {
            let (path, members) = (layout.path(), tried.iter().map(|field| &field.member));
            let variables = tried.iter().map(|field| variable_of(field));
            quote!(#path { #(#members: #variables,)* .. })
        };
    let comparisons = tried.iter().map(|field| {
        let (ident, back, name) = (&field.ident, variable_of(field), field.name());
        let is_same = field.is_same(&quote!(#ident), &quote!(#back));
        quote!(if !#is_same { return #OK(#PRIVATE::ReadBack::ChangedField(#name)); })
    });
    quote! {
        #PRIVATE::write_on_trial(__sink, |__sink| { #write }, |__source| {
            let __back = #read?;
            #[allow(irrefutable_let_patterns)]
            let #pattern = &__back else { return #OK(#PRIVATE::ReadBack::Changed) };
            #(#comparisons)*
            #OK(#PRIVATE::ReadBack::Same)
        })
    }
}

/// Whether a field that takes no bytes is stored in those of others, so that it has to read back.
/// Any other such field is only worked out for the reader's convenience, and may hold anything.
fn has_to_follow(layout: &Layout, field: &Field) -> bool {
    matches!(field.kind, FieldKind::Calculated(_))
        && field.is_stored()
        && layout.is_seen_by_writers(field)
}

/// `encode_borrowed`. Each new field changes its arguments, so it is not visible to other crates.
pub(super) fn borrowed_writer(layout: &Layout) -> TokenStream {
    let subject = layout.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let path = &layout.axis.path;
    let version = &layout.axis.variable;
    let idents = layout.stored().map(|field| &field.ident);
    let types = layout.stored().map(|field| &field.ty);
    let write = write_packed(&layout.packing, &fields(layout));
    quote! {
        impl #parameters #subject #bounds {
            /// Appends what a value with these fields would, and leaves `bytes` alone on an error.
            #[inline]
            #[allow(unused_variables, clippy::all, clippy::pedantic)]
            pub(crate) fn encode_borrowed(
                (#(#idents,)*): (#(&#types,)*),
                __bytes: &mut #VEC<u8>,
                #version: #path,
            ) -> #SCHEMA::Result<()> {
                #PRIVATE::append(__bytes, #version, |__sink| { #write })
            }
        }
    }
}

/// When a writer refuses a value in a field that the version lacks. If a value has two faults, this
/// decides which is reported.
#[derive(PartialEq)]
enum AbsenceCheck {
    BeforeAllFields,
    WhereDeclared,
    AfterAllFields,
}

impl AbsenceCheck {
    fn of(layout: &Layout, order: &Order) -> Self {
        let is_as_declared =
            layout.orders.last().is_some_and(|last| last.versions == order.versions);
        if layout.packing.is_bits() {
            Self::BeforeAllFields
        } else if is_as_declared {
            Self::WhereDeclared
        } else {
            Self::AfterAllFields
        }
    }
}

fn write_order(layout: &Layout, order: &Order) -> TokenStream {
    let runs = Runs::checked(layout, order);
    let absence_check = AbsenceCheck::of(layout, order);
    let mut statements = TokenStream::new();
    for field in
        layout.fields.iter().filter(|field| !field.is_derived() && !field.is_in_line(order))
    {
        statements.extend(bind(layout, order, field));
    }
    for (place, field) in layout.fields_in(order).into_iter().enumerate() {
        statements.extend(runs.write_place(layout, order, place));
        if absence_check == AbsenceCheck::WhereDeclared {
            statements.extend(check_absence(layout, order, field));
        }
        if field.is_in_line(order) {
            statements.extend(refuse_after_open_end(layout, order, &runs, place));
            statements.extend(surround::write::before_place(layout, order, &runs, place));
            statements.extend(write_field(layout, order, field, runs.at(place)));
        }
        statements.extend(surround::write::after_place(layout, order, &runs, place));
    }
    statements.extend(runs.write_place(layout, order, runs.end));
    statements.extend(
        layout.asserts.iter().map(|assert| assert.enforce(layout, Scope::Writing, &quote!())),
    );

    let writes = runs.around_writing(layout, order, statements);
    // The field of a run is filled in after all others, and so needs its byte order outside them.
    let orders = runs.all.iter().filter_map(|run| match run.field.packing()? {
        Packing::Chosen(variable) => {
            Some(quote!(let mut #variable = #SCHEMA::Sink::endian(__sink);))
        }
        _ => None,
    });
    let ahead = surround::write::ahead(layout, order);
    let writes = quote!(#(#orders)* #ahead #writes);
    let checks = layout.fields.iter().map(|field| check_absence(layout, order, field));
    match absence_check {
        AbsenceCheck::BeforeAllFields => quote!(#(#checks)* #writes #OK(())),
        AbsenceCheck::WhereDeclared => quote!(#writes #OK(())),
        AbsenceCheck::AfterAllFields => quote!(#writes #(#checks)* #OK(())),
    }
}

fn check_absence(layout: &Layout, order: &Order, field: &Field) -> TokenStream {
    if !field.is_stored()
        || field.present.includes(order.versions)
        || matches!(field.kind, FieldKind::Arrangement)
    {
        return TokenStream::new();
    }
    let check = field.check_absence(layout, order.versions);
    quote!((#check)?;)
}

/// A field with a `when` may follow another that reads to the end, since the two conditions may
/// exclude each other. This refuses a value for which both hold.
fn refuse_after_open_end(layout: &Layout, order: &Order, runs: &Runs, place: usize) -> TokenStream {
    let fields = layout.fields_in(order);
    let field = fields[place];
    let mut statements = TokenStream::new();
    let Some(when) = &field.when else { return statements };
    let holds = when.holds(layout, Scope::Writing);
    for (earlier_place, earlier) in fields[..place].iter().enumerate() {
        let together = field.present & earlier.present & order.versions;
        let versions = together - runs.parted_in(earlier_place, place);
        let Some(earlier_when) = &earlier.when else { continue };
        let earlier_holds = earlier_when.holds(layout, Scope::Writing);
        if versions.is_empty() || !footprint::may_be_open(earlier) {
            continue;
        }
        let is_open = footprint::is_open(layout, earlier, versions);
        let [name, earlier_name] = [field.name(), earlier.name()];
        let refusal = quote! {
            if #is_open && #earlier_holds && #holds { return #ERR(#PRIVATE::taken_in(#name, #earlier_name)); }
        };
        statements.extend(layout.axis.only_in(versions, order.versions, refusal));
    }
    statements
}

/// The statements for a field. `run` is what the field speaks of, if it is the field of a run.
fn write_field(
    layout: &Layout,
    order: &Order,
    field: &Field,
    run: Option<&PlacedRun>,
) -> TokenStream {
    let versions = field.present & order.versions;
    let mut before = choose_order(layout, field.packing(), field.is_big(), Scope::Writing);
    if let (Some(_), Some(Packing::Chosen(variable))) = (run, field.packing()) {
        before = quote!(#variable = { #before #variable };);
    }
    if field.is_filled(layout) || matches!(field.offset_base(), Some(Base::Here)) {
        let start = field.start_variable();
        before.extend(quote!(let #start = #SCHEMA::Sink::offset(__sink);));
    }
    before.extend(bind(layout, order, field));

    let mut write = match run {
        Some(run) => in_its_form(layout, field, run.leave_open(layout)),
        // It has been written ahead.
        None if field.surround.placement.is_some() => quote!(#SCHEMA::Result::<()>::Ok(())),
        None => in_its_form(layout, field, field.write(layout, versions)),
    };
    if let Some(when) = &field.when
        && !matches!(field.kind, FieldKind::Calculated(_))
    {
        let holds = when.holds(layout, Scope::Writing);
        let refusal =
            if field.is_stored() { when.refuse_as_unmet(layout, field) } else { quote!(#OK(())) };
        write = quote!(if #holds { #write } else { #refusal });
    }
    let asserts =
        field.asserts.iter().map(|assert| assert.enforce(layout, Scope::Writing, &quote!()));
    let write = layout.axis.only_in(versions, order.versions, quote!(#(#asserts)* (#write)?;));
    quote!(#before #write)
}

/// `write`, in the field's byte order and inside its bound.
pub(super) fn in_its_form(layout: &Layout, field: &Field, mut write: TokenStream) -> TokenStream {
    if let Some(packing) = field.packing() {
        let body = write_packed(packing, &write);
        write = quote!({ #body });
    }
    surround::write::around_field(layout, field, write)
}

/// The `let` for a field whose value for a reader is not simply the one in the struct.
pub(super) fn bind(layout: &Layout, order: &Order, field: &Field) -> TokenStream {
    let Field { ident, ty, .. } = field;
    let in_version =
        |present, absent| layout.axis.either(field.present, order.versions, present, absent);
    let default = field.default_value(layout);
    let worked_out = match &field.serves {
        Some(service) => Some(surround::write::service(layout, field, service)),
        None => field.calculation().map(|calculation| Scope::Writing.evaluate(layout, calculation)),
    };
    if let Some(mut value) = worked_out {
        if let Some(when) = &field.when {
            let holds = when.holds(layout, Scope::Writing);
            let otherwise =
                when.otherwise(layout, field, Scope::Writing).or(&quote!(#DEFAULT::default()));
            value = quote!(if #holds { #value } else { #otherwise });
        }
        let value = in_version(value, default);
        return quote!(let #ident: #ty = #value; let #ident = &#ident;);
    }

    let is_named = layout.codes().iter().any(|code| code.names_field(ident));
    if !field.is_reconstructed() || !(is_named || has_to_follow(layout, field)) {
        return TokenStream::new();
    }
    let seen = field.helper("seen");
    let FieldKind::Calculated(calculation) = &field.kind else {
        return quote!(let #seen: #OPTION<#ty> = #NONE;);
    };
    let mut value = Scope::Writing.view(layout, calculation).optional();
    if let Some(when) = &field.when {
        let holds = Scope::Writing.view(layout, &when.test).optional();
        let otherwise = when.otherwise(layout, field, Scope::Writing).optional();
        value = quote!(match #holds { #SOME(true) => #value, #SOME(false) => #otherwise, #NONE => #NONE });
    }
    let value = in_version(value, quote!(#SOME(#default)));
    let mut statements = quote!(let #seen: #OPTION<#ty> = #value;);
    if has_to_follow(layout, field) {
        let (name, is_same) = (field.name(), field.is_same(&quote!(#ident), &quote!(__back)));
        statements.extend(quote! {
            if let #SOME(__back) = &#seen {
                if !#is_same { return #ERR(#PRIVATE::would_change(#ident, __back).in_field(#name)); }
            }
        });
    }
    statements
}
