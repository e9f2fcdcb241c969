//! The sizes and rules on offer.

use super::field::MAX_DRIFT;
use super::wall::{MAX_COLUMNS, MAX_ROWS};
use crate::protocol::Span;
use crate::setup::{RuleDef, RuleValues, Size, Sizes};

const STANDARD: Size = Size::new(20, 20);

pub(super) const SIZES: Sizes = Sizes {
    default: STANDARD,
    width: Span::new(6, 2 * MAX_COLUMNS as i64),
    height: Span::new(8, 64),
    square: false,
    usual: &[Size::new(12, 14), STANDARD, Size::new(32, 28), Size::new(48, 40), Size::new(64, 64)],
    named: &[],
    cases: &[],
};

pub(super) const PADDLE_WIDTHS: Span = Span::new(2, 8);

const fn rule(
    name: &'static str,
    label: &'static str,
    values: RuleValues,
    help: &'static str,
) -> RuleDef {
    RuleDef { name, label, help, values, requires: &[] }
}

pub(super) const RULES: &[RuleDef] = &[
    rule(
        "ball_speed",
        "Ball speed",
        RuleValues::int(1, 16, 3),
        "The ball's steps in a tick. Each takes it an eighth of a cell up or down.",
    ),
    rule(
        "paddle_speed",
        "Paddle speed",
        RuleValues::int(4, 128, 32),
        "How far the paddle moves in a tick, in 64ths of a cell.",
    ),
    rule(
        "epsilon",
        "Spin",
        RuleValues::int(0, MAX_DRIFT as i64, 4),
        "The most spin that the world adds at a bounce off the paddle. A spin of 32 turns a \
         vertical ball into a diagonal one.",
    ),
    rule(
        "lives",
        "Lives",
        RuleValues::int(1, 99, 3),
        "The game ends when this many balls are lost.",
    ),
    rule(
        "paddle_width",
        "Paddle width",
        RuleValues::DerivedInt(PADDLE_WIDTHS),
        "In cells. By default about a fifth of the field's width.",
    ),
    rule(
        "brick_rows",
        "Rows of bricks",
        RuleValues::DerivedInt(Span::new(1, MAX_ROWS as i64)),
        "By default about a quarter of the field's height.",
    ),
    rule(
        "stall_returns",
        "Stall limit",
        RuleValues::int_or_off(2, 100, 10),
        "When the paddle has returned the ball this many times since a brick last fell, one \
         crumbles, so that every game ends.",
    ),
];
