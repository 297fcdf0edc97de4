use super::records::{Colouring, Label, Picture, Record, Scrolling, Settings, Summary, View};
use super::{board, link};
use crate::pattern::gzip;
use crate::{Engine, Error, Format, Pattern};

const GLIDER: &str = "#CXRLE Pos=-1152921504606846976,7 Gen=12\n#N Glider\n#O Zoë\n#C Two\n#C lines\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
const VIEW: View = View { x: (-1 << 60, 0.25), y: (8, 0.5), zoom: 12.5 };

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn rle(pattern: &Pattern) -> String {
    pattern.export(Format::Rle).unwrap()
}

fn open_link(fragment: &[u8]) -> Result<(Pattern, View), Error> {
    link::read(&gzip::unpack(&link::from_fragment(fragment)?).map_err(|_| link::cut_off())?)
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let settings = Settings {
        framerate: None,
        generations_per_frame: 1 << 40,
        stop_when_settled: true,
        grid_lines: false,
        scrolling: Scrolling::Trackpad,
        follow: true,
        engine: Some(Engine::HashLife),
        memory_mib: 64,
        colouring: Colouring::Activity,
        preview: true,
        minimap: true,
    };
    let picture = Picture { width: 3, height: 1, path: "M0 0h3".into() };
    let summary =
        Summary { title: "Blinker".into(), generation: 9, population: 1 << 100, is_edited: true, picture };
    let label = Label { name: Some("Mine".into()), time: 1_790_000_000_000, view: VIEW, summary };
    assert_eq!(Settings::from_bytes(&sample("settings-v1")), Ok(settings));
    assert_eq!(Label::from_bytes(&sample("label-v1")), Ok(label));
    assert_eq!(board::read(&sample("board-v1")).unwrap().iter().map(rle).collect::<Vec<_>>(), [GLIDER]);
    let (pattern, view) = open_link(&sample("link-v1")).unwrap();
    assert_eq!((rle(&pattern).as_str(), view), (GLIDER, VIEW));
}

#[test]
fn a_board_keeps_each_of_its_generations() {
    let patterns = [Pattern::default(), Pattern::random(300, 200, 0.3, 1).unwrap()];
    let mut writer = board::Writer::new(&patterns[0]);
    patterns.iter().for_each(|pattern| writer.add(pattern));
    let read = board::read(&writer.finish()).unwrap();
    assert!(read.iter().map(rle).eq(patterns.iter().map(rle)));
}

#[test]
fn a_cut_or_a_changed_byte_is_refused() {
    let (saved, link) = (sample("board-v1"), sample("link-v1"));
    for at in 0..saved.len() {
        let mut changed = saved.clone();
        changed[at] ^= 4;
        assert!(board::read(&saved[..at]).is_err() && board::read(&changed).is_err(), "byte {at}");
    }
    for at in 0..link.len() {
        assert!(
            open_link(&link[..at]).is_err_and(|error| error.to_string().contains("cut off")),
            "byte {at}"
        );
    }
    assert!(open_link(&[&link[..], b")."].concat()).is_ok());
    assert!(open_link(b"v2.abc").is_err_and(|error| error.to_string().contains("newer")));
}

#[test]
fn a_link_holds_a_huge_tree_as_macrocell() {
    let tree = (4..40).fold("[M2]\n**$**$\n".to_owned(), |file, level| {
        file + &format!("{level} {0} {0} {0} {0}\n", level - 3)
    });
    let tree = Pattern::parse(tree).unwrap();
    assert_eq!(link::write(&tree, VIEW, false, true), None);
    let contents = link::write(&tree, VIEW, true, true).unwrap();
    assert_eq!(link::read(&contents).unwrap().0.population(), 1 << 74);
}
