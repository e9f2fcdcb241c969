//! Searches that games share. A game supplies the nodes: their moves, order and evaluation.

pub mod alpha_beta;
pub mod expectimax;
pub mod monte_carlo;
mod table;
