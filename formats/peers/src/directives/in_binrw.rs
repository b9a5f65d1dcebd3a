//! A made-up format in binrw's words, compiled by both macros.

macro_rules! compile_twice {
    ($($item:item)*) => {
        pub mod by_binrw {
            use binrw::binrw as either;
            $($item)*
        }

        pub mod by_layout {
            use actionwire_schema::layout as either;
            $($item)*
        }
    };
}

compile_twice! {
    #[either]
    pub enum Command {
        #[brw(magic = 1u8)]
        Stop,
        #[brw(magic = 2u8)]
        Walk(Walk),
        #[brw(magic = 3u8)]
        Select(Select),
        #[brw(magic = 4u8)]
        Train(Train),
        #[brw(magic = 5u8)]
        Build(Build),
    }

    #[either]
    pub struct Turn {
        pub walk: Walk,
        pub select: Select,
        pub train: Train,
        pub build: Build,
    }

    #[either]
    pub struct Walk {
        #[brw(pad_after = 3)]
        pub flags: u8,
        pub x: f32,
        pub y: f32,
        #[br(if(flags & 1 != 0))]
        pub target: Option<u32>,
    }

    #[either]
    pub struct Select {
        #[br(temp)]
        #[bw(try_calc = u16::try_from(units.len()))]
        count: u16,
        #[br(count = count)]
        pub units: Vec<u32>,
    }

    #[either]
    #[brw(magic = b"TR")]
    pub struct Train {
        pub kind: u16,
        #[br(map = |byte: u8| byte != 0)]
        #[bw(map = |is_queued: &bool| u8::from(*is_queued))]
        pub is_queued: bool,
    }

    #[either]
    pub struct Build {
        pub corners: u8,
        #[br(args(corners))]
        pub wall: Wall,
    }

    #[either]
    #[br(import(corners: u8))]
    pub struct Wall {
        pub height: u16,
        #[br(count = corners)]
        pub tiles: Vec<[u16; 2]>,
    }
}
