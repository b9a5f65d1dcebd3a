//! The generated tests of StarCraft II.

mod game;

game::game!(
    starcraft2,
    "StarCraft II game events",
    public(),
    private(
        ArchiveStart,
        StatedHeader,
        SoundArchive,
        HashTable,
        HashRow,
        BlockTable,
        Block,
        BetTable,
        SectorTable,
        SectorSums,
        Method
    )
);

// Its page would list every event a second time, and its tests would check each again.
actionwire_schema::generated_tests!(
    layouts(actionwire_formats::starcraft2::Event),
    except(actionwire_formats::starcraft2::Action)
);

actionwire_schema::generated_tests!(layouts(
    actionwire_formats::starcraft2::__private::Content,
    actionwire_formats::starcraft2::__private::HeaderFields,
    actionwire_formats::starcraft2::__private::ResumableRecord,
    actionwire_formats::starcraft2::__private::SmartcamRecord,
    actionwire_formats::starcraft2::__private::SyncRecord,
    actionwire_formats::starcraft2::__private::UserData
));

mod members {
    use actionwire_formats::starcraft2::members::{
        Code, Details, Lobby, Message, MessageEvent, Tracked, TrackerEvent,
    };
    use actionwire_schema::model::Schema;

    actionwire_schema::generated_tests!(
        layouts(Details, Lobby, MessageEvent, TrackerEvent, Code),
        except(Message, Tracked)
    );

    mod message {
        actionwire_schema::generated_tests!(actionwire_formats::starcraft2::members::Message);
    }

    mod tracker {
        actionwire_schema::generated_tests!(actionwire_formats::starcraft2::members::Tracked);
    }

    #[test]
    fn reference_and_lock() {
        let schema = Schema::of::<Message>().with::<Tracked>().with::<Details>().with::<Lobby>();
        let page = "../docs/formats/starcraft2-members.md";
        actionwire_schema::testkit::assert_page(&schema, "StarCraft II's other members", page);
        let lock = "../formats/locks/starcraft2-members.lock";
        actionwire_formats::tools::lock::assert_locked(&schema, lock);
    }
}
