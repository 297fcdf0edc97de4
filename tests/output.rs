//! What `lifeboard run --output` does to its destination.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::{Command, Output};

use tempfile::TempDir;

const BLINKER: &str = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = B3/S23\n3o!\n";

/// A folder that starts with `in.rle` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.rle"), "3o!").unwrap();
        Self(folder)
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Runs a shell script in which `$0` is the program.
    fn shell(&self, script: &str) -> Output {
        let program = env!("CARGO_BIN_EXE_lifeboard");
        Command::new("sh").args(["-c", script, program]).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn succeed(&self, script: &str) -> String {
        let output = self.shell(script);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Gives the message on standard error.
    #[track_caller]
    fn fail(&self, script: &str) -> String {
        let output = self.shell(script);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }
}

#[test]
fn a_failed_write_leaves_everything_as_it_was() {
    let folder = Folder::new();
    folder.succeed("\"$0\" run --random 1000 -o big.rle && ln -s big.rle link.rle");
    let before = folder.read("big.rle");
    for name in ["big.rle", "link.rle", "new.rle", "new.rle.gz"] {
        let message = folder.fail(&format!("ulimit -f 100; exec \"$0\" run big.rle -o {name}"));
        assert!(message.contains(name), "{message}");
        assert!(folder.read("big.rle") == before);
        assert_eq!(folder.succeed("ls -A"), "big.rle\nin.rle\nlink.rle\n");
    }
}

#[test]
fn the_destination_is_checked_before_the_run() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder.rle")).unwrap();
    symlink("loop.rle", folder.path("loop.rle")).unwrap();
    // The run would fail too, with another message.
    fs::write(folder.path("last.rle"), format!("#CXRLE Gen={}\n3o!", u64::MAX)).unwrap();
    for name in ["missing/out.rle", "folder.rle", "in.rle/out.rle", "loop.rle", "out.rle/"] {
        let message = folder.fail(&format!("\"$0\" run last.rle -g 1 -o {name}"));
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn permissions_are_kept_or_follow_the_umask() {
    let folder = Folder::new();
    folder
        .succeed("chmod 664 in.rle; umask 027; \"$0\" run in.rle -o in.rle && \"$0\" run in.rle -o new.rle");
    assert_eq!(folder.read("in.rle"), BLINKER);
    assert_eq!(folder.mode("in.rle"), 0o664);
    assert_eq!(folder.mode("new.rle"), 0o640);
}

#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
    fs::create_dir(folder.path("links")).unwrap();
    for target in ["in.rle", "not-yet.rle"] {
        let link = folder.path(&format!("links/{target}"));
        symlink(format!("../{target}"), &link).unwrap();
        folder.succeed(&format!("\"$0\" run in.rle -o links/{target}"));
        assert!(link.is_symlink());
        assert_eq!(folder.read(target), BLINKER);
    }
}

#[test]
fn streams_are_written_in_place() {
    let folder = Folder::new();
    assert_eq!(folder.succeed("\"$0\" run in.rle -o -"), BLINKER);
    assert!(folder.succeed("\"$0\" run in.rle --format rle -o /dev/stdout").starts_with(BLINKER));

    // Had the file been replaced, the report would have gone to the old one.
    folder.succeed("\"$0\" run in.rle --format rle -o /dev/stdout >> log");
    assert!(folder.read("log").starts_with(&format!("{BLINKER}rule")));

    folder.succeed("mkfifo pipe.rle; cat pipe.rle > copy & \"$0\" run in.rle -o pipe.rle && wait");
    assert_eq!(folder.read("copy"), BLINKER);
    assert!(fs::metadata(folder.path("pipe.rle")).unwrap().file_type().is_fifo());
}
