//! Board sizes: what a game allows, and reading `spec.size`.

use std::fmt;

use crate::protocol::{
    Error, Limit, Limits, SizeOffer, SizePreset, SizeRule, Span, choices, quoted,
};

/// A board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// The sizes that a game can be played at.
#[derive(Debug)]
pub struct Sizes {
    pub default: Size,
    pub width: Span,
    pub height: Span,
    pub square: bool,
    pub usual: &'static [Size],
    pub named: &'static [(&'static str, Size)],
    pub cases: &'static [SizeCase],
}

/// A rule's value that needs a larger board than the game's smallest.
#[derive(Debug)]
pub struct SizeCase {
    pub option: &'static str,
    pub value: &'static str,
    pub least_side: i64,
}

impl Sizes {
    pub const fn fixed(size: Size) -> Self {
        let (width, height) = (size.width as i64, size.height as i64);
        Self {
            default: size,
            width: Span::new(width, width),
            height: Span::new(height, height),
            square: false,
            usual: &[],
            named: &[],
            cases: &[],
        }
    }

    /// The sizes left under one case.
    pub(super) fn under(&self, case: &SizeCase) -> Self {
        let [width, height] =
            [self.width, self.height].map(|span| Span { minimum: case.least_side, ..span });
        Self { width, height, ..*self }
    }

    fn allows(&self, size: Size) -> bool {
        self.width.contains(size.width)
            && self.height.contains(size.height)
            && (!self.square || size.width == size.height)
    }

    pub(super) fn is_fixed(&self) -> bool {
        [self.width, self.height].iter().all(|span| span.minimum == span.maximum)
    }

    /// The sizes allowed, in words.
    fn description(&self) -> String {
        match (self.is_fixed(), self.square) {
            (true, _) => format!("always {}", self.default),
            (_, true) => format!("N or NxN, for a side N of {}", self.width),
            _ => format!("{} wide and {} high", self.width, self.height),
        }
    }

    pub(super) fn resolve(&self, text: Option<&str>, limits: &Limits) -> Result<Size, Error> {
        let size = text.map_or(Ok(self.default), |text| self.parse(text))?;
        if !self.allows(size) {
            let message = format!("the board is {}, not {size}", self.description());
            return Err(Error::spec("size", "bad_size", message));
        }
        if size.width.max(size.height) as u64 > limits.board_side {
            let what = format_args!("a {size} board is too large");
            return Err(limits.exceeded(Limit::BoardSide, what).at("spec.size"));
        }
        Ok(size)
    }

    fn parse(&self, text: &str) -> Result<Size, Error> {
        let named = self.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let measured = || {
            let (width, height) =
                text.split_once(['x', 'X', '×']).or(self.square.then_some((text, text)))?;
            Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
        };
        named.map(|&(_, size)| size).or_else(measured).ok_or_else(|| {
            let example = format!("WxH (such as {})", self.default);
            let forms =
                choices([&*example].into_iter().chain(self.named.iter().map(|named| named.0)));
            Error::spec("size", "bad_size", format!("{} is not a size; give {forms}", quoted(text)))
        })
    }

    pub(crate) fn presets(&self) -> Vec<SizePreset> {
        let preset = |&(name, Size { width, height }): &(&'static str, Size)| SizePreset {
            name: name.into(),
            width,
            height,
        };
        self.named.iter().map(preset).collect()
    }

    pub(crate) fn offers(&self) -> Vec<SizeOffer> {
        let cases = self.cases.iter().map(|case| self.under(case).offer(case.option, case.value));
        [self.offer("", "")].into_iter().chain(cases).filter(|_| !self.is_fixed()).collect()
    }

    fn offer(&self, option: &'static str, value: &'static str) -> SizeOffer {
        let usual = self.usual.iter().filter(|&&size| self.allows(size));
        SizeOffer {
            rule: SizeRule {
                width: self.width,
                height: self.height,
                square: self.square,
                default: self.default.to_string().into(),
                usual: usual.map(|size| size.to_string().into()).collect(),
            },
            description: self.description().into(),
            option: option.into(),
            value: value.into(),
        }
    }
}
