//! The common names of objects in Life. Each line of `names.txt` is an apgcode, a space and a name.

pub(super) fn find(apgcode: &str) -> Option<&'static str> {
    include_str!("names.txt").lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix(' '))
}
