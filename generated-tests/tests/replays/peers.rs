//! Other people's readers, to open what we write.

use w3grs::game_data::{GameDataBlock, GameDataParser};
use w3grs::metadata::MetadataParser;
use w3grs::raw::RawParser;

/// An action's time, player and id.
type Seen = (u64, u8, u8);

/// The players' names and the actions.
pub(crate) fn w3grs_reads(file: &[u8]) -> Option<(Vec<String>, Vec<Seen>)> {
    let lobby = MetadataParser::new().parse(&RawParser::new().parse(file).ok()?.blocks).ok()?;
    let blocks = GameDataParser::new().parse(&lobby.game_data, lobby.is_post_202_replay_format);
    let mut time = 0;
    let mut actions = Vec::new();
    for block in blocks.ok()? {
        let GameDataBlock::Timeslot(slot) = block else { continue };
        time += u64::from(slot.time_increment);
        for block in slot.command_blocks {
            actions.extend(block.actions.iter().map(|action| (time, block.player_id, action.id())));
        }
    }
    // It lists the first player twice.
    let names = lobby.player_records.into_iter().skip(1).map(|player| player.player_name);
    Some((names.collect(), actions))
}

/// The content of an archive's member, if it has one of this name.
pub(crate) fn mpq_reads(file: &[u8], name: &str) -> Option<Vec<u8>> {
    let mut archive = mpq::Archive::load(file.to_vec()).unwrap();
    let member = archive.open_file(name).ok()?;
    let mut content = vec![0; member.size() as usize];
    member.read(&mut archive, &mut content).unwrap();
    Some(content)
}
