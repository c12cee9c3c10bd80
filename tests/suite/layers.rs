//! `src/main.rs` keeps to the map that it opens with.

use crate::project;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// The parts, from the bottom up.
const LAYERS: [&[&str]; 4] = [&["text"], &["drift", "zuma", "pumpkin"], &["judge"], &["cli"]];

/// Each module's code without its comments, by its part and its name.
fn modules() -> BTreeMap<(String, String), String> {
    let (mut modules, mut part, mut module) = (BTreeMap::new(), "", None);
    let source = fs::read_to_string(project("src/main.rs")).unwrap();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let opened = line.trim_start().trim_start_matches("pub ").strip_prefix("mod ");
        match opened.and_then(|rest| rest.strip_suffix(" {")) {
            Some(name) if line.starts_with(' ') => module = Some((part.to_string(), name.to_string())),
            Some(name) => part = name,
            None => module.iter().for_each(|key| *modules.entry(key.clone()).or_insert_with(String::new) += line),
        }
    }
    modules
}

/// The names that follow a prefix such as `super::`, alone or in braces.
fn named_after<'a>(prefix: &str, code: &'a str) -> BTreeSet<&'a str> {
    let first_name = |path: &'a str| path.trim().split(|next: char| !next.is_alphanumeric() && next != '_').next();
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(first_name).collect()
}

#[test]
fn a_part_uses_only_those_below_it() {
    let layer = |part: &str| LAYERS.iter().position(|layer| layer.contains(&part)).expect(part);
    let modules = modules();
    assert!(modules.len() > 30);
    for ((part, name), code) in &modules {
        for other in named_after("crate::", code) {
            assert!(layer(other) < layer(part), "{part}::{name} uses {other}");
        }
        assert!(!code.contains("super::super"), "{part}::{name} reaches round the map");
    }
}

#[test]
fn no_imports_form_a_cycle() {
    let mut left = modules();
    while !left.is_empty() {
        let is_free = |((part, _), code): &(&(String, String), &String)| {
            named_after("super::", code).iter().all(|other| !left.contains_key(&(part.clone(), other.to_string())))
        };
        let free = left.iter().find(is_free).unwrap_or_else(|| panic!("a cycle among {:?}", left.keys()));
        left.remove(&free.0.clone());
    }
}

#[test]
fn an_algorithm_does_no_io_and_uses_nothing_outside_its_puzzle() {
    let modules = modules();
    let mut waiting = vec![("drift", "solver"), ("zuma", "search"), ("pumpkin", "grower")];
    while let Some((part, name)) = waiting.pop() {
        let code = &modules[&(part.into(), name.into())];
        assert!(!code.contains("crate::") && !code.contains("print"), "{part}::{name}");
        assert!(named_after("std::", code).is_disjoint(&["io", "fs", "env", "process"].into()), "{part}::{name}");
        waiting.extend(named_after("super::", code).into_iter().filter(|&it| it != name).map(|it| (part, it)));
    }
}

#[test]
fn the_whole_file_is_ascii_and_safe() {
    let source = fs::read_to_string(project("src/main.rs")).unwrap();
    assert!(source.is_ascii() && !source.contains("unsafe"));
}
