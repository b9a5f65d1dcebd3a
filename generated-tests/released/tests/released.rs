//! What those formats and the games did at commit 9f97d83.

use std::io::Cursor;
use std::panic::{RefUnwindSafe, UnwindSafe};

use actionwire_released::*;
use actionwire_schema::binrw::meta::{EndianKind, ReadEndian};
use actionwire_schema::binrw::{BinRead, BinWrite, Endian};

fn bytes(text: &str) -> Vec<u8> {
    actionwire_schema::hex::parse(text).unwrap()
}

mod commands {
    actionwire_schema::generated_tests!(actionwire_released::robot::Command);
}

mod signals {
    actionwire_schema::generated_tests!(actionwire_released::bits::Signal);
}

mod panels {
    actionwire_schema::generated_tests!(actionwire_released::directed::Panel);
}

mod mods {
    actionwire_schema::generated_tests!(actionwire_released::modded::ModAction);
}

mod toolkit {
    use actionwire_schema::*;

    use super::robot::*;
    use super::*;

    const WALK: &str = "01 09 02 0000 01 01 ff";

    #[test]
    fn values_and_bytes() -> Result<()> {
        let walk = Command::decode(&bytes(WALK), "1.0".parse().unwrap())?;
        assert_eq!(walk.encode(Firmware::V2)?, bytes("01 09 80 01 01 ffff 3fc00000"));
        assert_eq!((walk.name(), walk.robot(), walk.meta()), ("Walk", Some(9), Cost::Fuel));
        assert_eq!(walk.id(Firmware::V3), Some(ActionId(1)));
        assert_eq!(walk.declared_size(Firmware::V1), Some(8));
        let paint = Paint::default().with_color(by_hand::Rgb([1, 2, 3]));
        assert_eq!(paint.encode(Firmware::V1)?, bytes("00 0800 ff 0000 010203 0007"));
        assert_eq!(paint.encode(Firmware::V3)?, bytes("0700 00 ff 010203 0007"));
        assert_eq!(paint.clone().with_spare(1).without_kept(), paint);
        assert_eq!((scopes::hello(), scopes::local()), (vec![1, 4], vec![0, 3]));
        Ok(())
    }

    #[test]
    fn errors() {
        fn is_plain<
            T: std::error::Error + Clone + Eq + Send + Sync + UnwindSafe + RefUnwindSafe,
        >() {
        }
        is_plain::<Error>();
        let read = |text| Command::decode(&bytes(text), Firmware::V2).unwrap_err().to_string();
        assert_eq!(read("07"), "unknown id 0x07 (7), at byte 0 (version 2.0)");
        assert_eq!(
            read("01 09 80 01 01 ffff 3f"),
            "Walk.route[0].height: the input ends too early, at byte 7 (version 2.0)"
        );
        assert_eq!(
            read("03 00 0900 ff 0000 010203 0007"),
            "Paint.length: it declares 9 bytes, and the layout takes 8, at byte 2 (version 2.0)"
        );
        let error = Walk::default().with_charge(Some(1)).encode(Firmware::V1).unwrap_err();
        assert_eq!((error.kind(), error.field()), (ErrorKind::Unrepresentable, Some("charge")));
        let lossy = bytes("4f4b 02 00 010203 07 0102 05");
        assert_eq!(
            directed::Switch::decode(&lossy, Firmware::V1).unwrap_err().to_string(),
            "these bytes would not be written back as they are, at byte 2 (version 1.0)"
        );
    }

    #[test]
    fn eras() -> Result<()> {
        let route = vec![v1::Place { x: -1_i8 }];
        let walk =
            v1::Walk { robot: 9, gait: Gait::FAST, pad: Padding::default(), tool: Tool(1), route };
        let early = v1::Command::Walk(walk.clone());
        assert_eq!(v1::Command::decode(&bytes(WALK))?, early);
        let v2::Walk { robot: 9, gait: _, tool: Tool::DRILL, route } =
            Walk::from(walk).try_into()?
        else {
            panic!()
        };
        assert_eq!(route, [v2::Place { x: -1_i16, height: 1.5 }]);
        assert!(
            v3::Command::try_from(Command::from(early)).is_ok_and(|late| late.encode().is_err())
        );
        assert_eq!([v1::Paint::ERA, v2::Paint::ERA], ["first", "second"]);
        Ok(())
    }

    #[test]
    fn json() {
        let walk = Command::decode(&bytes(WALK), Firmware::V1).unwrap();
        let text = r#"{"Walk":{"robot":9,"gait":["fast"],"tool":"drill","charge":null,"route":[{"x":-1,"height":1.5}]}}"#;
        assert_eq!(serde_json::to_string(&walk).unwrap(), text);
        assert_eq!(serde_json::from_str::<Command>(text).unwrap(), walk);
        assert_eq!(walk.serialize_fields(serde_json::value::Serializer).unwrap()["robot"], 9);
        assert!(serde_json::to_string(&Report::default()).unwrap().contains(r#""what":"Nothing""#));

        let place = |text| serde_json::from_str::<Place>(text).map_err(|error| error.to_string());
        assert_eq!(place("[3]"), Ok(Place::default().with_x(3)));
        assert!(place(r#"{"x":3,"height":"0x7fc00001"}"#).unwrap().height.is_nan());
        for (text, expected) in [
            ("{}", "missing field `x`"),
            ("[]", "invalid length 0, expected struct Place with 2 elements"),
            (r#"{"y":1}"#, "unknown field `y`, expected `x` or `height`"),
            (r#"{"x":1,"x":1}"#, "duplicate field `x`"),
            ("7", "invalid type: integer `7`, expected struct Place"),
        ] {
            assert!(place(text).unwrap_err().starts_with(expected), "{:?}", place(text));
        }
    }

    #[test]
    fn binrw() {
        let mut input = Cursor::new(bytes("05 00 0800 ff 0000 010203 0007"));
        let envelope = directed::Envelope::read_args(&mut input, (Firmware::V1,)).unwrap();
        assert_eq!((envelope.place.x, envelope.early.as_ref().unwrap().spare), (5, 7));
        let mut output = Cursor::new(Vec::new());
        envelope.write_args(&mut output, (Firmware::V1,)).unwrap();
        assert_eq!(output.get_ref(), input.get_ref());

        let mut cut = Cursor::new([0, 1, 2]);
        assert!(Place::read_args(&mut cut, (Firmware::V2,)).is_err() && cut.position() == 0);
        assert_eq!(Place::ENDIAN, EndianKind::Endian(Endian::Big));
        let body = directed::v1::Body::read_args(&mut Cursor::new([7, 8]), (2,)).unwrap();
        assert_eq!(body, directed::v1::Body { data: vec![7, 8] });
    }

    #[test]
    fn reference() {
        // Blessing would edit this crate.
        if std::env::var_os("ACTIONWIRE_BLESS").is_none() {
            testkit::assert_reference::<Command>("Robots", "REFERENCE.md");
        }
    }

    #[test]
    fn model_and_explanation() {
        let schema = Command::schema();
        assert_eq!(schema.actions[0].unconfirmed, ["No robot of V3 has walked."]);
        assert_eq!(schema.changes(Firmware::V1, Firmware::V2)[1].differences, ["id 0x02 → 0x03"]);
        assert!(schema.to_markdown("Robots").starts_with("# Robots"));
        let walk = schema.actions[0].form("2.0").unwrap();
        assert_eq!(by_hand::names(&walk.shape), ["robot", "gait", "tool", "route"]);
        assert_eq!((walk.id_width, &*walk.rows()[1].wire), (model::Width::unsigned(8), "u8"));

        let wire = bytes("01 4f4b 01 01 aa 010203 07 0102 05");
        let spans = directed::Panel::explain(&wire, Firmware::V1).spans;
        let last = spans.last().unwrap();
        assert_eq!((&*last.field, last.start.byte(), &*last.value), ("place.x", 12, "5"));
    }
}

mod games {
    use actionwire_formats::files::{self, Existing};
    use actionwire_formats::json::{self, Reader};
    use actionwire_formats::prelude::*;
    use actionwire_formats::stats::Stats;
    use actionwire_formats::verify::{Fault, Report};
    use actionwire_formats::*;

    use super::bytes;

    struct Count(Vec<u8>);

    impl Task for Count {
        type Output = Result<usize>;

        fn run<F: Format>(self) -> Result<usize> {
            let replay = F::Replay::from_bytes_with(self.0, Options::default())?;
            Ok(replay.actions().flatten().count())
        }
    }

    #[test]
    fn a_replay_is_built_saved_read_and_packed() -> Result<()> {
        use warcraft3::*;
        let mut document = Document::new(Patch::V1_14b, "Map.w3x", &["Ann", "Bo"])?;
        let order = Order::from(v1_00::Order { flags: 0x40, item: ItemId::from_code(*b"opeo") });
        document.insert(Timed::new(Time(250), Some(PlayerId(2)), order.into()))?;
        document.insert(Timed::new(Time(500), Some(PlayerId(1)), Escape::default().into()))?;
        document.retain(|action| !matches!(action, Action::Escape(_)));
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/released.w3g");
        document.save(path, Existing::Replace)?;

        let (replay, file) = (Replay::open(path)?, files::read(path, &Limits::default())?);
        assert_eq!((replay.version(), replay.warnings()), ("1.26".parse()?, &[][..]));
        assert_eq!((replay.apm()[1].actions, Stats::of(&replay).players[1].total()), (1, 1));
        assert_eq!(replay.info().players[1].name, "Bo".into());
        assert_eq!(Report::of(&replay).total(Fault::Mismatch), (0, 0));
        assert_eq!(Game::detect(&file)?.run(Count(file.clone()))?, 1);

        let mut text = Vec::new();
        replay.edit().unpack(&mut text)?;
        assert_eq!(json::pack(Reader::new(text, Limits::default())?)?, file);
        Ok(())
    }

    #[test]
    fn actions_of_each_game() -> Result<()> {
        let event = starcraft2::Event::decode(&bytes("fc2109"), "1.4.3".parse()?)?;
        assert_eq!(
            (event.delta.0, event.sender, event.action.name()),
            (63, PlayerId(1), "PlayerLeave")
        );

        let version = aoe2::Aoe2::resolve("11.76")?.version;
        let timed = aoe2::Aoe2::decode_next(&mut &bytes("01 01 07000000")[..], Time(5), version)?;
        let mut line = Vec::new();
        json::write_line::<aoe2::Aoe2>(&mut line, &timed, true, version)?;
        let read = Reader::new(line, Limits::default())?.next_line::<aoe2::Action>()?.unwrap();
        assert_eq!(read.action, aoe2::Stop::default().with_units(vec![aoe2::ObjectId(7)]).into());
        Ok(())
    }
}
