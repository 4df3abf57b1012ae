//! What a name at one of the [places](crate::ruleset::schema::places) stands for, given what is written around it.

use super::{ItemRef, Ruleset, builder_reads};
use crate::{
    document::{Address, Node, Step},
    ruleset::schema::{
        id_kinds::*,
        patterns,
        places::{Branch, Name, Target, Whose, is_effect_word},
    },
    shape::Kind,
};

#[derive(Clone, Copy, Debug)]
pub enum Named<'a> {
    /// A thing of any of these kinds.
    Declared(&'static [&'static Kind]),
    /// A member of one list, such as the values of a field.
    Member(&'static Kind, Node<'a>),
    /// A declared thing that some member of a list must have too, at this key.
    Repeated {
        kind: &'static Kind,
        list: Node<'a>,
        key: &'static str,
    },
    PoolOrRow,
    AnyAction,
    /// `catalog/entry`.
    Entry,
    /// An entry of its own catalog, by its id.
    Sibling,
    /// An entry by its id, of this catalog or else of any.
    EntryById(Option<&'a str>),
}

static PARTY_LISTS: [(&Kind, &str); 3] = [(&FIELD, "fields"), (&POOL, "pools"), (&LIST, "lists")];

impl<'a> Ruleset<'a> {
    /// The branch of the places at the root of the text that an address is in.
    pub fn places_of(self, address: &Address) -> &'static Branch {
        if address.file == *self.document.main().name() { Branch::root() } else { Branch::catalog() }
    }

    /// What a name stands for as one target. `None` when it is no such name, or when what it depends on is missing.
    pub fn named(self, name: Name<'a>, target: Target) -> Option<Named<'a>> {
        let Name { text, node, .. } = name;
        let beside = |key| holder(node, 0).get(key).str();
        let applied = |list| Named::Repeated { kind: &CONDITION, list, key: "condition" };
        Some(match target {
            Target::Declared(kinds) => match self.party_list(kinds[0], node) {
                Some(list) => Named::Member(kinds[0], list),
                None => Named::Declared(kinds),
            },
            Target::Trainable => Named::Declared(kind_called(beside("what")?.strip_suffix('s')?)?),
            Target::AttackList => Named::Repeated { kind: &LIST, list: self.at("combat/attacks"), key: "list" },
            Target::Migrated => Named::Declared(self.migrated(name)?),
            Target::FieldValue(whose) => {
                let fields = self.party_list(&FIELD, node).unwrap_or_else(|| self.fields());
                let field = fields.by_id(&self.owner_id(node, whose)?);
                (field.get("type").str() == Some("enum")).then(|| Named::Member(&FIELD_VALUE, field.get("values")))?
            }
            Target::WoundKind(whose) => {
                Named::Member(&WOUND_KIND, self.tracks().by_id(&self.owner_id(node, whose)?).present()?.get("kinds"))
            }
            Target::PoolOrRow => Named::PoolOrRow,
            Target::ConditionOrEffect if is_effect_word(text) => return None,
            Target::ConditionOrEffect => Named::Declared(kind_called("condition")?),
            Target::AppliedBeside => applied(holder(node, 0).parent()?),
            Target::AppliedBy(outward) => applied(holder(node, outward).get("applies")),
            Target::OwnAction | Target::AnyAction if text.contains('/') => return None,
            Target::OwnAction => match self.creature_around(node) {
                Some(creature) => Named::Member(&ACTION, creature.get("actions")),
                None => Named::AnyAction,
            },
            Target::AnyAction => Named::AnyAction,
            Target::Entry => ItemRef::parse(text).map(|_| Named::Entry)?,
            Target::Sibling => Named::Sibling,
            Target::EntryOfCatalogBeside => Named::EntryById(Some(beside("catalog")?)),
            Target::AnyEntry if (patterns::ENTRY_ID.fault)(text).is_some() => return None,
            Target::AnyEntry => Named::EntryById(None),
        })
    }

    /// Whether a value is in a catalog that only the party's builder reads, and so speaks of the party's sheet.
    pub fn is_for_party(self, node: Node<'_>) -> bool {
        let Some(builder) = self.at("party/builder").present() else { return false };
        let address = node.address();
        let Some(catalog) = self.catalogs().find(|catalog| catalog.header.address().contains(&address)) else {
            return false;
        };
        builder_reads(builder, catalog.id) && !builder_reads(self.at("sheet/builder"), catalog.id)
    }

    /// The party's own list of a kind, if that is what a name at this value is looked up in.
    pub fn party_list(self, kind: &Kind, node: Node<'_>) -> Option<Node<'a>> {
        let (_, list) = PARTY_LISTS.iter().find(|(own, _)| *own == kind)?;
        self.is_for_party(node).then(|| self.at("party").get(list))
    }

    fn creature_around(self, node: Node<'_>) -> Option<Node<'a>> {
        let address = node.address();
        let creature = self.entry_at(&address)?.1.get("creature").present()?;
        creature.address().contains(&address).then_some(creature)
    }

    fn owner_id(self, node: Node<'a>, whose: Whose) -> Option<String> {
        let id = match whose {
            Whose::Key(back) => return node.address().steps().iter().nth_back(back).map(Step::to_string),
            Whose::Beside(outward, key) => holder(node, outward).get(key),
            Whose::TableSource if holder(node, 1).get("op").str() != Some("enumTable") => return None,
            Whose::TableSource => holder(node, 1).at("from/field"),
            Whose::Health => self.at("combat/health/track"),
        };
        id.str().map(str::to_owned)
    }

    /// The kind that a step of a migration leads to. An id that another step moves on is an old one, and names nothing.
    fn migrated(self, Name { text, node, .. }: Name<'a>) -> Option<&'static [&'static Kind]> {
        fn moves(step: Node<'_>) -> Option<(&str, Option<&str>)> {
            match step.get("route").str() {
                Some(field) => Some(("field", Some(field))),
                None => Some((step.get("rename").str().or(step.get("routeLive").str())?, step.get("from").str())),
            }
        }
        let own = [holder(node, 0), holder(node, 1)].into_iter().find(|step| moves(*step).is_some())?;
        let (kind, _) = moves(own)?;
        let mut steps = self.migration_steps().into_iter();
        let moves_it = |step: Node<'_>| moves(step) == Some((kind, Some(text)));
        let is_old = if own.get("by").is_same(node) {
            !self.fields().by_id(text).exists() && steps.any(moves_it)
        } else {
            steps.skip_while(|step| !step.is_same(own)).skip(1).any(moves_it)
        };
        kind_called(kind).filter(|_| !is_old)
    }
}

/// The kind with this id, as a list of one.
fn kind_called(id: &str) -> Option<&'static [&'static Kind]> {
    ALL.iter().find(|kind| kind.id == id).map(std::slice::from_ref)
}

/// The object that holds a value, or one that many further out.
fn holder(node: Node<'_>, outward: usize) -> Node<'_> {
    let around = std::iter::successors(node.parent(), |inner| inner.parent());
    around.filter(|container| container.is_object()).nth(outward).unwrap_or(node.absent())
}
