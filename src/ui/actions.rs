//! Carries out what a button or a key asks for.

use web_sys::{File, HtmlElement};
use yew::Callback;

use super::state::Page;
use crate::protocol::{Command, EngineChoice, Settings};
use crate::view::camera::Point;
use crate::view::keys::Action;
use crate::web::files;

const PAN_PIXELS: f64 = 80.0;

impl Page {
    pub fn act(self, action: Action) {
        match action {
            Action::PlayOrPause => {
                // Set at once, so that a second press before the worker answers means the opposite.
                self.playing.set(!self.playing.get());
                self.command(if self.playing.get() { Command::Play } else { Command::Pause });
            }
            Action::Step => {
                self.command(Command::Advance { generations: 1, engine: EngineChoice::AsInSettings })
            }
            Action::Clear => self.command(Command::Clear),
            Action::Fit => self.attempt(async move {
                self.fit(self.stats().await?.envelope);
                Ok(())
            }),
            Action::ToggleGrid => self.configure(|settings| settings.grid_lines ^= true),
            Action::Faster => self.configure(Settings::speed_up),
            Action::Slower => self.configure(Settings::slow_down),
            Action::LongerFrames => self.configure(Settings::lengthen_frames),
            Action::ShorterFrames => self.configure(Settings::shorten_frames),
            Action::ZoomIn => self.move_camera(|camera| camera.set_zoom(camera.zoom * 2.0)),
            Action::ZoomOut => self.move_camera(|camera| camera.set_zoom(camera.zoom / 2.0)),
            Action::Pan(dx, dy) => {
                self.move_camera(|camera| {
                    camera.pan(Point::new(-f64::from(dx) * PAN_PIXELS, -f64::from(dy) * PAN_PIXELS))
                });
            }
            Action::Cancel if self.panel.get().is_some() => self.close_panel(),
            Action::Cancel => self.command(Command::Pause),
            Action::Open => {
                self.close_panel();
                self.file_input.cast::<HtmlElement>().inspect(|input| input.click());
            }
            Action::Save => self.save_as("rle"),
            Action::Show(panel) if self.panel.get() == Some(panel) => self.close_panel(),
            Action::Show(panel) => self.panel.set(Some(panel)),
        }
    }

    pub fn on<E>(self, action: Action) -> Callback<E> {
        Callback::from(move |_| self.act(action))
    }

    pub fn close_panel(self) {
        self.panel.set(None);
        self.focus_board();
    }

    pub fn focus_board(self) {
        self.canvas_element().map(|canvas| canvas.focus());
    }

    pub fn open_file(self, file: File) {
        self.attempt(async move {
            let opened = async { self.open(&files::read(&file).await?).await };
            opened.await.map_err(|message| format!("Could not open {}: {message}", file.name()))
        });
    }
}
