//! Inventing layouts, a few fields at a time.

use super::choices::ChoiceKind;
use super::{Generator, Spot};
use crate::model::{
    Body, Bound, ByVersion, Condition, Directive, Endian, Field, FieldId, Form, ItemId, Layout,
    Length, Packing, Placement, Role, Run, Type, Unlisted, Version, Width,
};

/// The type of a count, a length or an id. Its `repr` says how it is stored.
pub(super) const DERIVED_NUMBER: Type = Type::Integer(Width::Unsigned(u32::BITS));

/// Adds one field, or several that belong together.
type Addition<'a> = fn(&mut Generator<'a>, &mut Layout, Spot);

impl Field {
    pub(super) fn new(role: Role, ty: Type, forms: ByVersion<Form>) -> Self {
        Self {
            role,
            ty,
            forms,
            default: None,
            directive: None,
            arguments: None,
            has_role_as_directive: false,
        }
    }

    /// A field that all versions have, in the form of its type.
    pub(super) fn simple(ty: Type) -> Self {
        let form = ty.own_form().expect("the type has a form");
        Self::new(Role::Plain, ty, ByVersion::alike(&Version::ALL, &form))
    }
}

impl Layout {
    pub(super) fn insert(&mut self, place: usize, field: Field) -> FieldId {
        let id = self.fields.len();
        self.declared_order.insert(place, id);
        self.fields.push(field);
        id
    }

    /// Whether nothing names a field, and the macro adds none.
    fn needs_no_names(&self) -> bool {
        let stands_alone = |field: &Field| {
            let adds_or_names = matches!(
                field.directive,
                Some(Directive::PadBefore(_) | Directive::AlignBefore(_) | Directive::Except(_))
            );
            matches!(field.role, Role::Plain | Role::Kept | Role::IfMore)
                && field.arguments.is_none()
                && !adds_or_names
        };
        let has_options = self.is_file
            || self.later_order.is_some()
            || self.actions.is_some()
            || self.big_flag.is_some();
        !has_options && self.fields.iter().all(stands_alone)
    }

    pub(super) fn push(&mut self, field: Field) -> FieldId {
        self.insert(self.fields.len(), field)
    }
}

impl<'a> Generator<'a> {
    pub(super) fn layout(&mut self) -> ItemId {
        self.layout_from(Layout::default())
    }

    /// Gives fields to a layout that has none.
    pub(super) fn layout_from(&mut self, layout: Layout) -> ItemId {
        self.layout_in(layout, None)
    }

    /// The same, for a layout that may lie elsewhere.
    pub(super) fn layout_in(&mut self, mut layout: Layout, placement: Option<Placement>) -> ItemId {
        let is_footer = placement == Some(Placement::AtEnd);
        let is_nested = self.items_begun > 0;
        let mut packing = self.begin_item();
        layout.is_file = !is_footer && self.dice.one_in(if is_nested { 20 } else { 2 });
        if (layout.is_file || is_footer) && packing.is_bits() {
            packing = Packing::Bytes(self.dice.pick(&[Endian::Little, Endian::Big]));
        }
        let is_among_bits = packing.is_bits();
        layout.is_origin = self.is_in_file && !is_among_bits && self.dice.flag();
        let around = (self.is_in_file, self.has_origin);
        self.has_origin =
            layout.is_origin || (self.has_origin && self.is_in_file && !layout.is_file);
        self.is_in_file |= layout.is_file;
        let additions = self.additions(&layout, is_among_bits);

        if layout.has_imports {
            let add: Addition<'a> =
                if self.dice.flag() { Self::add_conditional } else { Self::add_computed };
            add(self, &mut layout, Spot { is_among_bits, is_at_end: false });
        }
        if !is_nested && !layout.is_file && self.dice.one_in(8) {
            self.add_actions(&mut layout, Spot { is_among_bits, is_at_end: false });
        }
        if layout.is_file && self.has_room_for_an_item() && self.dice.one_in(4) {
            self.add_footer(&mut layout);
        }
        if is_footer && self.dice.flag() {
            self.add_right_before(&mut layout);
        }
        let most = if is_nested { 2 } else { 3 };
        let count = if self.dice.one_in(25) { 0 } else { self.dice.count(1..=most) };
        for number in 1..=count {
            let add = self.dice.weighted(&additions);
            let is_at_end = number == count && !layout.is_file && !is_footer;
            add(self, &mut layout, Spot { is_among_bits, is_at_end });
        }
        (self.is_in_file, self.has_origin) = around;
        if packing == Packing::Inherited && self.dice.one_in(3) {
            layout.big_flag = Some(self.flag_source(&mut layout));
        }
        let spot = Spot { is_among_bits, is_at_end: false };
        self.add_runs(&mut layout, spot);
        self.reorder(&mut layout);
        if self.dice.one_in(3) {
            self.add_directives(&mut layout, spot);
        }
        for field in &mut layout.fields {
            let has_a_directive = matches!(
                field.role,
                Role::When(_) | Role::Computed(_) | Role::Count(Unlisted::Never)
            );
            field.has_role_as_directive = has_a_directive && self.dice.flag();
        }
        if !is_among_bits {
            self.add_byte_orders(&mut layout);
            layout.has_order_as_directive = packing != self.axis_packing && self.dice.one_in(4);
        }
        if is_footer {
            self.mark_footer(&mut layout);
        }
        layout.is_tuple = layout.needs_no_names() && self.dice.flag();
        self.finish_item(packing, Body::Layout(layout))
    }

    /// What can be added to a layout, each with its odds.
    fn additions(&self, layout: &Layout, is_among_bits: bool) -> [(usize, Addition<'a>); 17] {
        [
            (10, Self::add_plain),
            (2, Self::add_counted),
            (3, Self::add_conditional),
            (1, Self::add_computed),
            (2, Self::add_picked),
            (1, Self::add_constant),
            (1, Self::add_tags),
            (2, Self::add_directed),
            (2, Self::add_if_more),
            (1, Self::add_leaving),
            (1, Self::add_sized),
            (2, Self::add_transformed),
            (2, Self::add_with_arguments),
            (if self.is_in_file { 30 } else { 0 }, Self::add_elsewhere),
            (if layout.is_file { 16 } else { 0 }, Self::add_entries),
            (2, Self::add_in_version),
            (if self.is_in_file && !is_among_bits { 8 } else { 0 }, Self::add_shared),
        ]
    }

    /// Puts a field anywhere among those that are there.
    pub(super) fn scatter(&mut self, layout: &mut Layout, field: Field) -> FieldId {
        layout.insert(self.dice.count(0..=layout.fields.len()), field)
    }

    pub(super) fn value_field(&mut self, role: Role, spot: Spot) -> Field {
        let ty = self.any_type();
        let versions = self.versions();
        let forms = self.by_version(&versions, |this| this.outer_form(&ty, spot));
        let has_default = matches!(ty, Type::Integer(_)) && self.dice.one_in(4);
        Field { default: has_default.then_some(1), ..Field::new(role, ty, forms) }
    }

    pub(super) fn add_plain(&mut self, layout: &mut Layout, spot: Spot) {
        let role = if self.dice.one_in(15) { Role::Kept } else { Role::Plain };
        layout.push(self.value_field(role, spot));
    }

    /// A flag decides no two fields alike, so that values can take both sides of each condition.
    fn add_conditional(&mut self, layout: &mut Layout, spot: Spot) {
        let flag = self.flag_source(layout);
        let wanted = self.dice.flag();
        layout.push(self.value_field(Role::When(Condition { flag, wanted }), spot));
        if self.dice.one_in(3) {
            let opposite = Condition { flag, wanted: !wanted };
            layout.push(self.value_field(Role::When(opposite), spot));
        }
    }

    fn list_field(&mut self, role: Role, versions: &[Version], spot: Spot) -> Field {
        let item = self.inner_type();
        let forms = self
            .by_version(versions, |this| Form::List(Length::Given, this.item_form(&item, spot)));
        Field::new(role, Type::Vec(Box::new(item)), forms)
    }

    fn add_counted(&mut self, layout: &mut Layout, spot: Spot) {
        let versions = self.versions();
        let mark = self.dice.number(1..=3);
        let unlisted = self.dice.weighted(&[
            (5, Unlisted::Never),
            (2, Unlisted::When(mark)),
            (usize::from(spot.is_at_end) + 1, Unlisted::AtEnd(mark)),
        ]);
        let forms = self.by_version(&versions, |this| Form::Number(this.count_form(spot)));
        let count = self.scatter(layout, Field::new(Role::Count(unlisted), DERIVED_NUMBER, forms));
        for _ in 0..self.dice.weighted(&[(5, 1), (1, 2)]) {
            let mut list = self.list_field(Role::Counted(count), &versions, spot);
            if unlisted != Unlisted::Never {
                list.ty = Self::optional(list.ty);
            }
            layout.push(list);
        }
    }

    fn add_computed(&mut self, layout: &mut Layout, spot: Spot) {
        let number = self.number_source(layout);
        let versions = self.versions();
        layout.push(self.list_field(Role::Computed(number), &versions, spot));
    }

    fn add_picked(&mut self, layout: &mut Layout, spot: Spot) {
        if !self.has_room_for_an_item() {
            return self.add_plain(layout, spot);
        }
        let choice = self.any_choice();
        let versions = self.versions();
        self.add_with_id_apart(layout, choice, &versions, spot);
    }

    /// Adds a table for which the layout stands.
    fn add_actions(&mut self, layout: &mut Layout, spot: Spot) {
        let table = self.choice(ChoiceKind::Table);
        if self.dice.flag() {
            self.add_with_id_apart(layout, table, &Version::ALL, spot);
        } else {
            let ty = Type::Item(table);
            let forms = self.by_version(&Version::ALL, |this| this.form(&ty, spot));
            layout.push(Field::new(Role::Plain, ty, forms));
        }
        layout.actions = Some(layout.fields.len() - 1);
    }

    fn add_with_id_apart(
        &mut self,
        layout: &mut Layout,
        choice: ItemId,
        versions: &[Version],
        spot: Spot,
    ) {
        let id_forms = self.by_version(versions, |this| Form::Number(this.id_form(spot)));
        let id = self.scatter(layout, Field::new(Role::Id, DERIVED_NUMBER, id_forms));
        let forms = ByVersion::alike(versions, &Form::Item(choice));
        layout.push(Field::new(Role::Picked(id), Type::Item(choice), forms));
    }

    fn add_constant(&mut self, layout: &mut Layout, spot: Spot) {
        let width = self.integer_type();
        let value = self.dice.number(0..=9);
        let versions = self.versions();
        let forms = self.by_version(&versions, |this| {
            Form::Number(this.number(spot, &(value..=value), &width.range()))
        });
        layout.push(Field::new(Role::Constant(value), Type::Integer(width), forms));
    }

    fn add_tags(&mut self, layout: &mut Layout, spot: Spot) {
        if layout.fields.iter().any(|field| field.role == Role::Tags) {
            return self.add_plain(layout, spot);
        }
        let versions = self.versions();
        let count = if self.reads_to_end(spot) {
            Length::ToEnd
        } else {
            Length::Stored(self.id_form(spot))
        };
        let length = if self.dice.one_in(4) { None } else { Some(self.size_form(spot)) };
        let under_tag = Spot { is_among_bits: false, is_at_end: length.is_some() };
        let section = Form::Tags { count, tag: self.id_form(spot), length };
        let unknown = Type::Vec(Box::new(Type::Unrecognized));
        layout.push(Field::new(Role::Tags, unknown, ByVersion::alike(&versions, &section)));

        for tag in [5, 2].into_iter().take(self.dice.count(0..=2)) {
            let ty = Self::optional(self.inner_type());
            let Type::Option(content) = &ty else { unreachable!("it was just made one") };
            let since = self.dice.count(0..=versions.len() - 1);
            let forms = self.by_version(&versions[since..], |this| this.form(content, under_tag));
            self.scatter(layout, Field::new(Role::Tagged(tag), ty, forms));
        }
    }

    /// Adds an integer that is mapped, bounded, or read by binrw itself.
    fn add_directed(&mut self, layout: &mut Layout, spot: Spot) {
        let directive = self.dice.weighted(&[
            (1, Directive::Inverted),
            (1, Directive::Except(1)),
            (usize::from(!spot.is_among_bits), Directive::ByBinrw),
        ]);
        let width = Width::Unsigned(self.dice.pick(&[8, 16, 32]));
        let forms = ByVersion::alike(&self.versions(), &Form::Primitive(width));
        let field = Field::new(Role::Plain, Type::Integer(width), forms);
        layout.push(Field { directive: Some(directive), ..field });
    }

    fn add_directives(&mut self, layout: &mut Layout, spot: Spot) {
        // A run from the layout's start would cover the magic, which the oracle has outside all places.
        let is_from_start = |field: &Field| {
            matches!(field.role, Role::OfRun(_, Run { start: Bound::Outermost, .. }))
        };
        if layout.actions.is_none() && !layout.fields.iter().any(is_from_start) && self.dice.flag()
        {
            layout.magic = Some(b'L');
        }
        for (id, field) in layout.fields.iter_mut().enumerate() {
            let takes_one = matches!(
                field.role,
                Role::Plain | Role::Kept | Role::Counted(_) | Role::Computed(_)
            );
            if takes_one
                && field.directive.is_none()
                && layout.actions != Some(id)
                && self.dice.flag()
            {
                let big = Directive::BigSince(self.later_version());
                field.directive = Some(self.dice.weighted(&[
                    (1, Directive::Magic(b'F')),
                    (1, Directive::PadBefore(2)),
                    (1, Directive::AlignBefore(4)),
                    (usize::from(!spot.is_among_bits), big),
                ]));
            }
        }
    }

    fn add_byte_orders(&mut self, layout: &mut Layout) {
        for field in &mut layout.fields {
            if field.directive.is_none() && self.dice.one_in(10) {
                let endian = self.dice.pick(&[Endian::Little, Endian::Big]);
                field.directive = Some(Directive::Order(endian));
            }
        }
    }
}
