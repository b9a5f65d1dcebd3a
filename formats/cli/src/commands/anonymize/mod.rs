mod numbering;

use std::io::Write;
use std::path::Path;

use actionwire_formats::files::{self, Content, Existing};
use actionwire_formats::{Anonymized, AnyReplay, Error, Limits, Risk, Text, Warning, WarningKind};
use actionwire_tools::cli::{Console, Failure, Outcome};

use self::numbering::Numbering;
use super::edits::{Files, with_rescue};
use crate::human::shown;
use crate::input::{First, Input, Opening};
use crate::output::{Output, is_standard_output};
use crate::search::{Candidate, Named, candidates, no_replay};

/// Write the same game with only the text and bytes that are known to be harmless
#[derive(clap::Args)]
#[command(
    mut_arg("file", |file| file.help("The replay, a folder or an archive of them, or - for standard input")),
    mut_arg("output", |output| output.help("The replay to write or, for several, the folder")),
    after_help = "\
Examples:
  actionwire anonymize game.w3g -o public.w3g
  actionwire anonymize replays/ -o public/

The names of files often hold those of players, so a folder's replays are numbered instead.
A second run adds those that are missing."
)]
pub(crate) struct Anonymize {
    #[command(flatten)]
    files: Files,
    /// Keep a map's own data and what cannot be judged, though either may identify a player
    #[arg(long)]
    accept_risk: bool,
}

impl Anonymize {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let Files { file: source, output: target, force, .. } = &self.files;
        if source.is_dir() {
            return self.many(console);
        }
        // An archive of several replays goes to a folder, so a refusal has to wait until that is known.
        let output = Output::open(Some(target), source, *force).and_then(Output::for_binary);
        let first = First::read(source, console)?;
        if first.has_more && source.is_file() {
            return self.many(console);
        }
        let mut output = output?;
        let input = first.only(console)?;
        let name = input.name.clone();
        let (_, clean) = self.clean(input, console)?;
        output.write(console, |output| Ok(output.write_all(&clean.replay.file)?))?;
        output.commit(console)?;
        let line = account(&name, target, &clean);
        if is_standard_output(target) {
            Ok(writeln!(std::io::stderr(), "{line}")?)
        } else {
            Ok(writeln!(console, "{line}")?)
        }
    }

    fn risk(&self) -> Risk {
        if self.accept_risk { Risk::Accept } else { Risk::Refuse }
    }

    fn clean(&self, input: Input, console: &mut Console) -> Outcome<(AnyReplay, Anonymized)> {
        let replay = input.open(self.files.patch.as_deref(), console)?;
        let clean = replay.anonymize_with(self.risk()).map_err(|error| {
            if self.accept_risk || replay.anonymize_with(Risk::Accept).is_err() {
                return with_rescue(error, &replay);
            }
            error.with_advice("`--accept-risk` keeps them").into()
        })?;
        console.warn_of_all(clean.replay.warnings.clone());
        Ok((replay, clean))
    }

    fn many(&self, console: &mut Console) -> Outcome {
        let Files { file: source, output: folder, force, .. } = &self.files;
        check_folder(folder, source)?;
        let limits = console.limits();
        let found = candidates(std::slice::from_ref(source));
        let mut numbering = Numbering::of(folder, limits)?;
        if numbering.has_files() {
            for (place, (_, content)) in replays(&found, limits).enumerate() {
                if let Some(clean) = self.clean_quietly(content, limits) {
                    numbering.recognise(place, &clean.replay.file);
                }
            }
            numbering.check_strangers(*force)?;
        }

        let mut has_found = false;
        for (place, (name, content)) in replays(&found, limits).enumerate() {
            has_found |= !matches!(content, Content::PassedOver(_));
            if let Some(target) = numbering.known(place) {
                writeln!(console, "{name} → {}: written earlier", shown(target))?;
                continue;
            }
            // One file's failure is not the next one's.
            console.run_apart(|console| match Input::of(name, content, console)? {
                Some(input) => self.add(input, place, &mut numbering, console),
                None => Ok(()),
            })?;
        }
        console.set_subject(None);
        for stranger in numbering.strangers() {
            let message = format!("{} is none of these replays, and stays", shown(stranger));
            console.warn(Warning::new(WarningKind::Unexpected, message));
        }
        if has_found { Ok(()) } else { Err(no_replay().in_file(source).into()) }
    }

    /// What fails here fails again when its turn comes, and is reported then.
    fn clean_quietly(&self, content: Content, limits: Limits) -> Option<Anonymized> {
        let Content::Replay(file) = content else { return None };
        let opening = Opening::new(file, self.files.patch.as_deref()).ok()?;
        opening.open(limits).ok()?.anonymize_with(self.risk()).ok()
    }

    fn add(
        &self,
        input: Input,
        place: usize,
        numbering: &mut Numbering,
        console: &mut Console,
    ) -> Outcome {
        let name = input.name.clone();
        let folder = &self.files.output;
        let (replay, clean) = self.clean(input, console)?;
        if console.has_failed() {
            return Err(Error::invalid("nothing is written after a failure").into());
        }
        // Whatever else follows the last dot of a name may be a player's name.
        let game = replay.game();
        let extension = game.extension_of(name.as_bytes()).unwrap_or(game.usual_extension());
        std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let (target, replaced) = numbering.take(place, extension);
        let existing = if replaced.is_some() { Existing::Replace } else { Existing::Keep };
        files::write(&target, &clean.replay.file, existing)?;
        if let Some(replaced) = replaced.filter(|replaced| *replaced != target) {
            std::fs::remove_file(&replaced)
                .map_err(|error| Error::from(error).in_file(replaced))?;
        }
        Ok(writeln!(console, "{}", account(&name, &target, &clean))?)
    }
}

/// All that is a replay or should be one.
fn replays(found: &[Candidate], limits: Limits) -> impl Iterator<Item = Named> {
    let contents = found.iter().flat_map(move |candidate| candidate.contents(limits));
    contents.filter(|(_, content)| !matches!(content, Content::Other))
}

fn check_folder(folder: &Path, source: &Path) -> Outcome {
    if is_standard_output(folder) {
        return Err(Failure::usage(
            "several replays cannot go to standard output; give `-o` a folder",
        ));
    }
    if folder.exists() && !folder.is_dir() {
        return Err(Failure::usage(format!(
            "{} is no folder, and there are several replays",
            shown(folder)
        )));
    }
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    if nearest.is_some_and(|nearest| {
        source.canonicalize().is_ok_and(|source| nearest.starts_with(source))
    }) {
        return Err(Failure::usage("the output lies in the input; name a folder outside it"));
    }
    Ok(())
}

fn account(name: &Text, target: &Path, clean: &Anonymized) -> String {
    let removed: Vec<_> =
        clean.removed.iter().map(|(what, count)| format!("{what} ({count})")).collect();
    let removed = if removed.is_empty() { "nothing".into() } else { removed.join(", ") };
    format!("{name} → {}: removed {removed}", shown(target))
}
