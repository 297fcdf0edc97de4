//! The steps that the speed keys and buttons move through.

use crate::protocol::Settings;

/// The highest framerate short of "max".
pub(crate) const TOP_FRAMERATE: u8 = 60;
const FRAMERATES: [u8; 10] = [1, 2, 3, 5, 10, 15, 20, 30, 45, TOP_FRAMERATE];
pub(crate) const MOST_GENERATIONS_PER_FRAME: u64 = 1 << 60;

impl Settings {
    pub fn speed_up(&mut self) {
        self.framerate = self.framerate.and_then(|now| FRAMERATES.into_iter().find(|&rate| rate > now));
    }

    pub fn slow_down(&mut self) {
        let now = self.framerate.unwrap_or(u8::MAX);
        self.framerate = FRAMERATES.into_iter().rfind(|&rate| rate < now).or(Some(1));
    }

    pub fn lengthen_frames(&mut self) {
        self.generations_per_frame =
            (self.generations_per_frame + 1).next_power_of_two().min(MOST_GENERATIONS_PER_FRAME);
    }

    pub fn shorten_frames(&mut self) {
        self.generations_per_frame = (self.generations_per_frame.next_power_of_two() / 2).max(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_from_any_value_land_on_the_ladder_and_stop_at_its_ends() {
        let after = |framerate, generations_per_frame, change: fn(&mut Settings)| {
            let mut settings = Settings { framerate, generations_per_frame, ..Settings::default() };
            change(&mut settings);
            (settings.framerate, settings.generations_per_frame)
        };
        assert_eq!(after(Some(7), 1, Settings::speed_up), (Some(10), 1));
        assert_eq!(after(Some(60), 1, Settings::speed_up), (None, 1));
        assert_eq!(after(None, 1, Settings::slow_down), (Some(60), 1));
        assert_eq!(after(Some(1), 1, Settings::slow_down), (Some(1), 1));
        assert_eq!(after(None, 30, Settings::lengthen_frames), (None, 32));
        assert_eq!(after(None, 30, Settings::shorten_frames), (None, 16));
        assert_eq!(after(None, 1, Settings::shorten_frames), (None, 1));
        assert_eq!(after(None, 1 << 60, Settings::lengthen_frames), (None, 1 << 60));
    }
}
