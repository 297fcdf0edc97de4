//! Each part of the crate uses only those above it in the table of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The modules of each row, from the top.
fn layers() -> Vec<Vec<String>> {
    let manual = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let first_cells =
        manual.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('|').nth(1).unwrap());
    first_cells
        .map(|cell| cell.split(',').map(|name| name.trim_matches([' ', '`', '/']).into()).collect())
        .collect()
}

/// Tests may use anything, so they are left out.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if path.file_stem().unwrap() == "tests" {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        vec![(path.into(), code.lines().filter(|line| !line.trim_start().starts_with("//")).collect())]
    }
}

#[test]
fn no_part_uses_one_below_it() {
    let layers = layers();
    let depth = |module: &str| layers.iter().position(|layer| layer.iter().any(|name| name == module));
    for entry in fs::read_dir(root().join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = depth(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        for (file, code) in sources(&path) {
            for lower in layers[own + 1..].iter().flatten() {
                assert!(!code.contains(&format!("crate::{lower}::")), "{} uses {lower}", file.display());
            }
            assert!(module == "ui" || !code.contains("yew::"), "{} uses Yew", file.display());
            let may_use_browser = ["ui", "web", "bin"].contains(&module);
            assert!(may_use_browser || !code.contains("web_sys::"), "{} uses the browser", file.display());
        }
    }
}
