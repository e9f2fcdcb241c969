//! A seeded mutation fuzzer for text.

use grounded_decision_engine::rng::Rng;

/// Numbers at the edges of the types that a parser might read them into.
const NUMBERS: &str = "0 1 2 7 00 -1 +1 0.5 1e9 9e999 nan 127 128 255 256 65535 65536 2147483648 \
    4294967295 4294967296 9007199254740991 9223372036854775807 18446744073709551615 \
    18446744073709551616";
/// Marks that mean something in some syntax, and characters of each length in UTF-8, of which some
/// change length with their case.
const MARKS: &str = "()[]{}\"'\\/,;:=.-*#@&!?%$|x \t\r\n\0é×İß\u{a0}\u{feff}…💥";

/// A generator for each round of a test. `GROUNDED_FUZZ_ROUNDS` replaces the `usual` count.
pub fn rounds(usual: usize) -> impl Iterator<Item = Rng> {
    let count = std::env::var("GROUNDED_FUZZ_ROUNDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|round| Rng::keyed(9, round))
}

/// Runs of letters, runs of digits, and each other character.
fn tokens(text: &str) -> Vec<&str> {
    let kinds = [u8::is_ascii_alphabetic, u8::is_ascii_digit];
    let belong = |a: &u8, b: &u8| b & 0xc0 == 0x80 || kinds.iter().any(|is| is(a) && is(b));
    text.as_bytes().chunk_by(belong).map(|token| str::from_utf8(token).unwrap()).collect()
}

/// Up to `most` neighbouring tokens, from `start`.
fn run(start: usize, most: usize, tokens: &[&str], rng: &mut Rng) -> std::ops::Range<usize> {
    start..tokens.len().min(start + 1 + rng.below(most))
}

/// One of the samples after a few edits, which may borrow from another.
pub fn mangled(samples: &[impl AsRef<str>], rng: &mut Rng) -> String {
    let [mut text, donor] = [(); 2].map(|()| tokens(rng.pick(samples).as_ref()));
    let (numbers, marks) = (Vec::from_iter(NUMBERS.split(' ')), tokens(MARKS));
    let is_number = |token: &str| token.starts_with(char::is_numeric);
    for _ in 0..*rng.pick(&[1, 1, 1, 2, 2, 5]) {
        let at = rng.below(text.len() + 1);
        let number = (at..text.len()).find(|&at| is_number(text[at])).unwrap_or(at);
        let lent = &donor[run(rng.below(donor.len() + 1), 12, &donor, rng)];
        let (span, new) = match rng.below(8) {
            0 | 1 => (run(number, 1, &text, rng), vec![*rng.pick(&numbers)]),
            2 => (run(at, 1, &text, rng), vec![*rng.pick(&marks)]),
            3 => (at..at, vec![*rng.pick(&marks)]),
            4 => (run(at, 1, &text, rng), lent.iter().copied().take(1).collect()),
            5 => (at..at, lent.repeat(*rng.pick(&[1, 1, 2, 300]))),
            6 => (run(at, *rng.pick(&[1, 12, 1000]), &text, rng), Vec::new()),
            _ => {
                let swapped = rng.below(text.len() + 1);
                if at.max(swapped) < text.len() {
                    text.swap(at, swapped);
                }
                continue;
            }
        };
        text.splice(span, new);
    }
    text.concat()
}
