//! Reads a document line by line. Each game has lines of its own, which are called its framing.

use actionwire_schema::{Actions, Error, Result, Version, Warning, WarningKind};
use actionwire_tools::json::{self, Object};
use actionwire_tools::{Limits, Line};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::END;
use super::head::{Container, FirstLine, Head};
use crate::replay::{Format, Outline, VersionedHeader, syntax};

type Objects<'a> = &'a mut dyn Iterator<Item = Result<Object>>;

/// Any line of a document but the first.
pub(crate) enum DocumentLine<F: Format, Framing> {
    Action(Line<F::Action, F::Stamp>),
    Framing { framing: Framing, number: usize },
}

/// The lines whose actions are only bytes.
struct RawLines {
    first: usize,
    count: u64,
}

/// Reads a document's lines, and notes what is doubtful about them.
pub(crate) struct DocumentReader<'a, F: Format> {
    objects: Objects<'a>,
    pub(crate) limits: Limits,
    pub(crate) version: F::Version,
    version_warning: Option<Warning>,
    head: Head<Container<Map<String, Value>>>,
    head_line: usize,
    is_whole: bool,
    raw_lines: Option<RawLines>,
    /// For each other action, the place of its name in the table. A byte takes the least memory.
    name_places: Vec<u8>,
}

impl<'a, F: Format> DocumentReader<'a, F> {
    pub(crate) fn new(first: FirstLine, objects: Objects<'a>, limits: Limits) -> Result<Self> {
        let head_line = first.object.line;
        let head: Head<_> = first.object.parse()?;
        let resolved = F::Version::resolve(&head.patch)
            .map_err(|error| error.in_field("patch").on_line(head_line))?;
        Ok(Self {
            objects,
            limits,
            version: resolved.version,
            version_warning: resolved.warning,
            head,
            head_line,
            is_whole: false,
            raw_lines: None,
            name_places: Vec::new(),
        })
    }

    /// The game's own keys in the first line.
    pub(crate) fn container<T: DeserializeOwned>(&self) -> Result<T> {
        json::parse(&self.head.container.game_keys.clone().into())
            .map_err(|error| error.in_field("container").on_line(self.head_line))
    }

    /// The outline of the replay, unless its `header` would have it read in another era than the
    /// document's `patch`.
    pub(crate) fn outline<H: VersionedHeader<Version = F::Version>, T>(
        &self,
        header: H,
        extra: T,
    ) -> Result<Outline<H, T>> {
        let version = self.version;
        // A writer that knew fewer eras gave a newer file the newest of those, so that is no mistake.
        let knew_fewer = self.head.eras < F::Version::ALL.len();
        let fits = |era: &F::Version| version == *era || (knew_fewer && version < *era);
        if self.head.container.forced || header.eras().iter().any(fits) {
            // The result is read back, so its writer need not check the era as well.
            return Ok(Outline { is_forced: true, ..Outline::new(header, version, extra) });
        }
        let message =
            format!("a replay whose header says {} would not be read as {version}", header.claim());
        let mistake = Error::unrepresentable(message).in_field("patch").on_line(self.head_line);
        Err(mistake.with_advice(r#"change one of them, or add `"forced":true` to `container`"#))
    }

    pub(crate) fn next<Framing: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<DocumentLine<F, Framing>>> {
        while let Some(object) = self.objects.next().transpose()? {
            let Object { line: number, ref keys, .. } = object;
            if keys.contains_key("action") || keys.contains_key("fields") {
                let line = object.into_line::<F>(self.version)?;
                self.note_action(&line.action, number);
                return Ok(Some(DocumentLine::Action(line)));
            }
            if keys.len() != 1 {
                let keys: Vec<_> = keys.keys().map(|key| format!("`{key}`")).collect();
                let message = format!(
                    "expected an `action` key or a single other key, found [{}]",
                    keys.join(", ")
                );
                return Err(syntax(message).on_line(number));
            }
            if keys.get(END) != Some(&Value::Bool(true)) {
                return Ok(Some(DocumentLine::Framing { framing: object.parse()?, number }));
            }
            // Lines may be appended to a document, so this one need not be the last.
            self.note_end();
        }
        Ok(None)
    }

    /// Takes note of a line which shows that the document is not cut.
    pub(crate) fn note_end(&mut self) {
        self.is_whole = true;
    }

    fn note_action(&mut self, action: &F::Action, number: usize) {
        const { assert!(F::Action::NAMES.len() <= 1 << u8::BITS) };
        if action.undecoded().is_some() {
            self.raw_lines.get_or_insert(RawLines { first: number, count: 0 }).count += 1;
        } else {
            let place = F::Action::NAMES.iter().position(|name| *name == action.name());
            self.name_places.extend(place.and_then(|place| u8::try_from(place).ok()));
        }
    }

    /// The names of the actions so far, but for those that are only bytes.
    pub(super) fn action_names(&self) -> impl Iterator<Item = &'static str> {
        self.name_places.iter().map(|place| F::Action::NAMES[usize::from(*place)])
    }

    /// What is doubtful about the lines.
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::from_iter(self.version_warning.clone());
        if let Some(RawLines { first, count }) = self.raw_lines {
            let message = format!(
                "line {first}: bytes are written unchecked, here and in all on {count} `Unknown` or `Undecoded` lines"
            );
            warnings.push(Warning::new(WarningKind::RawBytes, message));
        }
        if !self.is_whole {
            let message = format!(
                "the document may be cut; if it is meant to stop there, add the line {{\"{END}\":true}}"
            );
            warnings.push(Warning::new(WarningKind::MayBeCut, message));
        }
        warnings
    }
}
