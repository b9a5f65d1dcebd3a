//! The extents and flaws of layouts and choices.

use super::extent::Extent;
use super::{Flaw, Judge};
use crate::model::{
    BYTE, Base, Body, Choice, Directive, Fact, FieldId, Form, ItemId, Layout, Length, Role, Side,
    Unlisted, are_parted, end_of_frame,
};

impl Judge<'_> {
    pub(super) fn item(&mut self, item: ItemId) -> Extent {
        self.item_after(item, None)
    }

    /// The extent of an item. If it is a choice, `id` takes the place of its own id.
    fn item_after(&mut self, item: ItemId, id: Option<Extent>) -> Extent {
        let item = &self.definition.items[item];
        let among_bits = item.packing.is_bits();
        let extent = match &item.body {
            Body::Layout(layout) => self.layout(layout, among_bits),
            Body::Choice(choice) => {
                let form = choice.id_forms[self.version].as_ref().expect("each version has one");
                let own_id = self.number(form, among_bits);
                id.unwrap_or(own_id).then(self.variants(choice, among_bits))
            }
        };
        if among_bits { extent } else { extent.in_whole_bytes() }
    }

    fn variants(&mut self, choice: &Choice, among_bits: bool) -> Extent {
        let version = self.version;
        let mut extents = Vec::new();
        for variant in choice.variants.iter().filter(|variant| variant.ids[version].is_some()) {
            let form = variant.form(version);
            let mut extent = form.map(|form| self.form(form, among_bits)).unwrap_or_default();
            if variant.sub_id.is_some() {
                extent = Extent::bits(BYTE).then(extent);
            }
            // After an empty variant, the reader would look for a sub-id in what follows.
            extent.is_open |=
                extent.least_bits == 0 && !choice.rival_sub_ids(variant, version).is_empty();
            extent.is_open_before_last = extent.is_open && !variant.is_last;
            extents.push(extent);
        }
        if choice.keeps_unknown {
            extents.push(Extent::REST);
        }
        extents.into_iter().reduce(Extent::or).expect("each version has a variant")
    }

    fn layout(&mut self, layout: &Layout, among_bits: bool) -> Extent {
        let runs = layout.runs(self.version);
        self.runs(layout, &runs, among_bits);
        let order = layout.order(self.version);
        let fields: Vec<_> = order.iter().map(|id| &layout.fields[*id]).collect();
        let mut extents: Vec<_> =
            order.iter().map(|id| self.field(layout, *id, among_bits)).collect();
        let mut is_trailing = vec![false; fields.len()];
        for (place, field) in fields.iter().enumerate() {
            match field.role {
                _ if field.forms[self.version].is_none() => {}
                // The end of the frame decides on all fields from this one up to there.
                Role::Leaving(_) => {
                    let last = end_of_frame(&runs, place).unwrap_or(fields.len()) - 1;
                    extents[last].is_open = true;
                    self.doubt_moving_runs(layout, &order[place..=last]);
                }
                Role::IfMore => is_trailing[place] = true,
                _ => {}
            }
            if extents[place].is_relative {
                self.relative_offset(&runs, place);
            }
        }
        let has_when = |place: usize| matches!(fields[place].role, Role::When(_));

        let (mut is_open, mut takes_in_targets) = (false, false);
        for place in
            (0..fields.len()).filter(|place| extents[*place].is_open || is_trailing[*place])
        {
            if !are_parted(&runs, place, fields.len()) {
                is_open = true;
                let may_coincide =
                    |other: &usize| *other != place && !(has_when(place) && has_when(*other));
                takes_in_targets |=
                    (0..fields.len()).filter(may_coincide).any(|other| extents[other].has_targets);
            }
            for (later, extent) in extents.iter().enumerate().skip(place + 1) {
                // Whether two conditions both hold is for `encode` to see.
                let may_exclude = has_when(place) && has_when(later);
                let may_follow = !extents[place].is_open && is_trailing[later];
                let is_in_reach = !may_exclude && !may_follow && !are_parted(&runs, place, later);
                self.note(Flaw::FollowedOpenEnd, extent.takes_space && is_in_reach);
            }
        }
        let magic = layout.magic.map(|_| Extent::bits(BYTE)).unwrap_or_default();
        let in_line = extents.into_iter().fold(magic, Extent::then);
        if !layout.is_file {
            let counts_from_start = fields.iter().any(|field| {
                let is_from_start = matches!(field.role, Role::Of(Fact::Offset(rule), _) if rule.base == Base::Layout);
                is_from_start && field.forms[self.version].is_some()
            });
            let is_relative = in_line.is_relative || layout.is_origin || counts_from_start;
            return Extent { is_relative, ..in_line.with_open(is_open) };
        }
        self.note(Flaw::OpenBeforeTargets, takes_in_targets);
        // Any other open end would take in the stray bytes of another writer, or has targets of its own.
        self.is_in_doubt |= is_open && !takes_in_targets;
        Extent { is_relative: false, has_targets: false, ..in_line.then(Extent::REST) }
    }

    fn field(&mut self, layout: &Layout, id: FieldId, among_bits: bool) -> Extent {
        let field = &layout.fields[id];
        let Some(form) = &field.forms[self.version] else {
            return Extent::default();
        };
        let extent = match (&field.role, form) {
            (Role::When(_) | Role::IfMore, _) => self.form(form, among_bits).or_nothing(),
            (Role::Leaving(_) | Role::Sized(_), _) => {
                self.form(form, among_bits).with_open(false).or_nothing()
            }
            (Role::InVersion(_), Form::Item(item)) => self.in_any_version(*item),
            (Role::Elsewhere(_), _) => {
                let length = Role::Of(Fact::Length(Side::Stored), id);
                let has_length = layout.fields.iter().any(|other| other.role == length);
                let is_open = self.form(form, false).is_open;
                self.note(Flaw::OpenElsewhere, is_open && !has_length);
                Extent { has_targets: true, ..Extent::default() }
            }
            (Role::Of(Fact::Offset(rule), _), _) => {
                Extent { is_relative: rule.base == Base::Here, ..self.form(form, among_bits) }
            }
            // Items that get arguments may be empty.
            (_, Form::List(length, item)) if field.arguments.is_some() => {
                let item = self.form(item, among_bits);
                self.list(length, Extent { least_bits: item.least_bits.max(1), ..item }, among_bits)
            }
            (Role::Picked(_), Form::Item(choice)) => {
                self.item_after(*choice, Some(Extent::default()))
            }
            (Role::Tagged(_), _) => {
                let value = self.form(form, false);
                self.note(Flaw::MovedOffset, value.is_relative);
                let is_delimited = layout.fields.iter().any(|section| {
                    matches!(section.forms[self.version], Some(Form::Tags { length: None, .. }))
                });
                self.note(
                    Flaw::UndelimitedTag,
                    is_delimited && (value.is_open || value.least_bits == 0),
                );
                Extent::default()
            }
            (Role::Counted(count), Form::List(_, item))
                if matches!(layout.fields[*count].role, Role::Count(Unlisted::AtEnd(_))) =>
            {
                let item = self.form(item, among_bits);
                self.list(&Length::ToEnd, item, among_bits)
            }
            _ => self.form(form, among_bits),
        };
        match field.directive {
            Some(Directive::Magic(_)) => Extent::bits(BYTE).then(extent),
            Some(Directive::AlignBefore(_)) => {
                Extent { is_relative: true, ..Extent::bits(0).then(extent) }
            }
            Some(Directive::PadBefore(length)) => Extent::bits(BYTE).times(length).then(extent),
            _ => extent,
        }
    }
}
