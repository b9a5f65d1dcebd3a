use actionwire_schema::layout;

#[layout]
#[br(import(wide: bool))]
#[size(1)]
struct Untested {
    #[br(if(wide))]
    high: Option<u8>,
}

#[layout]
#[br(import(width: u8 = 1))]
struct Defaulted(u8);

#[layout]
#[br(import_raw(width: u8, height: u8))]
struct Raw(u8);

#[layout]
struct Listed {
    #[br(count = 2, args(3))]
    rows: Vec<u8>,
}

fn main() {}
