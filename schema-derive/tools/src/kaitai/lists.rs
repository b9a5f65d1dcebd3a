//! Lists, by the way that their end is known.

use actionwire_schema::Result;
use actionwire_schema::model::{Extent, Packing, Shape};

use super::choices::ENDS_LIST;
use super::exporter::{Exporter, holds};
use super::ksy::Attribute;
use super::marks::bytes_of;
use super::open_type::OpenType;
use super::phase::is_bits;
use super::refusal;
use super::values::Single;

/// The test that less than a byte is left, which can only be padding.
const NO_BYTE_LEFT: &str = "_io.pos == _io.size";

impl<'a> Exporter<'a> {
    /// Adds the list `id`. `null` is the count in front that stands for no list.
    pub(super) fn add_list(
        &mut self,
        id: &str,
        extent: &Extent,
        item: &'a Shape,
        null: Option<i128>,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let list = match extent {
            Extent::EndedBy { .. } if is_bits(packing) => {
                return Err(refusal("an end mark among bits"));
            }
            Extent::EndedBy { mark, end } => {
                let mark = bytes_of(*end, *mark, packing)?;
                return self.add_marked_list(id, item, mark, packing, open);
            }
            Extent::ToEnd => {
                let items = self.item(id, item, packing, open)?.attribute;
                if open.phase.is_boundary() {
                    items.with("repeat", "eos")
                } else {
                    until(items, NO_BYTE_LEFT).with("if", format!("not ({NO_BYTE_LEFT})"))
                }
            }
            Extent::UntilLast => {
                let Single { attribute, is_wrapped } = self.item(id, item, packing, open)?;
                let content = match item {
                    Shape::Framed { inner, .. } | Shape::Aligned { inner } => inner,
                    _ => item,
                };
                if content.inner().is_some() || matches!(content, Shape::Integer { .. }) {
                    return Err(refusal(format_args!("a list of `{item}` that runs {extent}")));
                }
                let latest = if is_wrapped { "_.value" } else { "_" };
                until(attribute, &format!("{latest}.{ENDS_LIST}"))
            }
            _ => {
                let count = self.count(&format!("num_{id}"), extent, null, packing, open)?;
                let items =
                    counted(self.item(id, item, packing, open)?.attribute, &count.expression);
                match count.unless_null {
                    Some(is_there) => items.with("if", is_there),
                    None => items,
                }
            }
        };
        open.push(list);
        Ok(())
    }

    /// An attribute that suits each item, wherever in a byte the one before has ended.
    fn item(
        &mut self,
        id: &str,
        item: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Single> {
        open.phase = open.phase.after_any(item, packing);
        self.single(id, item, packing, open)
    }

    /// Kaitai's lists end only after an item, so a mark is found by a list of *entries*, each an item
    /// or the mark. That list looks ahead and gives the count, and the items are then read as they are.
    ///
    /// Each level of nesting doubles that work. So where the items can nest without end, the entries
    /// themselves are the list.
    fn add_marked_list(
        &mut self,
        id: &str,
        item: &'a Shape,
        mark: Vec<u8>,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let items = self.item(id, item, packing, open)?.attribute;
        let name = format!("{}_entry", open.subject_of(id));
        let entry_type =
            self.define_taking(&name, open.phase, &open.passed, |exporter, entry| {
                entry.definition.doc =
                    "An item as `value`, or else the mark that ends the list.".into();
                // The entry passes on its own parameters.
                let value = exporter.single(id, item, packing, entry)?.attribute;
                let mut value = value.with("if", format!("not {ENDS_LIST}"));
                "value".clone_into(&mut value.id);
                entry.push(value);
                entry.push(
                    Attribute::new("mark").with("contents", mark.clone()).with("if", ENDS_LIST),
                );
                let next_bytes = Attribute::new("next_bytes").with("pos", "_io.pos");
                entry.definition.instances.push(next_bytes.with("size", mark.len()));
                entry.compute(ENDS_LIST, format!("next_bytes == {mark:?}"));
                Ok(())
            })?;
        let entries = |id: &str| {
            until(Attribute::new(id).with("type", entry_type), &format!("_.{ENDS_LIST}"))
        };

        if holds(item, |part| matches!(part, Shape::Reference { .. })) {
            open.push(entries(id));
            return Ok(());
        }
        let ahead = open.names.claim(&format!("{id}_ahead"));
        open.definition.instances.push(entries(&ahead).with("pos", "_io.pos"));
        open.push(counted(items, &format!("{ahead}.size - 1")));
        let mark_id = open.names.claim(&format!("end_of_{id}"));
        open.push(Attribute::new(mark_id).with("contents", mark));
        Ok(())
    }
}

fn counted(item: Attribute, count: &str) -> Attribute {
    item.with("repeat", "expr").with("repeat-expr", count)
}

fn until(item: Attribute, test: &str) -> Attribute {
    item.with("repeat", "until").with("repeat-until", test)
}
