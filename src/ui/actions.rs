//! Carries out what a button or a key asks for.

use js_sys::Uint8Array;
use web_sys::{File, HtmlElement};
use yew::Callback;

use super::state::{Page, Tone};
use crate::Error;
use crate::protocol::{Command, Edit, EngineChoice, Settings, Source};
use crate::view::camera::Point;
use crate::view::keys::{Action, Tool};
use crate::web::client::Outcome;
use crate::web::{clipboard, files, gzip, no_bytes, random_seed};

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
            Action::StepBack => self.command(Command::StepBack),
            Action::Reset => self.command(Command::Reset),
            Action::Clear => {
                self.command(Command::Clear);
                self.say(Tone::Hint, "Tap cells to add them, or pick the pencil and drag");
            }
            Action::Undo => self.command(Command::Undo),
            Action::Redo => self.command(Command::Redo),

            Action::Faster => self.configure(Settings::speed_up),
            Action::Slower => self.configure(Settings::slow_down),
            Action::LongerFrames => self.configure(Settings::lengthen_frames),
            Action::ShorterFrames => self.configure(Settings::shorten_frames),
            Action::ToggleGrid => self.configure(|settings| settings.grid_lines ^= true),
            Action::Fit => {
                self.attempt(async move { self.stats().await.map(|stats| self.fit(stats.envelope)) })
            }
            Action::ZoomIn => self.move_camera(|camera| camera.set_zoom(camera.zoom * 2.0)),
            Action::ZoomOut => self.move_camera(|camera| camera.set_zoom(camera.zoom / 2.0)),
            Action::Pan(dx, dy) => {
                self.move_camera(|camera| {
                    camera.pan(Point::new(-f64::from(dx) * PAN_PIXELS, -f64::from(dy) * PAN_PIXELS))
                });
            }

            Action::Use(tool) => {
                self.cancel_drag();
                self.tool.set(tool);
            }
            Action::SelectAll => {
                self.tool.set(Tool::Select);
                self.command(Command::SelectAll);
            }
            Action::Nudge(dx, dy) => self.nudge(dx.into(), dy.into()),
            Action::Confirm => self.confirm(),
            Action::Turn(turn) => self.turn(turn),
            Action::Erase => self.command(Command::Edit(Edit::Erase)),
            Action::FillSelection => self.command(Command::Edit(Edit::Fill { seed: random_seed().into() })),
            Action::Copy => self.copy(false),
            Action::Cut => self.copy(true),
            Action::Paste => {
                wasm_bindgen_futures::spawn_local(async move { self.paste(clipboard::read().await) })
            }
            Action::OpenGhost => self.attempt(self.open(Source::Ghost, &no_bytes())),
            Action::ToggleLens => self.toggle_lens(),
            Action::Cancel => self.cancel(),

            Action::Open => {
                self.close_panel();
                self.file_input.cast::<HtmlElement>().inspect(|input| input.click());
            }
            Action::Save => self.download_whole(self.notes.get().name, None),
            Action::Show(panel) if self.panel.get() == Some(panel) => self.close_panel(),
            Action::Show(panel) => {
                self.notice.set(self.notice.get().filter(|notice| notice.tone != Tone::Welcome));
                self.panel.set(Some(panel));
            }
        }
    }

    /// Cancels one thing, the most passing first.
    fn cancel(self) {
        let editing = self.editing.get();
        if self.cancel_drag() {
        } else if self.panel.get().is_some() {
            self.close_panel();
        } else if editing.ghost.is_some() {
            self.command(Command::DropGhost);
        } else if self.key_cursor.get().is_some() {
            self.key_cursor.set(None);
        } else if editing.selection.is_some() && self.status.get().jump.is_none() {
            self.command(Command::Select(None));
        } else {
            self.command(Command::Pause);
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
            let opened = async { self.open_bytes(files::read(&file).await?).await };
            opened.await.map_err(|message| format!("Could not open {}: {message}", file.name()))
        });
    }

    /// Opens a file that may be gzipped.
    pub async fn open_bytes(self, file: Uint8Array) -> Outcome<()> {
        let file = gzip::unpack(file).await.map_err(|failure| Error::from(failure).to_string())?;
        self.open(Source::File, &file).await
    }

    /// Downloads the board, or a saved one, as RLE or, if it is too big for that, as macrocell.
    pub fn download_whole(self, name: String, saved: Option<Uint8Array>) {
        let command = Command::ExportWhole { is_saved: saved.is_some() };
        let reply = self.client().ask_with(command, &saved.unwrap_or_else(no_bytes));
        self.attempt(async move {
            let file = reply.await?.bytes;
            files::download(
                &(files::safe_name(&name) + if file.get_index(0) == b'[' { ".mc" } else { ".rle" }),
                &file,
            );
            Ok(())
        });
    }
}
