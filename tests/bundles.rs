//! Zips, and several files that are opened together.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use lifeboard::{Bundle, Error, ErrorKind, Pattern, Rule, RuleBook};
use rawzip::{CompressionMethod, ZipArchiveWriter};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";
const STILL: &str = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
const UNDER_STILL: &str = "x = 2, y = 1, rule = Still\nAB!";

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, contents) in files {
        let (mut entry, config) =
            archive.new_file(*name).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(contents.as_ref()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn read(files: &[(&str, impl AsRef<[u8]>)], book: &mut RuleBook) -> Result<Bundle, Error> {
    Bundle::read(files.iter().map(|(name, bytes)| (name.to_string(), bytes.as_ref().into())).collect(), book)
}

/// Changes a field of each file's record in a zip's directory.
fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let records: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    records.into_iter().for_each(|at| zip[at + offset..][..value.len()].copy_from_slice(value));
    zip
}

const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const UNPACKED_SIZE: usize = 24;

#[test]
fn a_zip_with_one_pattern_opens_under_its_own_rule() {
    let file = zip(&[
        ("a/pattern.rle", UNDER_STILL),
        ("__MACOSX/a/._pattern.rle", "\0\u{5}\u{16}\u{7}"),
        ("__MACOSX/copy.rle", GLIDER),
        ("make.lua", GLIDER),
        ("README.txt", "Open the pattern, and run it."),
        ("rules/Still.rule", STILL),
    ]);
    let pattern = Pattern::parse(file).unwrap();
    assert_eq!((pattern.rule().to_string().as_str(), pattern.population()), ("Still", 2));
}

#[test]
fn a_zip_and_loose_files_give_the_same_list() {
    let files = [("b/one.rle", UNDER_STILL), ("Still.rule", STILL), ("two", GLIDER), ("bad.rle", "Hello")];
    let (mut first, mut second) = (RuleBook::default(), RuleBook::default());
    let bundles = [read(&files, &mut first), read(&[("all.zip", zip(&files))], &mut second)];
    for (bundle, book) in bundles.into_iter().map(Result::unwrap).zip([first, second]) {
        assert!(bundle.names().eq(["b/one.rle", "two", "bad.rle"]));
        assert_eq!(bundle.rules(), [book.find("Still").unwrap()]);
        let opened = (0..4).map(|index| bundle.open(index, &book, None).ok().map(|it| it.population()));
        assert!(opened.eq([Some(2), Some(5), None, None]));
    }
    assert!(
        Pattern::parse(zip(&files)).unwrap_err().to_string().contains("3 patterns to pick from: \"one.rle\"")
    );
}

#[test]
fn a_faulty_rule_spoils_only_the_patterns_that_need_it() {
    let files = [("one.rle", UNDER_STILL), ("two.rle", GLIDER), ("Still.rule", &format!("{STILL}0,1,2\n"))];
    let mut book = RuleBook::default();
    let bundle = read(&files, &mut book).unwrap();
    let fault = bundle.open(0, &book, None).unwrap_err().to_string();
    assert!(fault.starts_with("\"Still.rule\": line 6: "), "{fault}");
    assert!(bundle.warnings().eq([fault]) && bundle.open(1, &book, None).is_ok());
}

#[test]
fn another_rule_can_stand_in_for_a_missing_one() {
    let mut book = RuleBook::default();
    let bundle = read(&[("", "x = 3, y = 1, rule = Absent:T9,9\nA.C!")], &mut book).unwrap();
    let pattern = bundle.open(0, &book, Some(Rule::LIFE)).unwrap();
    assert_eq!((pattern.rule().to_string().as_str(), pattern.population()), ("B3/S23:T9,9", 2));
    assert!(pattern.warnings().next().unwrap().contains("\"Absent:T9,9\""));
}

#[test]
fn a_zip_that_cannot_be_read_says_why() {
    let sound = || zip(&[("glider.rle", GLIDER)]);
    for (file, kind, cause) in [
        (sound()[..60].to_vec(), ErrorKind::Damaged, "cut off"),
        (with_field(sound(), CHECKSUM, &[0; 4]), ErrorKind::Damaged, "damaged"),
        (with_field(sound(), FLAGS, &[1]), ErrorKind::Unsupported, "encrypted"),
        (with_field(sound(), METHOD, &[12]), ErrorKind::Unsupported, "other than Deflate"),
        (zip(&[("make.lua", GLIDER)]), ErrorKind::NotAPattern, "scripts are not run"),
        (zip(&[("inner.zip", sound())]), ErrorKind::NotAPattern, "none among"),
    ] {
        let error = Pattern::parse(file).expect_err(cause);
        assert!(error.kind() == kind && error.to_string().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_bomb_is_refused_by_its_directory_and_a_lie_there_gains_nothing() {
    // Were these unpacked, they would be found damaged.
    let halves = zip(&[("one.rle", GLIDER), ("two.rle", GLIDER)]);
    let too_large = with_field(halves, UNPACKED_SIZE, &(65u32 << 20).to_le_bytes());
    assert_eq!(Pattern::parse(too_large).unwrap_err().kind(), ErrorKind::TooLarge);
    let understated = with_field(zip(&[("one.rle", [b'b'; 1 << 16])]), UNPACKED_SIZE, &9u32.to_le_bytes());
    assert_eq!(Pattern::parse(understated).unwrap_err().kind(), ErrorKind::Damaged);
}

#[test]
fn many_small_tables_cannot_add_up_to_a_bomb() {
    let all: Vec<String> = (0..=255).map(|state| state.to_string()).collect();
    let table = |n| {
        let settings = "n_states:256\nneighborhood:Moore\nsymmetries:none";
        format!(
            "@RULE Wide{n}\n@TABLE\n{settings}\nvar a={{{}}}\nvar b={{a}}\n1,a,a,b,b,0,0,0,0,2\n",
            all.join(",")
        )
    };
    let files: Vec<_> = (0..400).map(|n| ("Wide.rule", table(n))).collect();
    let mut book = RuleBook::default();
    assert_eq!(read(&files, &mut book).err().map(|error| error.kind()), Some(ErrorKind::TooLarge));
    assert!(book.find("Wide0").is_err());
    assert_eq!(read(&files[..1], &mut book).unwrap().rules().len(), 1);
}

#[test]
fn a_saved_post_may_have_its_pattern_below_its_rule() {
    let rule = "@RULE Below\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";
    let post = format!("{rule}\n#C two cells\nx = 2, y = 1, rule = Below\nAB!\n");
    let mut book = RuleBook::default();
    let bundle = Bundle::read(vec![("post.txt".into(), post.into())], &mut book).unwrap();
    let pattern = bundle.open(0, &book, None).unwrap();
    assert_eq!((pattern.rule().to_string(), pattern.population()), ("Below".into(), 2));
}

#[test]
fn runs_of_states_alone_ask_for_a_header() {
    let error = Pattern::parse("2D$2D$3C!").unwrap_err().to_string();
    assert!(error.contains("rule = LifeHistory"), "{error}");
}
