use core::cmp::Ordering;
use core::fmt;

const MOST_PARTS: usize = 4;

/// A release's number, such as `12`, `2.0.2` or `1.14b`: up to four whole numbers and a letter.
///
/// Parts compare as numbers, so 1.6 and 1.06 are equal and come before 1.10.
#[derive(Clone, Copy, Debug)]
pub struct VersionNumber {
    parts: [u32; MOST_PARTS],
    /// How many of the parts were written. The others are 0.
    count: usize,
    /// In lower case; 0 if there is none.
    letter: u8,
    /// The digits to which the second part was filled up, on an axis of decimal fractions.
    decimals: u32,
}

impl VersionNumber {
    /// With `decimals`, the second part is a fraction of that many digits: 1.5 is 1.50.
    ///
    /// The macros call this at compile time, so it has to do without iterators and `?`.
    pub(crate) const fn parse(text: &str, decimals: u32) -> Option<Self> {
        let mut rest = text.as_bytes().trim_ascii();
        if let [b'v' | b'V', after @ ..] = rest {
            rest = after;
        }
        let mut number = Self { parts: [0; MOST_PARTS], count: 1, letter: 0, decimals };
        let mut digit_counts = [0; MOST_PARTS];
        while let [character, after @ ..] = rest {
            let current = number.count - 1;
            match *character {
                b'0'..=b'9' => {
                    let Some(part) = append_digit(number.parts[current], *character) else {
                        return None;
                    };
                    number.parts[current] = part;
                    digit_counts[current] += 1;
                }
                b'.' if digit_counts[current] > 0 && number.count < MOST_PARTS => number.count += 1,
                b'a'..=b'z' | b'A'..=b'Z' if after.is_empty() => {
                    number.letter = character.to_ascii_lowercase();
                }
                _ => return None,
            }
            rest = after;
        }
        if digit_counts[number.count - 1] == 0 {
            return None;
        }
        if decimals > 0 {
            let fraction_digits = digit_counts[1];
            if number.count > 2 || fraction_digits > decimals {
                return None;
            }
            number.parts[1] *= 10_u32.pow(decimals - fraction_digits);
            number.count = 2;
        }
        Some(number)
    }

    /// [`Ord::cmp`] for use at compile time. The first part that differs decides, and then the letter.
    pub(crate) const fn compare(&self, other: &Self) -> Ordering {
        let mut index = 0;
        while index < MOST_PARTS && self.parts[index] == other.parts[index] {
            index += 1;
        }
        let (left, right) = if index < MOST_PARTS {
            (self.parts[index], other.parts[index])
        } else {
            (self.letter as u32, other.letter as u32)
        };
        if left < right {
            Ordering::Less
        } else if left == right {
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
        let first = self.parts[0];
        if self == Self::from(first) { Some(first) } else { None }
    }
}

/// `number` with an ASCII digit written after it, unless that overflows.
const fn append_digit(number: u32, digit: u8) -> Option<u32> {
    match number.checked_mul(10) {
        Some(tens) => tens.checked_add((digit - b'0') as u32),
        None => None,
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
        for part in &self.parts()[1..] {
            write!(f, ".{part:0width$}")?;
        }
        if self.letter != 0 {
            write!(f, "{}", char::from(self.letter))?;
        }
        Ok(())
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
