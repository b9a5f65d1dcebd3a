use actionwire_formats::{Error, ErrorKind, Format, GameCodec, Limits, Task};
use actionwire_tools::cli::{Console, Failure, Infer, Outcome};
use actionwire_tools::infer::Samples;

use crate::input;

/// The toolkit's `infer`, on replays in place of hex.
pub(crate) fn infer(arguments: &Infer, limits: Limits, console: &mut Console) -> Outcome {
    let (mut samples, mut game) = (Samples::default(), None);
    for path in &arguments.files {
        let replay = input::open(path, None, limits, console)?;
        let (first, own) = (*game.get_or_insert(replay.game()), replay.game());
        if first != own {
            let message = format!("this is a replay of {own}, and the first is of {first}");
            return Err(Error::new(ErrorKind::Unsupported, message).into());
        }
        if let Err(damage) = replay.add_samples(&mut samples) {
            console.warn(format_args!("{damage}; what lies before that is used"));
        }
    }
    game.ok_or_else(|| Failure::usage("name a replay"))?.run(Report(arguments, &samples, console))
}

struct Report<'a>(&'a Infer, &'a Samples, &'a mut Console);

impl Task for Report<'_> {
    type Output = Outcome;

    fn run<F: Format>(self) -> Outcome {
        self.0.report::<GameCodec<F>>(self.1, self.2)
    }
}
