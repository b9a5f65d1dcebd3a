use actionwire_formats::{Error, ErrorKind, Format, GameCodec, Limits, Task};
use actionwire_tools::cli::{Console, Failure, Infer, Outcome};
use actionwire_tools::infer::Samples;

use crate::input::Input;
use crate::search::{candidates, no_replay};

/// The toolkit's `infer`, on replays in place of hex.
pub(crate) fn infer(arguments: &Infer, limits: Limits, console: &mut Console) -> Outcome {
    let (mut samples, mut game) = (Samples::default(), None);
    if arguments.files.is_empty() {
        return Err(Failure::usage("name a replay"));
    }
    let found = candidates(&arguments.files);
    for (name, content) in found.iter().flat_map(|candidate| candidate.contents(limits)) {
        let Some(input) = Input::of(name, content, console)? else { continue };
        let replay = input.open(None, limits, console)?;
        let first = *game.get_or_insert(replay.game());
        if first != replay.game() {
            let message =
                format!("this is a replay of {}, and the first is of {first}", replay.game());
            return Err(Error::new(ErrorKind::Unsupported, message).into());
        }
        if let Err(damage) = replay.add_samples(&mut samples) {
            console.warn(format_args!("{damage}; what lies before that is used"));
        }
    }
    console.set_subject(None);
    game.ok_or_else(no_replay)?.run(Report(arguments, &samples, console))
}

struct Report<'a>(&'a Infer, &'a Samples, &'a mut Console);

impl Task for Report<'_> {
    type Output = Outcome;

    fn run<F: Format>(self) -> Outcome {
        self.0.report::<GameCodec<F>>(self.1, self.2)
    }
}
