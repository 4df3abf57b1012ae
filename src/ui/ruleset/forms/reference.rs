//! A value reference: read as words, picked from what is legal in its place, with its value on a blank sheet.

use egui::{RichText, Ui};
use serde_json::{Value, json};

use crate::{
    document::{Change, Node, Syntax, Text},
    ruleset::{
        check::rules::{AllowedRefs, Source},
        preview::sheet::{self, Sheet},
        schema::{id_kinds, paths},
    },
    shape::Type,
    text::words::numeral,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, Keys, NewThing, PART, declared_at, fresh},
        },
        kit::widgets::{Choice, Icon, Picked, dropdown, icon_button, pick_from},
    },
};

/// The keys whose value is more than a name.
const NESTED: [&str; 2] = ["itemStat", "listSum"];

pub fn field<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let nested = NESTED.into_iter().filter_map(|key| field.get(key)).find(|nested| nested.node.is_object());
    let report = form.cx.report;
    let problems = if nested.is_some() { report.at(&field.address) } else { report.under(&field.address) };
    let details_id = form.id_of(field).with("details");
    let must_show = nested.as_ref().is_some_and(|nested| !report.under(&nested.address).is_empty());
    let mut shows_details = must_show || ui.data(|data| data.get_temp(details_id)).unwrap_or(false);
    form.row_with(ui, field, problems, |form, ui| {
        picker(form, ui, field);
        for (source, key) in [("const", "const"), ("liveTrack", "read")] {
            if let Some(part) = field.get(key).filter(|_| field.node.has(source)) {
                let key = part.key.filter(|_| source != "const");
                form.control(ui, &field.part(Field { key, ..part }), PART);
            }
        }
        if field.node.exists() && !field.node.has("const") {
            let value = blank_value(form.cx, field);
            ui.weak(format!("= {}", numeral(value))).on_hover_text("On a blank character sheet");
        }
        if nested.is_some() {
            shows_details ^= icon_button(ui, Icon::SlidersHorizontal, &format!("Details of {}", field.name)).clicked();
        }
        let derived = field.node.get("derived").str().and_then(|id| report.names.find(&id_kinds::DERIVED, id));
        if let Some(derived) = derived
            && icon_button(ui, Icon::ArrowUpRight, &format!("Go to {}", derived.label)).clicked()
        {
            form.cx.go(declared_at(derived));
        }
    });
    ui.data_mut(|data| data.insert_temp(details_id, shows_details));
    if let Some(nested) = nested.filter(|_| shows_details) {
        ui.indent(details_id, |ui| form.page(ui, &nested, Keys::ALL));
    }
}

/// The values of the references in view, kept until the document changes: a sheet takes a while to work out.
#[derive(Default)]
struct BlankValues {
    frame: Option<crate::document::ChunkId>,
    values: rustc_hash::FxHashMap<String, f64>,
}

fn blank_value(cx: &mut Cx<'_>, field: &Field<'_>) -> f64 {
    let (ruleset, frame) = (cx.ruleset(), Some(cx.document.main().frame_id()));
    let kept = cx.memory.get::<BlankValues>();
    if kept.frame != frame {
        *kept = BlankValues { frame, ..BlankValues::default() };
    }
    *kept.values.entry(field.node.raw().into_owned()).or_insert_with(|| Sheet::blank(ruleset).value(field.node))
}

fn picker<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let text = match field.node.present() {
        None => RichText::new("Choose…").weak(),
        Some(node) if node.has("const") => RichText::new("A number"),
        Some(node) => RichText::new(sheet::words(form.cx.ruleset(), node)),
    };
    // Room is left for the value and one button.
    let room = egui::vec2((ui.available_width() - 70.0).max(90.0), crate::ui::kit::theme::ROW);
    let button = ui.allocate_ui(room, |ui| dropdown(ui, &field.name, text, "", 84.0)).inner;
    form.claim(&button);
    // A new formula goes last, where no other formula may read it.
    let is_in_formula = form.cx.ruleset().address(paths::DERIVED).contains(&field.address);
    match pick_from(&button, (!is_in_formula).then_some("New formula…"), || choices(form.cx, field)) {
        Some(Picked::Value(value)) if !(value.get("const").is_some() && field.node.has("const")) => {
            form.set(field, value)
        }
        Some(Picked::New(name)) => {
            let place = form.place(field, |address, id| Change::Set(address, json!({ "derived": id })));
            form.cx.open(NewThing::new(&id_kinds::DERIVED, name, place));
        }
        _ => {}
    }
}

/// Every reference that may stand here, in words.
fn choices(cx: &Cx<'_>, field: &Field<'_>) -> Vec<Choice<Value>> {
    let (ruleset, names) = (cx.ruleset(), &cx.report.names);
    let mut values: Vec<(Value, &str)> = Vec::new();
    for key in field.shape.object(field.node).into_iter().flat_map(|object| &object.keys) {
        let one = |value: Value| (json!({ key.name: value }), key.label);
        match (key.name, &key.shape.ty) {
            (_, Type::Text(rule)) => {
                let declared = rule.names.iter().flat_map(|naming| &naming.kinds).flat_map(|kind| names.all(kind));
                values.extend(declared.map(|thing| one(thing.id.as_str().into())));
            }
            ("itemStat", _) if ruleset.root.has("items") => {
                let totals = names.all(&id_kinds::NUMBER_STAT).iter().flat_map(|stat| {
                    ["worn", "all"].map(|from| json!({ "stat": stat.id, "from": from, "pick": "sum" }))
                });
                values.extend(totals.chain([json!({ "from": "worn", "pick": "count" })]).map(one));
            }
            ("listSum", _) => values
                .extend(names.all(&id_kinds::LIST).iter().map(|list| one(json!({ "list": list.id, "count": true })))),
            ("const", _) => values.push(one(fresh(cx, &field.child(key)))),
            _ => {}
        }
    }
    let legal = AllowedRefs::at(ruleset, &field.address);
    let offer = |(value, sort): (Value, &str)| {
        let text = Text::new("", &value.to_string(), Syntax::JSON);
        let node: Node<'_> = text.root();
        let (label, sort) =
            if node.has("const") { ("A number".to_owned(), "") } else { (sheet::words(ruleset, node), sort) };
        legal.refusal(Source::of(node)?.0).is_none().then(|| Choice::new(value, label, sort))
    };
    values.into_iter().filter_map(offer).collect()
}
