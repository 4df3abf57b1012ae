//! A string that holds fields is shown as those fields. Changes to them are packed again as they are applied.

use egui::Ui;
use serde_json::Value;

use super::{Field, Form};
use crate::{
    document::Node,
    shape::{Shape, Type},
    ui::editor::cx::Cx,
};

impl Form<'_, '_> {
    /// Draws the fields of a packed string. Returns false for any other value.
    pub(super) fn unpacked(
        &mut self,
        ui: &mut Ui,
        field: &Field<'_>,
        draw: impl for<'b> FnOnce(&mut Form<'_, 'b>, &mut Ui, &Field<'b>),
    ) -> bool {
        let (Type::Packed(packing, shape), Some(_)) = (&field.resolved().ty, field.node.as_text()) else {
            return false;
        };
        let fields = packing.unpacked(field.node);
        let Cx { document, format, format_ui, store, report, revision, navigation, memory, settings, queue } =
            &mut *self.cx;
        let cx = &mut Cx {
            document,
            format: *format,
            format_ui: *format_ui,
            store: *store,
            report,
            revision: *revision,
            navigation,
            memory,
            settings,
            queue,
        };
        let mut form = Form { cx, id: self.id, depth: self.depth, split: self.split, wants_focus: false };
        draw(&mut form, ui, &Field { shape, node: fields.node(&field.address), ..field.clone() });
        true
    }
}

/// The same fields in another form: packed into a string, or unpacked from one.
pub(super) fn repacked(from: &Shape, to: &Shape, node: Node<'_>) -> Option<Value> {
    match (&from.ty, &to.ty) {
        (Type::Packed(packing, _), Type::Object(_)) => node.str().map(packing.unpack),
        (Type::Object(_), Type::Packed(packing, _)) => (packing.pack)("", &node.to_value()).ok().map(Value::from),
        _ => None,
    }
}
