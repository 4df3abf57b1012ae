//! YAML that the server loads, but not as it was meant: an odd space or a faulty colon has turned a key into text.

use super::checking::{YAML_COLON, YAML_ODD_SPACE};
use crate::{
    document::{Fault, FaultKind, Node, Text, is_odd_space, yaml},
    shape::{Code, Problems, Shape, Type, add_fault},
};

/// `nodes` are the values of the text, and `file_shape` is the shape of its root.
pub fn check(text: &Text, nodes: &[Node<'_>], file_shape: &Shape, problems: &mut Problems) {
    let source = text.source();
    if source.is_ascii() && !nodes.iter().any(|node| node.str().is_some_and(|text| text.contains(':'))) {
        return;
    }
    let slips = yaml::misreadings(&source);
    let mut scalars: Vec<Node<'_>> =
        nodes.iter().copied().filter(|node| !node.is_list() && !node.is_object()).collect();
    scalars.sort_by_key(|node| node.range().end);
    let value_at = |fault: &Fault| {
        let position = scalars.partition_point(|node| node.range().end < fault.range.start);
        scalars.get(position).copied().unwrap_or(text.root())
    };
    for fault in &slips.certain {
        add_fault(code_of(fault), text, value_at(fault).address(), fault, problems);
    }
    // The lines of one text are one mistake, and are mended together.
    for faults in slips.doubtful.chunk_by(|a, b| value_at(a).is_same(value_at(b))) {
        let (node, first) = (value_at(&faults[0]), &faults[0]);
        let key = node.str().and_then(|text| text.split([':', '：']).next()).unwrap_or_default();
        let (address, key) = (node.address(), key.trim_matches(|c| c == ' ' || is_odd_space(c)));
        if file_shape.locate(text.root(), address.steps()).is_some_and(|place| takes_key(place.shape, key)) {
            let problem = add_fault(code_of(first), text, address, first, problems);
            let others = faults[1..].iter().rev().filter_map(|fault| fault.repairs.first()?.change(text));
            if let Some(fix) = problem.fixes.first_mut() {
                fix.changes.splice(..0, others);
            }
        }
    }
}

fn code_of(fault: &Fault) -> &'static Code {
    if fault.kind == FaultKind::OddSpace { &YAML_ODD_SPACE } else { &YAML_COLON }
}

/// Whether a map with this key is what belongs in a place.
fn takes_key(shape: &Shape, key: &str) -> bool {
    match &shape.ty {
        Type::Map { .. } => true,
        Type::Object(object) => object.key(key).is_some(),
        Type::Either(alternatives) => alternatives.iter().any(|(_, shape)| takes_key(shape, key)),
        _ => false,
    }
}
