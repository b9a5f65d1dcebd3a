//! Inventing definitions.
//!
//! Each is well formed: its forms suit their types, and a field comes after those that it needs.
//! Nothing here avoids ambiguity, though the odds keep it to a minority. The judge finds it afterwards.

mod bounds;
mod choices;
mod context;
mod forms;
mod layouts;
mod numbers;
mod offsets;
mod runs;
mod types;

use self::choices::ChoiceKind;
use crate::dice::Dice;
use crate::model::{
    BitOrder, Body, ByVersion, Definition, Endian, Extra, Item, ItemId, Packing, Version,
};

/// No further item is begun once a definition has so many, since each takes long to compile.
const USUAL_ITEMS: usize = 3;

pub fn definition(dice: &mut Dice) -> Definition {
    let mut generator = Generator {
        dice,
        axis_packing: Packing::Inherited,
        items: Vec::new(),
        items_begun: 0,
        is_in_file: false,
        has_origin: false,
    };
    if generator.dice.one_in(5) {
        generator.axis_packing = generator.packing();
    }
    let mut extras = vec![(16, None), (1, Some(Extra::Serde)), (2, Some(Extra::Explanations))];
    if generator.dice.one_in(8) {
        generator.choice(ChoiceKind::Table);
        // Two tables in one module would both declare the modules of the eras.
        let is_table = |item: &&Item| matches!(&item.body, Body::Choice(choice) if choice.is_table);
        if generator.items.iter().filter(is_table).count() == 1 {
            extras.push((5, Some(Extra::Eras)));
        }
    } else if generator.dice.one_in(12) {
        generator.choice(ChoiceKind::Plain);
    } else {
        generator.layout();
    }
    let Generator { dice, axis_packing, items, .. } = generator;
    Definition { packing: axis_packing, extra: dice.weighted(&extras), items }
}

struct Generator<'a> {
    dice: &'a mut Dice,
    axis_packing: Packing,
    items: Vec<Item>,
    items_begun: usize,
    /// Whether what is being invented lies in a file, and so may have offsets.
    is_in_file: bool,
    /// Whether it also lies in an origin of that file.
    has_origin: bool,
}

/// Where a value lies.
#[derive(Clone, Copy)]
struct Spot {
    is_among_bits: bool,
    /// Whether it probably ends its frame, so that an open end is probably sound.
    is_at_end: bool,
}

impl Generator<'_> {
    /// Counts a new item, and gives its packing.
    fn begin_item(&mut self) -> Packing {
        self.items_begun += 1;
        match self.packing() {
            Packing::Inherited => self.axis_packing,
            packing => packing,
        }
    }

    fn finish_item(&mut self, packing: Packing, body: Body) -> ItemId {
        self.items.push(Item { packing, body });
        self.items.len() - 1
    }

    fn has_room_for_an_item(&self) -> bool {
        self.items_begun < USUAL_ITEMS
    }

    fn packing(&mut self) -> Packing {
        self.dice.weighted(&[
            (4, Packing::Inherited),
            (1, Packing::Bytes(Endian::Little)),
            (2, Packing::Bytes(Endian::Big)),
            (3, Packing::Bits(BitOrder::MsbFirst)),
            (2, Packing::Bits(BitOrder::LsbFirst)),
            (2, Packing::Bits(BitOrder::LsbFirstBigEndian)),
        ])
    }

    /// The versions that have a field or a variant.
    fn versions(&mut self) -> Vec<Version> {
        use Version::{V1, V2, V3};
        if !self.dice.one_in(4) {
            return Version::ALL.to_vec();
        }
        self.dice.pick(&[vec![V1], vec![V1, V2], vec![V2], vec![V2, V3], vec![V3], vec![V1, V3]])
    }

    fn later_version(&mut self) -> Version {
        self.dice.pick(&Version::ALL[1..])
    }

    /// What `invent` gives, for each of `versions`. Mostly that is the same for all.
    fn by_version<T: Clone>(
        &mut self,
        versions: &[Version],
        mut invent: impl FnMut(&mut Self) -> T,
    ) -> ByVersion<T> {
        let mut current = invent(self);
        ByVersion::new(|version| {
            if version > versions[0] && self.dice.one_in(8) {
                current = invent(self);
            }
            versions.contains(&version).then(|| current.clone())
        })
    }
}
