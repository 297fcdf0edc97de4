//! The page.

fn main() {
    lifeboard::start_page();
}
