//! Holds the library's modules to their layers, by reading its source. Test code may use any module.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    slice,
};

use syn::{
    Item, UseTree, Visibility,
    visit::{self, Visit},
};

/// A path from the crate's root, such as `["runtime", "search"]`.
type ModulePath = Vec<String>;

/// What one file says of other modules.
#[derive(Default)]
struct Source {
    children: Vec<String>,
    /// By the name that each import has here: its path as written, and whether it is passed on.
    imports: Vec<(String, Vec<String>, bool)>,
    /// The paths in its code, as written.
    paths: Vec<Vec<String>>,
}

impl Source {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, is_export: bool) {
        let (last, name) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.import(path, &inner.tree, is_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_export));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), leaf.ident.to_string()),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), leaf.rename.to_string()),
            UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
        };
        path.push(last);
        self.imports.push((name, path, is_export));
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let is_test = |attribute: &syn::Attribute| {
            let condition = attribute.meta.require_list().map(|list| list.tokens.to_string());
            attribute.path().is_ident("test") || condition.is_ok_and(|condition| condition == "test")
        };
        match item {
            Item::Fn(syn::ItemFn { attrs, .. }) | Item::Mod(syn::ItemMod { attrs, .. })
                if attrs.iter().any(is_test) => {}
            Item::Mod(module) if module.content.is_none() => self.children.push(module.ident.to_string()),
            Item::Use(import) => {
                self.import(Vec::new(), &import.tree, !matches!(import.vis, Visibility::Inherited))
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    // `pub(super)` has a path, which uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        let parser = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        call.parse_body_with(parser).iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

struct Crate(BTreeMap<ModulePath, Source>);

impl Crate {
    fn read(text_of: impl Fn(&[String]) -> String) -> Self {
        let (mut sources, mut unread) = (BTreeMap::new(), vec![ModulePath::new()]);
        while let Some(module) = unread.pop() {
            let mut source = Source::default();
            source.visit_file(&syn::parse_file(&text_of(&module)).unwrap());
            unread.extend(source.children.iter().map(|child| [&module[..], slice::from_ref(child)].concat()));
            sources.insert(module, source);
        }
        Self(sources)
    }

    fn library() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        Self::read(|module| {
            let name = if module.is_empty() { "lib".to_owned() } else { module.join("/") };
            let read = |file: String| fs::read_to_string(root.join(file));
            read(format!("{name}.rs")).or_else(|_| read(format!("{name}/mod.rs"))).unwrap()
        })
    }

    /// The module that defines what `path` means inside `module`, through any re-exports. A name from
    /// outside the crate counts as the module's own.
    fn definer(&self, module: &[String], path: &[String]) -> ModulePath {
        let (source, Some((first, rest))) = (&self.0[module], path.split_first()) else {
            return module.to_vec();
        };
        let import = source.imports.iter().find(|(name, path, _)| name == first && path[0] != *first);
        match (first.as_str(), import) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(&module[..module.len() - 1], rest),
            ("self" | "*", _) => module.to_vec(),
            _ if source.children.contains(first) => {
                self.definer(&[module, slice::from_ref(first)].concat(), rest)
            }
            (_, Some((_, path, _))) => self.definer(module, &[path, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each module, with each other module that it uses. Passing on a child's item is no use of it.
    fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for (module, source) in &self.0 {
            let imports = source.imports.iter();
            let imports =
                imports.filter(|(_, path, is_export)| !is_export || !source.children.contains(&path[0]));
            for path in imports.map(|(_, path, _)| path).chain(&source.paths) {
                uses.insert((module.clone(), self.definer(module, path)));
            }
        }
        uses.retain(|(user, used)| user != used);
        uses
    }

    /// The uses of a top-level module that `lib.rs` lists later than its user.
    fn upward_uses(&self) -> Vec<String> {
        let layer = |module: &[String]| {
            self.0[&ModulePath::new()].children.iter().position(|name| Some(name) == module.first())
        };
        let upward =
            self.uses().into_iter().filter(|(user, used)| !user.is_empty() && layer(used) > layer(user));
        upward.map(|(user, used)| format!("{} uses {}", user.join("::"), used.join("::"))).collect()
    }

    /// The uses that lie on a circle among one folder's files and subfolders. Its `mod.rs` is one of them.
    fn circular_uses(&self) -> Vec<String> {
        let as_siblings = |(user, used): (ModulePath, ModulePath)| {
            let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
            let name = |module: &[String]| {
                [&module[..depth], &[module.get(depth).cloned().unwrap_or("mod".to_owned())]]
                    .concat()
                    .join("/")
            };
            (name(&user), name(&used))
        };
        let uses: BTreeSet<(String, String)> = self.uses().into_iter().map(as_siblings).collect();
        let leads_back = |(user, used): &&(String, String)| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![used]);
            while let Some(file) = next.pop() {
                if seen.insert(file) {
                    next.extend(uses.iter().filter(|(from, _)| from == file).map(|(_, to)| to));
                }
            }
            seen.contains(user)
        };
        uses.iter().filter(leads_back).map(|(user, used)| format!("{user} uses {used}")).collect()
    }
}

#[test]
fn each_module_uses_only_those_listed_before_it() {
    assert_eq!(Crate::library().upward_uses(), [""; 0]);
}

#[test]
fn the_runtime_and_english_stand_alone() {
    for (user, used) in Crate::library().uses() {
        if let Some(top) = user.first().filter(|top| ["runtime", "english"].contains(&top.as_str())) {
            assert!([top, "order", "hash", "unicode"].contains(&used[0].as_str()), "{user:?} uses {used:?}");
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(Crate::library().circular_uses(), [""; 0]);
}

#[test]
fn finds_faults_behind_re_exports_and_inside_macros() {
    let faulty = Crate::read(|module| {
        match module.join("/").as_str() {
            "" => "mod low; mod high;",
            "low" => "mod a; mod b; mod c; pub use {a::A, b::B};",
            "low/a" => "use super::B; pub struct A(B);",
            "low/b" => "pub struct B(Box<crate::low::A>);",
            "low/c" => "fn f() { vec![crate::high::g()]; } #[test] fn t() { super::A; }",
            _ => "pub fn g() {}",
        }
        .to_owned()
    });
    assert_eq!(faulty.upward_uses(), ["low::c uses high"]);
    assert_eq!(faulty.circular_uses(), ["low/a uses low/b", "low/b uses low/a"]);
}
