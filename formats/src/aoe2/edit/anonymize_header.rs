//! Removes personal data from an inflated header.
//!
//! Each part that has a layout is written anew. The stretches between them hold the map, the objects
//! and the computers' compiled rules, which the game cannot do without; they are searched instead.

use std::ops::Range;

use actionwire_schema::Layout;
use actionwire_schema::visit::Visit;
use memchr::memmem;

use crate::aoe2::container::seats::{Seat, SlotId, terminated};
use crate::aoe2::container::snapshot::{
    Entry, LobbyEnd, Part, Record, Save, Settings, Slot, SlotKind, Slots, Snapshot,
};
use crate::replay::privacy::{Judged, Origin, Scrubber, alias, names_not_found};
use crate::replay::word;
use crate::summary::Role;
use crate::{Error, PlayerId, Result, Text};

const JUDGED: &Judged = &[
    // These are replaced.
    ("Slot.name", Origin::Game),
    ("Slot.filtered_name", Origin::Game),
    ("Slot.computer_name", Origin::Game),
    ("Entry.name", Origin::Game),
    ("RecordName.text", Origin::Game),
    // The game loads its data by these.
    ("LobbyOptions.game_type_names", Origin::Title),
    ("HdEnd.data_mod", Origin::Title),
    ("DefinitiveEnd.data_mod", Origin::Title),
    ("DefinitiveEnd.campaign", Origin::Path),
    ("File.name", Origin::Path),
    ("Slot.computer_script", Origin::Path),
    ("Settings.asset_names", Origin::Path),
    ("ScenarioTexts.file_name", Origin::Path),
    ("ScenarioTexts.media_files", Origin::Path),
    ("ScenarioTexts.script_names", Origin::Path),
    ("ScenarioTexts.players", Origin::Title),
    // A scenario's author wrote these.
    ("ScenarioTexts.tribe_names", Origin::Map),
    ("ScenarioTexts.messages", Origin::Map),
    ("ScenarioTexts.picture", Origin::Map),
    ("ScenarioTexts.script_sources", Origin::Map),
    ("Ending.triggers", Origin::Map),
    ("Ending.variables", Origin::Map),
];

/// How the paths start that a computer's objects may hold. Any drive's letter may precede the last.
const PATH_STARTS: [(&str, usize); 3] = [("learn\\", 0), ("profiles\\", 0), (":\\", 1)];
const LONGEST_PATH: usize = 300;

pub(super) fn slot_alias(slot: SlotId) -> Text {
    alias(slot.0)
}

/// The parts that were written anew, each with the place of the old one.
struct Cleaner<'a> {
    save: Save,
    judged: Vec<(&'static str, Origin)>,
    scrubber: &'a mut Scrubber,
    parts: Vec<(Range<usize>, Vec<u8>)>,
}

pub(super) fn clean(mut header: Vec<u8>, save: Save, scrubber: &mut Scrubber) -> Result<Vec<u8>> {
    let snapshot = Snapshot::read(&header, save);
    if snapshot.records.is_none() {
        return Err(names_not_found(snapshot.lacks("the players' records fit no layout")));
    }
    if !snapshot.is_whole() {
        scrubber.cannot_judge("parts of the header that fit no layout").map_err(|refusal| {
            match &snapshot.stop {
                Some(cause) => Error::new(refusal.kind(), format!("{refusal}: {cause}")),
                None => refusal,
            }
        })?;
    }
    let seats = snapshot.seats();
    seek_names(&snapshot, &seats, scrubber)?;
    // On a random map the game writes the instructions, and they name the map and the code page.
    let instructions = if snapshot.is_scenario() { Origin::Map } else { Origin::Title };
    let judged = [JUDGED, &[("ScenarioTexts.instructions", instructions)]].concat();
    let mut cleaner = Cleaner { save: snapshot.save, judged, scrubber, parts: Vec::new() };
    cleaner.all(snapshot, &seats)?;

    let mut clean = Vec::with_capacity(header.len());
    let mut position = 0;
    let end = header.len()..header.len();
    for (place, bytes) in cleaner.parts.into_iter().chain([(end, Vec::new())]) {
        let stretch = header.get_mut(position..place.start);
        let stretch = stretch
            .ok_or_else(|| names_not_found(Error::invalid("parts of the header overlap")))?;
        overwrite_paths(stretch, scrubber);
        scrubber.mask_data(stretch)?;
        clean.extend_from_slice(stretch);
        clean.extend(bytes);
        position = place.end;
    }
    Ok(clean)
}

/// A computer's name is one of the game's, which its rules may hold for other reasons.
fn seek_names(snapshot: &Snapshot, seats: &[Seat], scrubber: &mut Scrubber) -> Result<()> {
    for seat in seats.iter().filter(|seat| seat.role != Some(Role::Computer)) {
        let in_record = seat.number.and_then(|number| snapshot.record(number));
        for name in seat.name.iter().chain(in_record.map(Record::name)) {
            scrubber.seek(terminated(name).as_bytes())?;
        }
    }
    Ok(())
}

impl Cleaner<'_> {
    /// Goes through the parts in the order in which they lie.
    fn all(&mut self, snapshot: Snapshot, seats: &[Seat]) -> Result<()> {
        self.part(snapshot.lobby_start, |start, scrubber| {
            scrubber.clear("dates", &mut start.timestamp);
        })?;
        self.part(snapshot.options, |_, _| {})?;
        self.part(snapshot.slots, slots)?;
        self.part(snapshot.lobby_end, lobby_end)?;
        for (number, record) in (1..).zip(snapshot.records.into_iter().flatten().skip(1)) {
            let first_seat = seats.iter().find(|seat| seat.number == Some(PlayerId(number)));
            let slot = first_seat.and_then(|seat| seat.slot).unwrap_or(SlotId(number));
            self.part(Some(record.name), |name, scrubber| {
                rename(&mut name.text, &slot_alias(slot), scrubber);
            })?;
        }
        self.part(snapshot.texts, |_, _| {})?;
        self.part(snapshot.settings, settings)?;
        self.part(snapshot.ending, |ending, scrubber| {
            for line in &mut ending.chat {
                scrubber.clear("chat messages", line);
            }
        })
    }

    /// `change` sees to the names and numbers. The rest is judged by its type.
    fn part<T: Layout<Version = Save> + Visit>(
        &mut self,
        part: Option<Part<T>>,
        change: impl FnOnce(&mut T, &mut Scrubber),
    ) -> Result<()> {
        let Some(Part { place, mut value }) = part else { return Ok(()) };
        change(&mut value, self.scrubber);
        self.scrubber.scrub(&mut value, &self.judged)?;
        self.parts.push((place, value.encode(self.save)?));
        Ok(())
    }
}

/// Replaces a name, and keeps the zero that may end it.
fn rename(name: &mut Text, new: &Text, scrubber: &mut Scrubber) {
    let new = if terminated(name).is_empty() { &[] } else { new.as_bytes() };
    let end: &[u8] = if name.as_bytes().contains(&0) { &[0] } else { &[] };
    scrubber.rename(name, [new, end].concat().into());
}

/// The name for a slot. An empty one may hold a stale name, and gets none.
fn alias_in(slot: SlotId, kind: SlotKind) -> Text {
    match kind {
        SlotKind::PERSON | SlotKind::COMPUTER | SlotKind::SPECTATOR => slot_alias(slot),
        _ => Text::default(),
    }
}

fn slots(slots: &mut Slots, scrubber: &mut Scrubber) {
    for (id, slot) in SlotId::all().zip(&mut slots.all) {
        let Slot { name, filtered_name, computer_name, kind, account, ratings, .. } = slot;
        for name in std::iter::once(name).chain(filtered_name).chain(computer_name) {
            rename(&mut name.text, &alias_in(id, *kind), scrubber);
        }
        scrubber.clear("accounts", account);
        scrubber.clear("ratings", ratings);
    }
}

/// An id or a time finds the match on public sites.
fn lobby_end(end: &mut LobbyEnd, scrubber: &mut Scrubber) {
    if let Some(end) = &mut end.hd {
        scrubber.clear("match ids", &mut end.match_id);
        scrubber.clear("game names", &mut end.title);
    }
    if let Some(end) = &mut end.definitive {
        scrubber.clear("match ids", &mut end.match_id);
        scrubber.clear("match ids", &mut end.second_match_id);
        scrubber.clear("game names", &mut end.title);
        scrubber.clear("dates", &mut end.timestamp);
    }
}

fn settings(settings: &mut Settings, scrubber: &mut Scrubber) {
    let [nobody, entries @ ..] = &mut settings.entries;
    rename(&mut nobody.name, &Text::default(), scrubber);
    for (slot, Entry { name, kind, .. }) in SlotId::all().zip(entries) {
        rename(name, &alias_in(slot, *kind), scrubber);
    }
}

/// Overwrites the paths that hold a profile's or a user's name. Each has its length before it.
fn overwrite_paths(stretch: &mut [u8], scrubber: &mut Scrubber) {
    for (start_text, lead) in PATH_STARTS {
        let mut position = 0;
        while let Some(found) = memmem::find(&stretch[position..], start_text.as_bytes()) {
            let start = (position + found).saturating_sub(lead);
            position += found + start_text.len();
            let Some(path) = path_at(stretch, start) else { continue };
            if path.end > position {
                stretch[path].fill(b'x');
                scrubber.note("folders in paths");
            }
        }
    }
}

/// The text that begins at `start`, if the number before it is its length.
fn path_at(stretch: &[u8], start: usize) -> Option<Range<usize>> {
    let length = word(stretch, start.checked_sub(size_of::<u32>())?)? as usize;
    if length >= LONGEST_PATH {
        return None;
    }
    let stored = stretch.get(start..)?.get(..length)?;
    let text = stored.strip_suffix(&[0]).unwrap_or(stored);
    (!text.iter().any(u8::is_ascii_control)).then_some(start..start + text.len())
}
