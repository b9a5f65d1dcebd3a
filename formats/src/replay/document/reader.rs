use actionwire_schema::{Actions, Error, ErrorKind, Result, Version};
use actionwire_tools::json::{self, Object};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::END;
use super::head::{Container, FirstLine, Head};
use crate::replay::{Dated, Format, Limits, Line, Outline, Reader, syntax};

pub(crate) type Objects<'a> = &'a mut dyn Iterator<Item = Result<Object>>;

/// Any line of a document but the first.
pub(crate) enum Entry<A, Frame> {
    Action(Line<A>),
    /// Framing, and the line that it is on.
    Frame(Frame, usize),
}

/// Reads a document's lines, and notes what is doubtful about them.
pub(crate) struct DocumentReader<'a, F: Format> {
    objects: Objects<'a>,
    pub(crate) limits: Limits,
    pub(crate) version: F::Version,
    head: Head<Container<Map<String, Value>>>,
    first_line: usize,
    has_end: bool,
    /// The first line that is only bytes, and how many are.
    raw_lines: Option<(usize, u64)>,
    /// Each other action's place in the list of names.
    pub(super) names: Vec<u8>,
    warnings: Vec<Error>,
}

impl<'a, F: Format> DocumentReader<'a, F> {
    /// Starts on a text that is in memory.
    pub(crate) fn of(text: &'a mut Reader) -> Result<Self> {
        Self::new(FirstLine::read(&mut text.objects)?, &mut text.objects, text.limits)
    }

    pub(crate) fn new(first: FirstLine, objects: Objects<'a>, limits: Limits) -> Result<Self> {
        let (FirstLine { game, object }, first_line) = (&first, first.object.line);
        if *game != F::GAME {
            let message = format!("this is a document of {game}, not of {}", F::GAME);
            return Err(Error::new(ErrorKind::Unsupported, message).on_line(object.line));
        }
        let head: Head<_> = first.object.parse()?;
        let in_patch = |error: Error| error.in_field("patch").on_line(first_line);
        let resolved = F::resolve(&head.patch).map_err(in_patch)?;
        Ok(Self {
            objects,
            limits,
            version: resolved.version,
            head,
            first_line,
            has_end: false,
            raw_lines: None,
            names: Vec::new(),
            warnings: resolved.warning.map(in_patch).into_iter().collect(),
        })
    }

    pub(crate) fn is_format_1(&self) -> bool {
        self.head.format == 1
    }

    /// The game's own keys in the first line.
    pub(crate) fn container<T: DeserializeOwned>(&self) -> Result<T> {
        json::parse(&self.head.container.own.clone().into())
            .map_err(|error| error.in_field("container").on_line(self.first_line))
    }

    /// Refuses a `patch` that is none of the eras in which `header` has the replay read, unless it
    /// is forced or the document's writer did not know those yet.
    pub(crate) fn outline<H: Dated<Version = F::Version>, T>(
        &self,
        header: H,
        own: T,
    ) -> Result<Outline<H, T>> {
        let (version, eras) = (self.version, header.eras());
        let knew_fewer = self.head.eras.unwrap_or(H::ERAS_IN_FORMAT_1) < F::Version::ALL.len();
        let fits = |era: &F::Version| version == *era || (knew_fewer && version < *era);
        if self.head.container.forced || eras.iter().any(fits) {
            // Whoever packs it reads the result back.
            return Ok(Outline { is_forced: true, ..Outline::new(header, version, own) });
        }
        let message = format!(
            "a replay whose header says {} would not be read as {version}; change one of them, or add `\"forced\":true` to `container`",
            header.claim()
        );
        Err(Error::unrepresentable(message).in_field("patch").on_line(self.first_line))
    }

    pub(crate) fn next<Frame: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<Entry<F::Action, Frame>>> {
        while let Some(object) = self.objects.next().transpose()? {
            let (number, keys) = (object.line, &object.keys);
            if keys.contains_key("action") || keys.contains_key("fields") {
                let line = Line::<F::Action>::parse(object)?;
                self.note(&line);
                return Ok(Some(Entry::Action(line)));
            }
            if keys.len() != 1 {
                let keys: Vec<_> = keys.keys().map(|key| format!("`{key}`")).collect();
                let message = format!(
                    "expected an `action` key or a single other key, found [{}]",
                    keys.join(", ")
                );
                return Err(syntax(message).on_line(number));
            }
            if keys.get(END).is_none_or(|end| *end != true) {
                return object.parse().map(|frame| Some(Entry::Frame(frame, number)));
            }
            // Lines may be appended to a document, so this one need not be the last.
            self.has_end = true;
        }
        Ok(None)
    }

    fn note(&mut self, Line { number, action, .. }: &Line<F::Action>) {
        const { assert!(F::Action::NAMES.len() <= 1 << u8::BITS) };
        if action.undecoded().is_some() {
            self.raw_lines.get_or_insert((*number, 0)).1 += 1;
        } else {
            let place = F::Action::NAMES.iter().position(|name| *name == action.name());
            self.names.extend(place.and_then(|place| u8::try_from(place).ok()));
        }
    }

    /// What is doubtful about the lines. `is_whole` is what else shows that none is missing.
    pub(crate) fn warnings(&self, is_whole: bool) -> Vec<Error> {
        let raw = self.raw_lines.map(|(first, count)| {
            let message = format!("bytes are written unchecked, here and in all on {count} `Unknown` or `Undecoded` lines");
            Error::new(ErrorKind::UnknownId, message).on_line(first)
        });
        let cut = (!is_whole && !self.has_end).then(|| {
            let message = format!(
                "the document may be cut; if it is meant to stop there, add the line {{\"{END}\":true}}"
            );
            Error::new(ErrorKind::Truncated, message)
        });
        self.warnings.iter().cloned().chain(raw).chain(cut).collect()
    }
}
