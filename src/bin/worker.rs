//! The worker that runs the board.

fn main() {
    lifeboard::start_worker();
}
