//! Holds every StarCraft II event's id, names, widths and order against `LAYOUTS.txt`.
//!
//! Both sides are brought into one notation, in which nested structs are flattened and an optional
//! value is a choice by one bit.

use std::collections::BTreeMap;

use actionwire_formats::prelude::*;
use actionwire_formats::schema::Wire;
use actionwire_formats::schema::model::{Extent, Shape};
use actionwire_formats::starcraft2::{Action, Build};

use crate::shared_text;
use crate::starcraft2::plain_name;

/// Each event's name, with its id and its body.
type Events = BTreeMap<String, (u32, String)>;

fn field(name: &str, form: &str) -> String {
    if form.starts_with(' ') { form.to_owned() } else { format!(" {}:{form}", plain_name(name)) }
}

fn from_shape(shape: &Shape) -> String {
    match shape {
        Shape::Layout { fields, .. } => {
            fields.iter().map(|member| field(member.name, &from_shape(&member.shape))).collect()
        }
        Shape::Optional { inner } => format!("<1|-|{}>", from_shape(inner)),
        Shape::List { extent: Extent::Prefixed(count), item } => {
            format!("[{}]({})", count.bits, from_shape(item))
        }
        Shape::Bytes { extent: Extent::Prefixed(count) } => format!("bytes{}", count.bits),
        Shape::Bytes { extent: Extent::Exactly(length) } => format!("bytes={length}"),
        Shape::Choice { id, arms, .. } => {
            assert!(arms.iter().map(|arm| arm.id).eq((0..).take(arms.len())));
            let arms: Vec<_> =
                arms.iter().map(|arm| arm.shape.as_ref().map_or("-".into(), from_shape)).collect();
            format!("<{}|{}>", id.bits, arms.join("|"))
        }
        Shape::Integer { width, .. } => width.to_string(),
        other => other.to_string(),
    }
}

/// Replaces each `(X @B Y)` by what holds in `build`.
fn resolve(mut text: String, build: u32) -> String {
    while let Some(end) = text.find(')') {
        let start = text[..end].rfind('(').unwrap();
        let mut arms = text[start + 1..end].split(" @");
        let first = arms.next().unwrap();
        let later = arms.map(|arm| arm.split_once(' ').unwrap());
        let chosen = later.filter(|(since, _)| since.parse::<u32>().unwrap() <= build).last();
        let chosen = chosen.map_or(first, |(_, value)| value).to_owned();
        text.replace_range(start..=end, &chosen);
    }
    text
}

/// Reads one line, as it holds in one build.
struct Parser<'a> {
    rest: &'a str,
    build: u32,
    types: &'a BTreeMap<String, String>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let (word, rest) =
            rest.split_at(rest.find([' ', ':', ']', '}', '>']).unwrap_or(rest.len()));
        assert!(!word.is_empty(), "at `{rest}`");
        self.rest = rest;
        word
    }

    /// Reads `@A..B`, if it comes next, and says whether what follows exists.
    fn exists(&mut self) -> bool {
        if !self.eat('@') {
            return true;
        }
        let (start, end) = self.word().split_once("..").unwrap();
        (start.parse().unwrap_or(0)..end.parse().unwrap_or(u32::MAX)).contains(&self.build)
    }

    /// The fields or arms up to `closing`.
    fn members(&mut self, closing: char) -> Vec<(&'a str, String)> {
        let mut members = Vec::new();
        while !self.eat(closing) {
            let exists = self.exists();
            let name = self.word();
            let form = if self.eat(':') { self.form() } else { "-".into() };
            if exists {
                members.push((name, form));
            }
        }
        members
    }

    fn width(&self, text: &str) -> String {
        text.strip_suffix('W').map_or(text.into(), |prefix| format!("{prefix}{}", self.types["W"]))
    }

    fn form(&mut self) -> String {
        if self.eat('?') {
            format!("<1|-|{}>", self.form())
        } else if self.eat('{') {
            self.members('}').iter().map(|(name, form)| field(name, form)).collect()
        } else if self.eat('<') {
            let tag = self.word();
            let arms = self.members('>');
            format!(
                "<{tag}|{}>",
                arms.into_iter().map(|(_, form)| form).collect::<Vec<_>>().join("|")
            )
        } else if self.eat('[') {
            let count = self.word();
            assert!(self.eat(']'));
            format!("[{}]({})", self.width(count), self.form())
        } else {
            let word = self.word();
            let word = self.types.get(word).cloned().unwrap_or_else(|| self.width(word));
            word.strip_prefix("bits").map_or(word.clone(), |count| format!("[{count}](bool)"))
        }
    }
}

fn from_text(text: &str, build: u32) -> Events {
    let mut types = BTreeMap::new();
    let mut events = Events::new();
    let text = text.replace("\n    ", " ");
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let line = resolve(line.into(), build);
        if let Some((name, definition)) = line.split_once(" = ") {
            let form = Parser { rest: definition, build, types: &types }.form();
            types.insert(name.to_owned(), form);
            continue;
        }
        let mut parser = Parser { rest: &line, build, types: &types };
        let id = parser.word().parse().unwrap();
        let exists = parser.exists();
        let name = parser.word();
        let body = if parser.rest.is_empty() { String::new() } else { parser.form() };
        assert_eq!(parser.rest, "", "{line}");
        if exists {
            events.insert(name.to_owned(), (id, body));
        }
    }
    events
}

#[test]
#[ignore = "needs LAYOUTS.txt"]
fn every_event_has_its_listed_layout_in_every_build() {
    let text = shared_text("starcraft2/LAYOUTS.txt");
    // Each threshold of either side, and the build just before it.
    let theirs = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() == 5);
    let thresholds = theirs
        .chain(Build::ALL.iter().map(|era| era.label()))
        .map(|digits| digits.parse::<u32>().unwrap());
    let builds: std::collections::BTreeSet<_> =
        thresholds.flat_map(|build| [build - 1, build]).collect();
    let mut names = std::collections::BTreeSet::new();
    for &build in builds.range(15405..) {
        let Shape::Choice { arms, .. } =
            Action::shape(Build::of_base_build(build).unwrap().version)
        else {
            panic!()
        };
        let mut listed = from_text(&text, build);
        for arm in arms {
            let ours = (arm.id, from_shape(&arm.shape.unwrap()));
            assert_eq!(Some(ours), listed.remove(arm.name), "{} in {build}", arm.name);
            names.insert(arm.name);
        }
        assert_eq!(listed, Events::new(), "events that {build} lacks here");
    }
    assert_eq!(names.len(), 105);
}
