use actionwire_schema::{flags, layout};

#[layout]
#[wire(upgrade = Self::split)]
struct Pair {
    low: u8,
    #[wire(retired)]
    both: u16,
}

#[flags(u8)]
enum Mode {
    #[bit(2)]
    #[formerly_unnamed]
    Learnt,
}

fn main() {}
