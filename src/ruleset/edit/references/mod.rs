//! Where a declared thing is used, and renaming, deleting and moving it together with its uses.
//!
//! The shape says what most names mean. Outside the items, the [places](crate::ruleset::schema::places) say the rest.

mod cells;
mod delete;
mod describe;
mod moving;
mod rename;
mod search;
#[cfg(test)]
mod tests;

pub use delete::{Fate, delete, replacements, uses_lost};
pub use describe::{User, users};
pub use moving::move_items;
pub use rename::{Renaming, rename};
pub use search::{Found, Use, search};

use crate::{
    document::{Address, Document, Node},
    ruleset::{
        model::{self, ItemRef, Ruleset, SCHEMA},
        schema::{id_kinds, paths},
    },
    shape::{Kind, Refusal, Schema, Shape, TextRule, Type},
    text::words::quoted,
};

/// Something that a ruleset declares.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub kind: &'static Kind,
    /// The catalog of an entry or a filter, the stat or field of a value, the track of a kind of
    /// wound, or the `catalog/entry` of an action.
    pub owner: Option<String>,
    pub id: String,
    /// Where the id is written.
    pub address: Address,
}

/// The list that holds the owners of a kind whose ids count only within their owner, and the owner's list of them.
fn owner_lists(kind: &Kind) -> Option<(&'static str, &'static str)> {
    let scoped = [
        (&id_kinds::ITEM, ("catalogs", "entries")),
        (&id_kinds::CATALOG_FILTER, ("catalogs", "filters")),
        (&id_kinds::STAT_VALUE, (paths::STATS, "values")),
        (&id_kinds::FIELD_VALUE, (paths::FIELDS, "values")),
        (&id_kinds::WOUND_KIND, (paths::TRACKS, "kinds")),
        (&id_kinds::ACTION, ("catalogs", "creature/actions")),
    ];
    scoped.into_iter().find(|(scoped, _)| *scoped == kind).map(|(_, lists)| lists)
}

impl Thing {
    /// The thing that a name names. One that has an owner is named `owner/id`.
    pub fn find(document: &Document, kind: &'static Kind, name: &str) -> Option<Self> {
        let (ruleset, kind) = (Ruleset::new(document), kind.whole.unwrap_or(kind));
        let Some((owners, list)) = owner_lists(kind) else {
            let declared = model::names(ruleset).find(kind, name)?.clone();
            return Some(Self { kind, owner: None, id: declared.id, address: declared.address });
        };
        let is_action = *kind == id_kinds::ACTION;
        let (owner, id) = if is_action { name.rsplit_once('/') } else { name.split_once('/') }?;
        let list = if is_action {
            let creature = ItemRef::parse(owner)?;
            ruleset.catalog(creature.catalog)?.entries.by_id(creature.entry).at(list)
        } else if id_kinds::is_entry(kind) {
            ruleset.catalog(owner)?.entries
        } else {
            ruleset.at(owners).by_id(owner).get(list)
        };
        let node = list.items().map(id_of).find(|node| node.str() == Some(id))?;
        Some(Self { kind, owner: Some(owner.to_owned()), id: id.to_owned(), address: node.address() })
    }

    pub fn has_owner(kind: &Kind) -> bool {
        owner_lists(kind).is_some()
    }

    /// The thing declared at an address, which is that of its id or of the object that has the id.
    pub fn at(document: &Document, address: &Address) -> Option<Self> {
        let address = if document.node(address).is_object() { address.child("id") } else { address.clone() };
        if let Some(action) = Self::action_at(document, &address) {
            return Some(action);
        }
        let kind = rule_at(document, &address)?.declares?;
        // These are declared by being used, so that changing one use is no rename.
        if [&id_kinds::POOL_GROUP, &id_kinds::CONDITION_KIND].contains(&kind) {
            return None;
        }
        let owner = match owner_lists(kind) {
            None => None,
            Some(_) if id_kinds::is_entry(kind) => Some(Ruleset::new(document).entry_at(&address)?.0.id),
            Some((owners, _)) => Some(document.node(&address.prefix(owners.split('/').count() + 1)).get("id").str()?),
        };
        Some(Self { kind, owner: owner.map(str::to_owned), id: document.node(&address).str()?.to_owned(), address })
    }

    /// The action of a creature whose id is at an address.
    fn action_at(document: &Document, address: &Address) -> Option<Self> {
        let (catalog, entry) = Ruleset::new(document).entry_at(address)?;
        let id = document.node(address).present()?;
        entry
            .at("creature/actions")
            .items()
            .find(|action| action.get("id").present().is_some_and(|own| own.is_same(id)))?;
        let owner = Some(format!("{}/{}", catalog.id, entry.get("id").str()?));
        Some(Self { kind: &id_kinds::ACTION, owner, id: id.str()?.to_owned(), address: address.clone() })
    }

    /// How it is named from elsewhere: its id, after its owner's if it has one.
    pub fn name(&self) -> String {
        self.name_for(&self.id)
    }

    fn name_for(&self, id: &str) -> String {
        self.owner.as_ref().map_or_else(|| id.to_owned(), |owner| format!("{owner}/{id}"))
    }

    /// What is written where it is used.
    fn spelling(&self) -> String {
        if id_kinds::is_entry(self.kind) { self.name() } else { self.id.clone() }
    }

    /// The member of a list that declares it.
    pub fn declaration(&self) -> Address {
        let is_in_object = self.address.last() == Some(&"id".into());
        self.address.parent().filter(|_| is_in_object).unwrap_or_else(|| self.address.clone())
    }

    pub fn label<'a>(&'a self, document: &'a Document) -> &'a str {
        document.node(&self.declaration()).get("label").str().unwrap_or(&self.id)
    }

    pub fn noun(&self, document: &Document) -> &'static str {
        noun(self.kind, document.node(&self.declaration()))
    }

    /// Whether any place in a ruleset names things of its kind.
    pub fn can_be_used(&self) -> bool {
        ![&id_kinds::GEAR, &id_kinds::PRICE_LEVEL].contains(&self.kind)
    }

    /// Whether another thing has the same id. The uses are then that one's, and stay with it.
    fn has_twin(&self, document: &Document) -> bool {
        let declaration = self.declaration();
        let list = declaration.parent().map(|list| document.node(&list));
        let same = |member: &Node<'_>| id_of(*member).str().is_some_and(|id| self.kind.same_name(id, &self.id));
        let in_other_family = || Self::find(document, self.kind, &self.id).is_some_and(|first| first != *self);
        list.is_some_and(|list| list.items().filter(same).count() > 1)
            || (*self.kind == id_kinds::COIN && in_other_family())
    }

    /// `tag "loud"`.
    pub fn described(&self) -> String {
        format!("{} {}", self.kind.noun, quoted(&self.name()))
    }
}

/// The id of a member of a list, which may be nothing but its id.
fn id_of(member: Node<'_>) -> Node<'_> {
    if member.is_object() { member.get("id") } else { member }
}

/// What a declared thing is called. An entry is called after what it holds.
fn noun(kind: &Kind, declaration: Node<'_>) -> &'static str {
    match *kind == id_kinds::ITEM && !declaration.has("item") {
        true if declaration.has("creature") => id_kinds::CREATURE.noun,
        true => id_kinds::ENTRY.noun,
        false => kind.noun,
    }
}

/// The kind of thing that an object of this shape declares.
fn declared_kind(shape: &Shape, node: Node<'_>) -> Option<&'static Kind> {
    match &shape.object(node)?.key("id")?.shape.ty {
        Type::Text(rule) => rule.declares,
        _ => None,
    }
}

fn rule_at(document: &Document, address: &Address) -> Option<&'static TextRule> {
    match &SCHEMA.locate(document, address)?.shape.resolve(document.node(address)).ty {
        Type::Text(rule) => Some(rule),
        _ => None,
    }
}

/// A change across files may miss no use, and a text with broken syntax or a file that was not read could hide some.
pub fn require_readable(document: &Document) -> Result<(), Refusal> {
    require_readable_but_for(document, &[])
}

/// The uses in a catalog that is being deleted do not matter.
fn require_readable_but_for(document: &Document, deleted: &[Thing]) -> Result<(), Refusal> {
    if let Some(text) = document.texts().find(|text| text.is_broken() && SCHEMA.shape(document, text).is_some()) {
        return Err(Refusal(format!("{} has broken syntax, which must be mended first", text.name())));
    }
    for catalog in Ruleset::new(document).catalogs().filter(|catalog| !catalog.entries.is_list()) {
        let is_deleted = deleted.iter().any(|thing| *thing.kind == id_kinds::CATALOG && thing.id == catalog.id);
        if let Some(file) = catalog.header.get("asset").str().filter(|_| !is_deleted) {
            return Err(Refusal(format!(
                "The entries of {file} could not be read, and may hold uses. Restore that file, or delete its catalog"
            )));
        }
    }
    Ok(())
}
