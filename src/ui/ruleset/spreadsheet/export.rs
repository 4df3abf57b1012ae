//! Asking which items to export, and as what.

use std::{path::Path, sync::Arc};

use egui::Ui;

use crate::{
    document::{Address, Document},
    ruleset::model::{Item, Ruleset},
    shape::Names,
    spreadsheet::{Columns, FileType},
    text::words::counted,
    ui::{
        editor::{cx::Cx, dialog::Dialog, pick::Pick},
        kit::{
            modal::{Flow, buttons},
            theme::GAP,
            toast::Toast,
            widgets::hint,
        },
        ruleset::grid,
    },
    workspace::{Store, write_export},
};

pub struct Export {
    /// Each set of entries on offer, with its words.
    sets: Vec<(String, Vec<Address>)>,
    set: usize,
    file_type: FileType,
}

impl Export {
    pub fn new(cx: &mut Cx<'_>) -> Self {
        let offered = [
            ("All", cx.ruleset().items().collect()),
            ("Shown", grid::shown_items(cx)),
            ("Selected", grid::selected_items(cx)),
        ];
        let mut sets: Vec<(String, Vec<Address>)> = Vec::new();
        for (name, items) in offered {
            if sets.last().is_none_or(|(_, wider)| (2..wider.len()).contains(&items.len())) {
                let entries = items.iter().map(|item| item.entry.address()).collect();
                sets.push((format!("{name}: {}", counted(items.len(), "item")), entries));
            }
        }
        Self { sets, set: 0, file_type: FileType::Xlsx }
    }
}

impl Dialog for Export {
    fn title(&self) -> String {
        "Export items to a spreadsheet".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        hint(ui, "One row for each item. Edit it in any spreadsheet program, then import it to review the changes.");
        ui.add_space(GAP);
        ui.columns_const(|[left, right]| {
            for (index, (words, _)) in self.sets.iter().enumerate() {
                left.radio_value(&mut self.set, index, words);
            }
            for (file_type, words) in FileType::ALL.into_iter().zip(["Excel workbook (.xlsx)", "CSV", "TSV"]) {
                right.radio_value(&mut self.file_type, file_type, words);
            }
        });
        buttons(ui, "Export…", true, || {
            let id = cx.ruleset().at("id").str().unwrap_or("ruleset").replace(|c: char| !c.is_alphanumeric(), "-");
            let pick = Pick::save("Export items", &format!("{id}-items.{}", self.file_type.extension()));
            let entries = std::mem::take(&mut self.sets[self.set].1);
            cx.pick_path(pick, |cx, path| {
                let (document, names, store) = (cx.document.clone(), cx.report.names.clone(), cx.store.cloned());
                cx.write(move || match write(&document, &names, store.as_ref(), &entries, &path) {
                    Ok(count) => Toast::done(format!("Wrote {} to {}", counted(count, "item"), path.display())),
                    Err(error) => Toast::failed(format!("The items were not exported: {error}")),
                });
            });
        })
    }
}

fn write(
    document: &Document,
    names: &Arc<Names>,
    store: Option<&Store>,
    entries: &[Address],
    path: &Path,
) -> anyhow::Result<usize> {
    let ruleset = Ruleset::new(document);
    let item = |address| ruleset.item_at(address);
    let items: Vec<Item<'_>> = entries.iter().filter_map(item).collect();
    let rows = Columns::new(ruleset, names).sheet(&items);
    write_export(store, path, &FileType::of(path)?.write(&rows)?)?;
    Ok(items.len())
}
