//! Dice and exact distributions.
