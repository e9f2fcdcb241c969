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
        }
    }

    fn is_fixed(&self) -> bool {
        [self.width, self.height].iter().all(|span| span.minimum == span.maximum)
    }

    /// The sizes allowed, in words.
    fn description(&self) -> String {
        match (self.is_fixed(), self.square) {
            (true, _) => format!("always {}", self.default),
            (_, true) => format!("square, with a side of {}", self.width),
            _ => format!("{} wide and {} high", self.width, self.height),
        }
    }

    pub(super) fn resolve(&self, text: Option<&str>, limits: &Limits) -> Result<Size, Error> {
        let size = text.map_or(Ok(self.default), |text| self.parse(text))?;
        if !self.width.contains(size.width)
            || !self.height.contains(size.height)
            || (self.square && size.width != size.height)
        {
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
            let (width, height) = text.split_once(['x', 'X', '×'])?;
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

    pub(crate) fn offer(&self) -> Option<SizeOffer> {
        (!self.is_fixed()).then(|| SizeOffer {
            rule: SizeRule {
                width: self.width,
                height: self.height,
                square: self.square,
                default: self.default.to_string().into(),
                usual: self.usual.iter().map(|size| size.to_string().into()).collect(),
            },
            description: self.description().into(),
            option: "".into(),
            value: "".into(),
        })
    }
}
