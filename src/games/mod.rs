//! Other games' loot files, each behind the same trait as a ruleset.
