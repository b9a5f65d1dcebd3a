//! Numbers whose byte order the data gives.
//!
//! Each is a type that reads either `big` or `little`, and shows that one as its `value`.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Width};

use super::arguments::called;
use super::arithmetic::{Magnitude, Operand, Term};
use super::exporter::Exporter;
use super::ksy::Attribute;
use super::open_type::OpenType;
use super::refusal;
use super::stored::byte_type;

const ORDERS: [(&str, Packing); 2] = [("big", Packing::Big), ("little", Packing::Little)];

impl Exporter<'_> {
    /// Adds a number of which the lowest `fraction_bits` lie after the point.
    pub(super) fn add_number_in_either_order(
        &mut self,
        id: &str,
        width: Width,
        fraction_bits: u32,
        open: &mut OpenType,
    ) -> Result<Operand> {
        let (mut either, is_big) = open_either(open)?;
        let [big, little] = ORDERS
            .map(|(id, packing)| self.add_number(id, width, fraction_bits, packing, &mut either));
        let (big, little) = (big?, little?);

        let cast = match big.magnitude {
            Magnitude::Small => "s4",
            Magnitude::Inexact if big.bounds.least >= 0 => "u8",
            Magnitude::Large | Magnitude::Inexact => "s8",
        };
        let value = match fraction_bits {
            0 => format!(
                "({is_big} ? {}.as<{cast}> : {}.as<{cast}>).as<{cast}>",
                big.path, little.path
            ),
            _ => format!("{is_big} ? {} : {}", big.path, little.path),
        };
        either.compute("value", value);
        if big.magnitude == Magnitude::Inexact {
            for half in ["high", "low"] {
                let [big, little] = ORDERS.map(|(id, _)| Term::of(format_args!("{id}.{half}")));
                either.compute(half, Term::either(&is_big, big, little).to_string());
            }
        }
        let attribute = self.either(id, &format!("either_{width}"), either, &is_big, open);
        open.push(attribute);
        Ok(Operand { path: format!("{id}.value"), ..big })
    }

    /// The attribute for a float.
    pub(super) fn float_in_either_order(
        &mut self,
        id: &str,
        bits: u32,
        open: &OpenType,
    ) -> Result<Attribute> {
        let (mut either, is_big) = open_either(open)?;
        for (id, packing) in ORDERS {
            either.push(Attribute::new(id).with("type", byte_type('f', bits, packing)?));
        }
        either.compute("value", format!("{is_big} ? big : little"));
        Ok(self.either(id, &format!("either_f{bits}"), either, &is_big, open))
    }

    /// Finishes a type that has an attribute for each order, and gives an attribute of that type.
    fn either(
        &mut self,
        id: &str,
        wanted_name: &str,
        mut either: OpenType,
        is_big: &str,
        open: &OpenType,
    ) -> Attribute {
        let tests = [is_big.to_owned(), format!("not {is_big}")];
        for (attribute, test) in either.definition.seq.iter_mut().zip(tests) {
            attribute.set("if", test);
        }
        let definition = self.close(either);
        let type_name = self.share(wanted_name, definition);
        let order = Vec::from_iter(open.byte_order().cloned());
        Attribute::new(id).with("type", called(&type_name, &order))
    }
}

/// An empty type that is given the byte order of `outer`, and its test for big-endian.
fn open_either(outer: &OpenType) -> Result<(OpenType, String)> {
    let mut either = OpenType::new("either", outer.phase);
    either.receive(&Vec::from_iter(outer.byte_order().cloned()));
    let is_big = either.is_big().ok_or_else(|| {
        refusal(format_args!("a number that is {}", Packing::Undetermined)).with_advice(
            "it knows an `is_big` that has only operators, literals and earlier numbers",
        )
    })?;
    Ok((either, is_big))
}
