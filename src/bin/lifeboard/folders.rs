//! Looks for `.rule` files: beside the pattern, and then in each folder of `--rules`.

use std::fs::{self, File};
use std::path::{Path, PathBuf, is_separator};

use lifeboard::{Error, Rule};

use crate::{Failure, failure_at, input, warn};

pub struct Folders {
    all: Vec<PathBuf>,
    /// Where the first is, in words.
    home: &'static str,
}

impl Folders {
    /// The working folder stands in for that of a pattern that is in no file.
    pub fn new(pattern: Option<&Path>, named: &[PathBuf]) -> Result<Self, Failure> {
        for folder in named {
            fs::read_dir(folder).map_err(|error| failure_at(folder, &error))?;
        }
        let beside = pattern.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
        Ok(Self {
            all: [&[beside.unwrap_or(Path::new(".")).into()], named].concat(),
            home: if pattern.is_some() { "beside the pattern" } else { "in the working folder" },
        })
    }

    /// Adds where to put the file of a rule that is missing.
    pub fn with_advice(&self, error: Error) -> Failure {
        match error.missing_rule() {
            Some(name) => {
                format!("{error}\nPut {name}.rule {}, or name its folder with --rules DIR.", self.home).into()
            }
            None => error.into(),
        }
    }

    /// The name and the contents of a rule's file.
    pub fn rule_file(&self, rule: &str) -> Option<(String, Vec<u8>)> {
        // A pattern chooses the name, and must not be able to lead out of the folders with it.
        if rule.contains(is_separator) {
            return None;
        }
        let name = format!("{rule}.rule");
        let exact = self.all.iter().map(|folder| folder.join(&name)).find(|path| path.is_file());
        let path = exact.or_else(|| rule.parse::<Rule>().err().and_then(|_| self.in_any_case(&name)))?;
        let bytes = File::open(&path).and_then(input::contents);
        Some((name, bytes.inspect_err(|error| warn(&failure_at(&path, error))).ok()?))
    }

    /// Patterns are often written on systems that ignore the letter case of a file's name.
    fn in_any_case(&self, name: &str) -> Option<PathBuf> {
        self.all.iter().find_map(|folder| {
            let alike =
                fs::read_dir(folder).ok()?.flatten().filter(|it| it.file_name().eq_ignore_ascii_case(name));
            alike.map(|entry| entry.path()).filter(|path| path.is_file()).min()
        })
    }
}
