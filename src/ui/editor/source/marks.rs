//! Where in a text its problems are.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use crate::{
    document::{Node, Text},
    shape::{Problem, Report},
};

/// Sorted by where they start.
#[derive(Default)]
pub struct Marks(Vec<(Range<usize>, Arc<Problem>)>);

impl Marks {
    pub fn new(text: &Text, report: &Report) -> Self {
        let mark = |problem: &Arc<Problem>| {
            let node = text.root().follow(&problem.address.pointer);
            let key = || node.key_range().filter(|_| problem.is_about_key);
            (problem.range.clone().or_else(key).unwrap_or_else(|| head_of(node)), problem.clone())
        };
        let mut marks: Vec<_> = report.under(&text.address("")).iter().map(mark).collect();
        marks.sort_by_key(|(range, _)| range.start);
        Self(marks)
    }

    pub fn starting_in(&self, bytes: RangeInclusive<usize>) -> &[(Range<usize>, Arc<Problem>)] {
        let from = &self.0[self.0.partition_point(|(range, _)| range.start < *bytes.start())..];
        &from[..from.partition_point(|(range, _)| range.start <= *bytes.end())]
    }
}

/// What stands for a value: itself, or just the start of one that may go on for pages.
pub fn head_of(node: Node<'_>) -> Range<usize> {
    let range = node.range();
    if node.exists() && node.is_empty() { range } else { range.start..range.start + 1 }
}

/// The innermost value at an offset. A key counts as its value.
pub fn value_at(root: Node<'_>, offset: usize) -> Node<'_> {
    let mut node = root;
    while node.range().start < offset {
        let mut members = node.items().chain(node.members().map(|(_, member)| member));
        let Some(member) = members.find(|member| offset <= member.range().end) else { break };
        node = member;
    }
    node
}
