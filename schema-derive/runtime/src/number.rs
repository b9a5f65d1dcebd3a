use std::cmp::Ordering;
use std::fmt;

const MOST_PARTS: usize = 4;

/// A release's number, such as `12`, `2.0.2` or `1.14b`: up to four whole numbers and a letter.
///
/// Parts compare as numbers, so 1.6 and 1.06 are equal and come before 1.10.
#[derive(Clone, Copy, Debug)]
pub struct VersionNumber {
    parts: [u32; MOST_PARTS],
    count: usize,
    /// In lower case; 0 if there is none.
    letter: u8,
    /// The digits to which the second part was filled up, on an axis of decimal fractions.
    decimals: u32,
}

impl VersionNumber {
    /// With `decimals`, the second part is a fraction of that many digits: 1.5 is 1.50.
    pub(crate) const fn parse(text: &str, decimals: u32) -> Option<Self> {
        let mut number = Self { parts: [0; MOST_PARTS], count: 1, letter: 0, decimals };
        let (mut rest, mut digits, mut fraction) = (text.as_bytes().trim_ascii(), 0, 0);
        if let [b'v' | b'V', after @ ..] = rest {
            rest = after;
        }
        while let [first, after @ ..] = rest {
            match *first {
                b'0'..=b'9' => {
                    let Some(tens) = number.parts[number.count - 1].checked_mul(10) else {
                        return None;
                    };
                    let Some(part) = tens.checked_add((*first - b'0') as u32) else { return None };
                    (number.parts[number.count - 1], digits) = (part, digits + 1);
                    fraction = if number.count == 2 { digits } else { fraction };
                }
                b'.' if digits > 0 && number.count < MOST_PARTS => {
                    (number.count, digits) = (number.count + 1, 0);
                }
                b'a'..=b'z' | b'A'..=b'Z' if after.is_empty() => {
                    number.letter = first.to_ascii_lowercase();
                }
                _ => return None,
            }
            rest = after;
        }
        if digits == 0 || (decimals > 0 && (number.count > 2 || fraction > decimals)) {
            return None;
        }
        if decimals > 0 {
            (number.parts[1], number.count) =
                (number.parts[1] * 10_u32.pow(decimals - fraction), 2);
        }
        Some(number)
    }

    pub(crate) const fn compare(&self, other: &Self) -> Ordering {
        let mut index = 0;
        while index < MOST_PARTS && self.parts[index] == other.parts[index] {
            index += 1;
        }
        let (own, other) = if index < MOST_PARTS {
            (self.parts[index], other.parts[index])
        } else {
            (self.letter as u32, other.letter as u32)
        };
        if own < other {
            Ordering::Less
        } else if own == other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }

    /// The whole numbers between the dots.
    pub fn parts(&self) -> &[u32] {
        &self.parts[..self.count]
    }

    /// The number, if it is a single whole one.
    pub(crate) fn whole(self) -> Option<u32> {
        (self == Self::from(self.parts[0])).then_some(self.parts[0])
    }
}

impl From<u32> for VersionNumber {
    fn from(whole: u32) -> Self {
        Self { parts: [whole, 0, 0, 0], count: 1, letter: 0, decimals: 0 }
    }
}

impl fmt::Display for VersionNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.decimals as usize;
        write!(f, "{}", self.parts[0])?;
        self.parts()[1..].iter().try_for_each(|part| write!(f, ".{part:0width$}"))?;
        if self.letter == 0 { Ok(()) } else { write!(f, "{}", char::from(self.letter)) }
    }
}

impl Ord for VersionNumber {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(other)
    }
}

impl PartialOrd for VersionNumber {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for VersionNumber {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for VersionNumber {}
