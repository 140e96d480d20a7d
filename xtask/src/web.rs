//! The workbench's scripts, and its tests in a browser.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::tool::{cargo, require, run};

pub(crate) fn require_tools() -> Result<()> {
    for (program, package) in
        [("chromium", "chromium"), ("chromedriver", "chromium-driver"), ("npm", "npm")]
    {
        require(
            Command::new(program).arg("--version"),
            program,
            &format!("`apt install {package}`"),
        )?;
    }
    Ok(())
}

pub(crate) fn check(root: &Path) -> Result<()> {
    let (tools, assets) = ("xtask/web/node_modules/.bin", "crates/zoa-workbench/assets");
    run(root, "npm", "ci --prefix xtask/web --no-audit --no-fund")?;
    run(
        root,
        "node",
        &format!(
            "{tools}/eslint --config xtask/web/eslint.config.js {assets} xtask/web/eslint.config.js"
        ),
    )?;
    run(root, "node", &format!("{tools}/tsc --project xtask/web"))?;
    let all = "--locked --workspace --exclude zoa-bevy --all-features";
    cargo(root, &format!("build {all} --example running_game"))?;
    cargo(root, &format!("test {all} --test browser -- --ignored"))
}
