//! The settings: the user's own, which are stored, and what the board's script lays over them.

use super::bytes::Bytes;
use super::outbox::Outbox;
use super::purpose::{Purpose, StoragePurpose};
use super::slot::{Contents, Slot};
use super::storage::StorageAnswer;
use crate::protocol::{Command, Settings, Style};
use crate::script::{Script, Speed};
use crate::stored;
use crate::theme::Theme;
use crate::view::pace::MOST_GENERATIONS_PER_FRAME;

/// A phone closes a tab that takes much more.
const PHONE_MEMORY_MIB: u32 = 256;

pub(super) struct Preferences {
    settings: Settings,
    slot: Slot,
    /// A change that is made before the stored settings arrive wins over them.
    is_changed: bool,
    scripted: Scripted,
    overruled: Overruled,
    /// The worker then reports where the cells are, whatever the user has set.
    is_following: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Scripted {
    pub speed: Option<Speed>,
    pub theme: Option<Theme>,
    pub grid: Option<bool>,
}

/// What the user has changed on this board, and the script no longer has a say in.
#[derive(Clone, Copy, Default, PartialEq)]
struct Overruled {
    speed: Option<Speed>,
    theme: bool,
    grid_lines: bool,
}

impl Preferences {
    pub fn load(is_phone: bool, outbox: &mut Outbox) -> Self {
        let mut settings = Settings::default();
        if is_phone {
            settings.memory_mib = PHONE_MEMORY_MIB;
        }
        let slot = Slot::new("settings");
        slot.read(StoragePurpose::ReadSettings, outbox);
        Self {
            settings,
            slot,
            is_changed: false,
            scripted: Scripted::default(),
            overruled: Overruled::default(),
            is_following: false,
        }
    }

    /// Those in force.
    pub fn settings(&self) -> Settings {
        let Self { settings: own, scripted: Scripted { speed, theme, grid }, overruled, .. } = *self;
        let speed = overruled.speed.or(speed).unwrap_or(speed_of(own));
        Settings {
            framerate: speed.framerate,
            generations_per_frame: speed.generations_per_frame.min(MOST_GENERATIONS_PER_FRAME),
            theme: theme.filter(|_| !overruled.theme).unwrap_or(own.theme),
            grid_lines: grid.filter(|_| !overruled.grid_lines).unwrap_or(own.grid_lines),
            ..own
        }
    }

    pub fn obey(&mut self, scripted: Scripted, is_following: bool, outbox: &mut Outbox) {
        if (scripted, is_following) != (self.scripted, self.is_following) {
            (self.scripted, self.is_following) = (scripted, is_following);
            self.tell_worker(outbox);
        }
    }

    pub fn forget_overruling(&mut self, outbox: &mut Outbox) {
        if std::mem::take(&mut self.overruled) != Overruled::default() {
            self.tell_worker(outbox);
        }
    }

    pub fn is_overruling(&self) -> bool {
        self.overruled != Overruled::default()
    }

    pub fn has_overruled_theme(&self) -> bool {
        self.overruled.theme
    }

    /// What the user has chosen, that this script would not show to others.
    pub fn style_beside(&self, script: &Script) -> Style {
        let start = &script.start;
        let (own, usual) = (self.settings, Settings::default());
        let speed = match start.speed {
            Some(_) => self.overruled.speed,
            None => Some(speed_of(own)).filter(|&speed| speed != speed_of(usual)),
        };
        let has_theme = if start.theme.is_some() || !script.colours.is_empty() {
            self.overruled.theme
        } else {
            own.theme != usual.theme
        };
        Style { speed, theme: has_theme.then_some(own.theme) }
    }

    pub fn receive(&mut self, answer: StorageAnswer, outbox: &mut Outbox) {
        match self.slot.receive(answer, stored::settings::read, outbox) {
            Contents::Found(settings) if !self.is_changed => self.settings = settings,
            Contents::Nothing if !self.is_changed => {}
            _ => self.store(outbox),
        }
        self.tell_worker(outbox);
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings), outbox: &mut Outbox) {
        let (own, before) = (self.settings, self.settings());
        let mut after = before;
        change(&mut after);
        // What is left as the script had it must not become the user's own.
        fn keep<T: PartialEq>(own: T, before: T, after: T, is_overruled: &mut bool) -> T {
            *is_overruled |= before != after;
            if before == after { own } else { after }
        }
        let overruled = &mut self.overruled;
        let mut own_speed = speed_of(own);
        if speed_of(after) != speed_of(before) {
            own_speed.framerate = after.framerate;
            // A script's long step, left as it was, would be too long for the next board.
            if after.generations_per_frame != before.generations_per_frame || after.generations_per_frame == 1
            {
                own_speed.generations_per_frame = after.generations_per_frame;
            }
            overruled.speed = Some(speed_of(after));
        }
        self.settings = Settings {
            framerate: own_speed.framerate,
            generations_per_frame: own_speed.generations_per_frame,
            theme: keep(own.theme, before.theme, after.theme, &mut overruled.theme),
            grid_lines: keep(own.grid_lines, before.grid_lines, after.grid_lines, &mut overruled.grid_lines),
            ..after
        };
        self.is_changed = true;
        self.store(outbox);
        self.tell_worker(outbox);
    }

    pub fn tell_worker(&self, outbox: &mut Outbox) {
        let settings = Settings { follow: self.settings.follow || self.is_following, ..self.settings() };
        outbox.ask_ahead(Command::Configure(settings), Bytes::default(), Purpose::Configure);
    }

    fn store(&self, outbox: &mut Outbox) {
        self.slot.write(stored::settings::write(&self.settings), StoragePurpose::WriteSettings, outbox);
    }
}

fn speed_of(settings: Settings) -> Speed {
    Speed { framerate: settings.framerate, generations_per_frame: settings.generations_per_frame }
}
