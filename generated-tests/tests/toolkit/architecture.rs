//! Which module may use which, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, UseTree};

type ModulePath = Vec<String>;

/// The paths that a module names.
#[derive(Default)]
struct Module {
    paths: Vec<Vec<String>>,
    imports: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    items: BTreeSet<String>,
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (ident, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        path.push(ident.to_string());
        self.imports.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: Vec<_> = path.segments.iter().map(|step| step.ident.to_string()).collect();
        self.paths.extend(["crate", "super"].contains(&steps[0].as_str()).then_some(steps));
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn read(folder: &str, root: &str) -> Self {
        let (mut own, folder) = (Self::default(), Path::new("..").join(folder));
        own.add(&[], &parse(&folder.join(root)), &folder);
        own
    }

    fn add(&mut self, path: &[String], items: &[Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            module.visit_item(item);
            match item {
                Item::Struct(item) => module.items.extend([item.ident.to_string()]),
                Item::Enum(item) => module.items.extend([item.ident.to_string()]),
                Item::Mod(child) => {
                    let (name, inline) = (child.ident.to_string(), child.content.clone());
                    let folder = folder.join(name.trim_start_matches('_'));
                    let file = [folder.join("mod.rs"), folder.with_extension("rs")];
                    let read = || parse(file.iter().find(|file| file.exists()).unwrap());
                    let items = inline.map_or_else(read, |(_, items)| items);
                    self.add(&[path, &[name]].concat(), &items, &folder);
                }
                _ => {}
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// The module that defines what `path` names in `from`, past any re-exports.
    fn owner(&self, from: &[String], path: &[String]) -> ModulePath {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let (module, child) = (&self.0[from], [from, &path[..1]].concat());
        match first.as_str() {
            "crate" => self.owner(&[], rest),
            "super" => self.owner(&from[..from.len() - 1], rest),
            "self" => self.owner(from, rest),
            _ if self.0.contains_key(&child) => self.owner(&child, rest),
            _ if let Some(import) = module.imports.get(first).filter(|own| own[0] != *first) => {
                self.owner(from, &[import, rest].concat())
            }
            _ => {
                let globbed =
                    module.globs.iter().map(|glob| [from, &glob[glob.len() - 1..]].concat());
                let defines = |glob: &ModulePath| {
                    self.0.get(glob).is_some_and(|own| own.items.contains(first))
                };
                globbed.into_iter().find(defines).unwrap_or_else(|| from.to_vec())
            }
        }
    }

    /// Each use between two modules of one parent, with all that lies below them.
    fn uses(&self) -> BTreeSet<(String, String)> {
        let mut uses = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.paths.iter().chain(&module.globs).map(|path| self.owner(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(left, right)| left != right) {
                    uses.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        uses
    }
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

#[test]
fn no_two_modules_import_each_other() {
    let crates = [
        ("schema-derive/src", "lib.rs"),
        ("schema-derive/runtime/src", "lib.rs"),
        ("schema-derive/tools/src", "lib.rs"),
        ("formats/src", "lib.rs"),
        ("formats/cli/src", "main.rs"),
    ];
    let mut pairs = Vec::new();
    for (folder, root) in crates {
        let uses = Crate::read(folder, root).uses();
        assert!(!uses.is_empty(), "{folder} was not understood");
        let is_mutual = |(from, to): &&(String, String)| {
            from < to && uses.contains(&(to.clone(), from.clone()))
        };
        pairs.extend(
            uses.iter().filter(is_mutual).map(|(from, to)| format!("{folder}: {from} and {to}")),
        );
    }
    assert!(pairs.is_empty(), "{pairs:#?}");
}

#[test]
fn the_chooser_uses_the_games_and_the_games_use_replay() {
    let games = ["aoe2", "starcraft2", "warcraft3"];
    let uses = Crate::read("formats/src", "lib.rs").uses();
    let of = |module: &str| -> Vec<_> {
        uses.iter().filter(|(from, _)| from == module).map(|(_, to)| to.as_str()).collect()
    };
    assert_eq!(of("replay"), ["timed"]);
    for game in games {
        assert_eq!(of(game), ["replay", "timed"]);
        assert!(of("any").contains(&game));
    }
}
