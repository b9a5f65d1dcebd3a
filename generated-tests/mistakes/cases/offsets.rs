use actionwire_schema::{Text, layout, versions};

#[versions]
enum Rev {
    V1,
    V2,
}

#[layout]
struct WithoutOffset {
    #[wire(from = Self)]
    base: u8,
    #[wire(unit = 4)]
    unit: u8,
    #[wire(multiple = 4)]
    multiple: u8,
    #[wire(null = 0)]
    null: u8,
}

#[layout(Rev)]
struct Targets {
    #[wire(offset_of = missing)]
    misspelt: u8,
    #[wire(offset_of = own)]
    own: u8,
    #[wire(offset_of = twice)]
    first: u8,
    #[wire(offset_of = twice)]
    second: u8,
    twice: u8,
    #[wire(offset_of = last)]
    needless: u8,
    #[wire(at_end)]
    last: u8,
    #[wire(offset_of = always, since = V2)]
    newer: u8,
    always: u8,
}

#[layout]
struct TwoLengths {
    #[wire(offset_of = text)]
    offset: u8,
    #[wire(length_of = text)]
    length: u8,
    #[wire(length = 4)]
    text: Text,
}

#[layout]
struct TwoPlaces {
    #[wire(at_end, right_before)]
    footer: u8,
}

#[layout]
struct Backwards {
    early: u8,
    #[wire(offset_of = early)]
    offset: u8,
}

#[layout]
struct NoValue {
    #[wire(offset_of = mark)]
    offset: u8,
    #[wire(constant = 1)]
    mark: u8,
}

#[layout]
struct Directed {
    #[wire(offset_of = padded)]
    offset: u8,
    #[brw(pad_before = 2)]
    padded: u8,
}

#[layout]
struct NoStart {
    #[wire(right_before)]
    index: u8,
}

#[layout]
struct NullBefore {
    #[wire(offset_of = index, null = 0)]
    offset: u8,
    #[wire(length_of = index)]
    length: u8,
    #[wire(right_before)]
    index: Option<u8>,
}

#[layout]
struct NeverNull {
    #[wire(offset_of = text, null = 0)]
    offset: u8,
    text: Text,
}

#[layout(file)]
enum NoFile {
    #[brw(magic = 1u8)]
    One,
}

#[layout]
#[wire(origin)]
struct NoOrigin;

fn main() {}
