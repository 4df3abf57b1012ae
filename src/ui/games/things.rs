//! Adding, renaming and deleting another game's things. Their ids are keys or file names, so the author gives them.

use egui::Ui;

use crate::{
    document::{Address, Change, Syntax},
    games::{self, Addition, Contents, Section},
    shape::Type,
    text::words::plural,
    ui::{
        editor::{
            cx::Cx,
            dialog::Dialog,
            form::{Field, Form},
            tab::ListButton,
        },
        kit::{
            cached::Cached,
            modal::{Flow, buttons},
            widgets::{Icon, empty_state, hint, left_by_enter, quiet_button, text_box},
        },
    },
};

/// The game's description of the tab in view, kept for as long as the document stays the same.
#[derive(Default)]
struct Described(Cached<u64, Vec<Section>>);

fn section<'c>(cx: &'c mut Cx<'_>) -> Option<&'c Section> {
    let (game, Described(known)) = (games::of(cx.format)?, cx.memory.get::<Described>());
    known.get(cx.revision, || game.sections(cx.document)).get(cx.navigation.current)
}

/// The label of the button that adds to a tab of things that lie apart.
fn add_label(cx: &mut Cx<'_>) -> Option<String> {
    let section = section(cx).filter(|section| matches!(section.contents, Contents::Apart { add: Some(_), .. }))?;
    Some(format!("New {}", section.noun))
}

pub fn add_button(cx: &mut Cx<'_>) -> Option<ListButton> {
    Some(ListButton { icon: Icon::Plus, label: add_label(cx)?, on_click: |cx| add(cx, 0) })
}

/// Starts adding a thing to one section of the tab in view.
pub fn add(cx: &mut Cx<'_>, index: usize) {
    let Some(Section { noun, contents, .. }) = section(cx).cloned() else { return };
    let (label, title) = (format!("Add {noun}"), format!("New {noun}"));
    match contents {
        Contents::Keyed { maps, blank } => {
            let Some(map) = maps.get(index).map(|map| map.address.clone()) else { return };
            let plan = move |cx: &Cx<'_>, key: &str| {
                Ok((free_key(cx, &map, key)?, vec![Change::Set(map.child(key), blank.clone())]))
            };
            cx.open(Naming { title, label, prompt: "Id", text: String::new(), plan: Box::new(plan) });
        }
        Contents::Apart { add: Some(Addition::Member(list, value)), .. } => {
            let member = list.child(cx.document.node(&list).len());
            cx.edit(label, [Change::Append(list, value)]);
            cx.go(member);
        }
        Contents::Apart { add: Some(Addition::Text { path, text }), .. } => {
            cx.edit(
                format!("Add {path}"),
                [Change::Create { file: path.into(), text: text.to_owned(), syntax: Syntax::JSON }],
            );
            cx.then(|cx| add(cx, 0));
        }
        Contents::Apart { add: Some(Addition::File { folder, text }), .. } => {
            let plan = move |cx: &Cx<'_>, name: &str| {
                let name = format!("{}.yml", name.trim_end_matches(".yml"));
                let path = if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") };
                if name.starts_with('.') || name.contains(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)) {
                    return Err("Use letters, digits, _ and -".to_owned());
                } else if cx
                    .document
                    .texts()
                    .any(|other| other.name().rsplit('/').next().is_some_and(|other| other.eq_ignore_ascii_case(&name)))
                {
                    return Err(format!("There is already a {name}"));
                }
                let text = text.replace('\n', cx.document.main().newline());
                Ok((Address::new(&path, ""), vec![Change::Create { file: path.into(), text, syntax: Syntax::YAML }]))
            };
            cx.open(Naming { title, label, prompt: "File name", text: String::new(), plan: Box::new(plan) });
        }
        Contents::Apart { add: None, .. } | Contents::Single(_) => {}
    }
}

fn free_key(cx: &Cx<'_>, map: &Address, key: &str) -> Result<Address, String> {
    if cx.document.node(map).has(key) { Err(format!("There is already a {key}")) } else { Ok(map.child(key)) }
}

/// A tab with nothing in it.
pub fn empty(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (symbol, button) = (cx.navigation.tab().icon, add_label(cx));
    let Some(Section { noun, about, .. }) = section(cx) else { return };
    if empty_state(ui, symbol, &format!("No {} yet", plural(noun)), about, button.as_deref()) {
        add(cx, 0);
    }
}

pub fn rename_button(form: &mut Form<'_, '_>, ui: &mut Ui, field: &Field<'_>) {
    let Some((map, old)) = field.address.parent().zip(field.address.last().map(ToString::to_string)) else { return };
    if !quiet_button(ui, Icon::Pencil, &format!("Id: {old}")).accessible_name("Change the id").clicked() {
        return;
    }
    let text = old.clone();
    let plan = move |cx: &Cx<'_>, key: &str| {
        let (renamed, mut changes) = (free_key(cx, &map, key)?, Vec::new());
        let declared = match cx.format.locate(cx.document, &map).map(|located| &located.shape.ty) {
            Some(Type::Map { key, .. }) => key.declares,
            _ => None,
        };
        if let Some((shape, kind)) = cx.format.shape(cx.document, cx.document.main()).zip(declared) {
            shape.walk(cx.document.main().root(), &mut |visit| {
                let is_use = visit.text().is_some_and(|(rule, name)| {
                    name == old && rule.names.iter().any(|naming| naming.kinds.contains(&kind))
                });
                if is_use {
                    changes.push(Change::set(visit.node.address(), key));
                }
                true
            });
        }
        changes.push(Change::RenameKey(map.child(old.as_str()), key.to_owned()));
        Ok((renamed, changes))
    };
    form.cx.open(Naming {
        title: "Change the id".to_owned(),
        label: "Rename".to_owned(),
        prompt: "Id",
        text,
        plan: Box::new(plan),
    });
}

pub fn delete_button(form: &mut Form<'_, '_>, ui: &mut Ui, field: &Field<'_>) {
    let Address { file, pointer } = &field.address;
    if pointer.0.is_empty() {
        ui.add(egui::Label::new(egui::RichText::new(&**file).weak().small()).truncate()).on_hover_text(&**file);
        ui.end_row();
    }
    let is_main = pointer.0.is_empty() && file == form.cx.document.main().name();
    let button = ui.add_enabled_ui(!is_main, |ui| quiet_button(ui, Icon::Trash2, "Delete")).inner;
    if button.on_disabled_hover_text("The folder was opened through this file, so it cannot be deleted here").clicked()
    {
        let change =
            if pointer.0.is_empty() { Change::Delete(file.clone()) } else { Change::Remove(field.address.clone()) };
        form.cx.edit(format!("Delete {}", field.name), [change]);
    }
}

/// What a name would make: where the thing then is, and the changes. Or why the name will not do.
type Plan = Box<dyn Fn(&Cx<'_>, &str) -> Result<(Address, Vec<Change>), String>>;

struct Naming {
    title: String,
    /// Of the button and of the undo step.
    label: String,
    prompt: &'static str,
    text: String,
    plan: Plan,
}

impl Dialog for Naming {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let name = ui
            .add(text_box(&mut self.text).hint_text(self.prompt).desired_width(f32::INFINITY))
            .accessible_name(self.prompt);
        let mut accepted = left_by_enter(&name);
        if ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        let about = section(cx).map_or("", |section| section.about);
        let planned = Some(self.text.trim()).filter(|name| !name.is_empty()).map(|name| (self.plan)(cx, name));
        hint(ui, if let Some(Err(why)) = &planned { why } else { about });
        let flow = buttons(ui, &self.label, matches!(planned, Some(Ok(_))), || accepted = true);
        let Some(Ok((place, changes))) = planned.filter(|_| accepted) else { return flow };
        cx.edit(&self.label, changes);
        cx.go(place);
        Flow::Close
    }
}
