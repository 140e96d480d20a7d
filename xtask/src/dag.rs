//! Holds the workspace against the crate graph of `docs/architecture.md`.

use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};

pub(crate) const RULE_CRATES: [&str; 8] = [
    "zoa-stats",
    "zoa-conditions",
    "zoa-abilities",
    "zoa-loot",
    "zoa-progression",
    "zoa-units",
    "zoa-formulas",
    "zoa-items",
];

/// All that `zoa-stats` may use in its tests.
const TEST_TOOLS: [&str; 4] = ["insta", "proptest", "serde_json", "postcard"];

/// The workspace crates that `name` may depend on, or `None` if the graph does not list it.
fn allowed(name: &str) -> Option<Vec<&'static str>> {
    let and_below = |name| allowed(name).map(|below| [below, vec![name]].concat());
    match name {
        "zoa-stats" | "zoa-loot" | "xtask" => Some(vec![]),
        "zoa-conditions" | "zoa-progression" | "zoa-units" | "zoa-formulas" => {
            and_below("zoa-stats")
        }
        "zoa-abilities" => and_below("zoa-conditions"),
        "zoa-items" => Some(vec!["zoa-stats", "zoa-loot", "zoa-formulas"]),
        "zoa-world" => Some(RULE_CRATES.to_vec()),
        "zoa-sim" => and_below("zoa-world"),
        "zoa-content" => and_below("zoa-sim"),
        "zoa-workbench" => and_below("zoa-content"),
        "zoa-cli" | "zoa-bevy" => and_below("zoa-workbench"),
        _ => None,
    }
}

pub(crate) fn check(root: &Path) -> Result<()> {
    let packages = packages(root)?;
    let faults = faults(&packages);
    ensure!(faults.is_empty(), "the crate graph is broken:\n  {}", faults.join("\n  "));
    eprintln!("the crate graph holds for {} crates", packages.len());
    Ok(())
}

pub(crate) fn packages(root: &Path) -> Result<Vec<Package>> {
    Ok(MetadataCommand::new().current_dir(root).no_deps().exec()?.packages)
}

fn faults(packages: &[Package]) -> Vec<String> {
    let mut faults = Vec::new();
    for package in packages {
        let name = package.name.as_str();
        let Some(below) = allowed(name) else {
            faults.push(format!("{name} is not listed in the crate graph"));
            continue;
        };
        for dependency in &package.dependencies {
            let target = dependency.name.as_str();
            let edge = format!("{name} -> {target} ({})", dependency.kind);
            if dependency.path.is_some() || allowed(target).is_some() {
                if !below.contains(&target) {
                    faults.push(format!("{edge} is not allowed"));
                } else if (name, target) == ("zoa-bevy", "zoa-workbench") && !dependency.optional {
                    faults.push(format!("{edge} is allowed only behind a feature"));
                }
            } else if name == "zoa-stats" && !stats_may_use(package, dependency) {
                faults.push(format!("{edge} is not allowed: zoa-stats takes no outside crate"));
            }
        }
    }
    faults
}

fn stats_may_use(stats: &Package, dependency: &Dependency) -> bool {
    if dependency.kind == DependencyKind::Development {
        return TEST_TOOLS.contains(&dependency.name.as_str());
    }
    let off_by_default = stats.features.get("default").is_none_or(Vec::is_empty);
    ["serde", "schemars"].contains(&dependency.name.as_str())
        && dependency.optional
        && off_by_default
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Writes a real workspace of `(crate, the rest of its manifest)` and checks it.
    fn faults_of(crates: &[(&str, &str)]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("Cargo.toml"), "[workspace]\nmembers = ['*']").unwrap();
        for (name, rest) in crates {
            let folder = root.path().join(name);
            fs::create_dir_all(folder.join("src")).unwrap();
            fs::write(folder.join("src/lib.rs"), "").unwrap();
            let manifest = format!("{rest}\n[package]\nname = '{name}'\nedition = '2024'");
            fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        }
        faults(&packages(root.path()).unwrap())
    }

    #[test]
    fn edges_that_point_down_the_graph_pass() {
        let stats = "dependencies.serde = { version = '1', optional = true }
                     dev-dependencies.proptest = '1'";
        let on_stats = "dependencies.zoa-stats.path = '../zoa-stats'";
        let crates = [("zoa-stats", stats), ("zoa-abilities", on_stats), ("zoa-cli", on_stats)];
        assert_eq!(faults_of(&crates), [""; 0]);
    }

    #[test]
    fn a_forbidden_edge_is_named() {
        let loot = "dependencies.zoa-stats.path = '../zoa-stats'";
        assert_eq!(
            faults_of(&[("zoa-stats", ""), ("zoa-loot", loot)]),
            ["zoa-loot -> zoa-stats (normal) is not allowed"]
        );
    }

    #[test]
    fn a_renamed_dev_dependency_is_an_edge_too() {
        let units = "dev-dependencies.w = { package = 'zoa-world', path = '../zoa-world' }";
        assert_eq!(
            faults_of(&[("zoa-world", ""), ("zoa-units", units)]),
            ["zoa-units -> zoa-world (dev) is not allowed"]
        );
    }

    #[test]
    fn stats_may_take_no_outside_crate() {
        for (manifest, edge) in [
            ("dependencies.smallvec = '1'", "smallvec (normal)"),
            ("dependencies.serde = '1'", "serde (normal)"),
            ("build-dependencies.cc = '1'", "cc (build)"),
            ("dev-dependencies.rand = '0.10'", "rand (dev)"),
            (
                "dependencies.serde = { version = '1', optional = true }
                 features.default = ['serde']",
                "serde (normal)",
            ),
        ] {
            assert_eq!(
                faults_of(&[("zoa-stats", manifest)]),
                [format!("zoa-stats -> {edge} is not allowed: zoa-stats takes no outside crate")]
            );
        }
    }

    #[test]
    fn a_crate_outside_the_graph_is_named() {
        assert_eq!(faults_of(&[("zoa-utils", "")]), ["zoa-utils is not listed in the crate graph"]);
    }
}
