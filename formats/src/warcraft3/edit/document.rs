use actionwire_schema::Text;

use super::rewrite::player_of;
use crate::replay::VersionedHeader;
use crate::warcraft3::container::outline::{Extra, Outline};
use crate::warcraft3::container::writer::{Writer, too_long};
use crate::warcraft3::container::{
    Chat, CommandBlock, GameRecord, Header, Notice, Player, PlayerRecord, Record, Settings, Slot,
    SlotTable, TimeSlot,
};
use crate::warcraft3::{Action, Patch, Warcraft3};
use crate::{BlockIndex, EditReplay, Error, PlayerId, Result, Rewritten, Time, Timed, Warning};

/// A whole Warcraft III replay that can be changed and saved: see [`EditReplay`].
#[derive(Clone, Debug)]
pub struct Document {
    /// The header. When saving, its length is worked out anew if the increments or pauses have changed.
    pub header: Header,
    /// The stream's records, in order.
    pub records: Vec<Record>,
    outline: Outline,
}

impl Document {
    /// A replay with a lobby and no time slots yet. The players are numbered from 1.
    pub fn new(
        patch: Patch,
        map_path: impl Into<Text>,
        players: &[impl AsRef<str>],
    ) -> Result<Self> {
        const MOST_PLAYERS: u8 = 24;
        let count =
            u8::try_from(players.len()).ok().filter(|count| (1..=MOST_PLAYERS).contains(count));
        let count = count.ok_or_else(|| {
            Error::unrepresentable(format!("a game has 1 to {MOST_PLAYERS} players"))
        })?;
        let mut people = (1..).zip(players).map(|(id, name)| Player {
            id: PlayerId(id),
            name: name.as_ref().into(),
            extra: vec![0].into(),
        });

        let player = people.next().unwrap_or_default();
        let fast = 2;
        let settings = Settings {
            flags: fast,
            map_path: map_path.into(),
            host: player.name.clone(),
            // The header says 1.26 or later, where readers expect the map's SHA-1.
            rest: vec![0; if patch >= Patch::V1_14b { 21 } else { 1 }].into(),
            ..Settings::default()
        };
        let mut game = GameRecord {
            player,
            name: "Local Game".into(),
            slot_count: count.into(),
            ..GameRecord::default()
        };
        game.set_settings(&settings)?;
        let slots = (0..count).map(|index| Slot {
            player: PlayerId(index + 1),
            download: 100,
            status: Slot::TAKEN,
            computer: 0,
            team: index,
            color: index,
            race: 0x20,
            ai_level: Some(Slot::NORMAL_AI),
            handicap: (patch >= Patch::V1_07).then_some(Slot::NO_HANDICAP),
        });
        let slots =
            SlotTable { slots: slots.collect(), start_spots: count, ..SlotTable::default() };

        let mut notices = vec![Notice::Game(game.into())];
        notices.extend(people.map(|player| Notice::Player(PlayerRecord { player, unknown: 0 })));
        notices.extend([
            Notice::Slots(slots),
            Notice::CountdownStarts(1),
            Notice::LoadingStarts(1),
            Notice::GameStarts(1),
        ]);
        let records = notices.into_iter().map(Record::Notice).collect();
        Ok(Self::of(Outline::new(Header::typical(patch), patch, Extra::default()), records))
    }

    pub(crate) fn of(outline: Outline, records: Vec<Record>) -> Self {
        Self { header: outline.header.clone(), records, outline }
    }

    /// The file as it now is.
    fn written(&self) -> Result<Rewritten> {
        let outline = Outline { header: self.header.clone(), ..self.outline.clone() };
        let mut writer = Writer::new(&outline);
        for record in &self.records {
            writer.push(record)?;
        }
        writer.finish(&outline)
    }

    /// The players, to be renamed. Reforged keeps account names in its profile records too.
    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.records.iter_mut().filter_map(|record| match record {
            Record::Notice(Notice::Game(game)) => Some(&mut game.player),
            Record::Notice(Notice::Player(record)) => Some(&mut record.player),
            _ => None,
        })
    }

    /// The chat messages, to be changed in place.
    pub fn chat_mut(&mut self) -> impl Iterator<Item = &mut Chat> {
        self.records.iter_mut().filter_map(|record| match record {
            Record::Notice(Notice::Chat(chat)) => Some(chat),
            _ => None,
        })
    }

    /// The index of a slot at `time`. If there is none, one is split or the game made longer.
    fn slot_at(&mut self, time: u64) -> usize {
        let mut now = 0;
        let mut last = None;
        for (index, record) in self.records.iter_mut().enumerate() {
            let Record::TimeSlot(slot) = record else { continue };
            let early = u16::try_from(time - now).ok().filter(|early| *early < slot.increment_ms);
            match (early, last) {
                (Some(0), Some(last)) => return last,
                (Some(early), _) => {
                    slot.increment_ms -= early;
                    self.records.insert(index, Record::TimeSlot(TimeSlot::new(early, Vec::new())));
                    return index;
                }
                (None, _) => {
                    now += u64::from(slot.increment_ms);
                    last = Some(index);
                }
            }
        }
        if let Some(last) = last
            && now == time
        {
            return last;
        }
        // New slots go before the records that close the game.
        let closes = |record: &&Record| {
            matches!(
                record,
                Record::Notice(Notice::Leave(_)) | Record::Padding(_) | Record::Undecoded(_)
            )
        };
        let end = self.records.len() - self.records.iter().rev().take_while(closes).count();
        let steps = (time - now).div_ceil(u16::MAX.into()).max(1);
        let increments = (0..steps)
            .map(|step| u16::try_from(time - now - step * u64::from(u16::MAX)).unwrap_or(u16::MAX));
        let before = self.records.len();
        self.records.splice(
            end..end,
            increments.map(|increment| Record::TimeSlot(TimeSlot::new(increment, Vec::new()))),
        );
        end + self.records.len() - before - 1
    }

    fn slots_mut(&mut self) -> impl Iterator<Item = &mut TimeSlot> {
        self.records.iter_mut().filter_map(|record| match record {
            Record::TimeSlot(slot) => Some(slot),
            _ => None,
        })
    }
}

impl EditReplay for Document {
    type Format = Warcraft3;

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.slots_mut().flat_map(|slot| &mut slot.blocks).flat_map(|block| &mut block.actions)
    }

    fn retain_timed(&mut self, mut keep: impl FnMut(Timed<&Action>) -> bool) {
        let mut time = Time(0);
        let mut indices = (0..=u32::MAX).map(BlockIndex);
        for slot in self.slots_mut() {
            time.0 += u64::from(slot.increment_ms);
            // The game writes no empty block, so none is left behind.
            slot.blocks.retain_mut(|CommandBlock { player, actions }| {
                let was_empty = actions.is_empty();
                let block = indices.next();
                actions.retain(|action| {
                    keep(Timed { block, ..Timed::new(time, Some(*player), action) })
                });
                was_empty || !actions.is_empty()
            });
        }
    }

    fn insert(&mut self, timed: Timed<Action>) -> Result<()> {
        let player = player_of(&timed)?;
        let patch = self.outline.version;
        u32::try_from(timed.time.0).map_err(|_| too_long().in_field("time"))?;
        let block = CommandBlock::new(player, vec![timed.action]);
        block
            .encode_into(&mut Vec::new(), patch)
            .map_err(|error| self.header.versioned(error, patch))?;
        let index = self.slot_at(timed.time.0);
        if let Some(Record::TimeSlot(slot)) = self.records.get_mut(index) {
            slot.blocks.push(block);
        }
        Ok(())
    }

    fn version(&self) -> Patch {
        self.outline.version
    }

    fn warnings(&self) -> Vec<Warning> {
        self.written().map(|written| written.warnings).unwrap_or_default()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.written()?.file)
    }
}
