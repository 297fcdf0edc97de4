//! `lifeboard render`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use lifeboard::render::{Film, Finished, Medium, Order, Stage, ThemeChoice};
use lifeboard::{Budget, Cell, Pattern, Rect, parse_count, parse_size};
use serde_json::json;

use crate::args::{InputArgs, bad_usage, parse_mebibytes};
use crate::destination::Destination;
use crate::{Failure, failure_at, input, is_standard_stream, output, print, warn};

pub const EXAMPLES: &str = "\
Examples:
  lifeboard render pulsar.rle --output pulsar.gif
  lifeboard render acorn.rle --output acorn.gif --generations 5000 --every 25 --dark
  lifeboard render gun.rle --output gun.png --generations 120 --zoom 8 --grid
  echo 'bo$2bo$3o!' | lifeboard render - --output glider.svg --theme plain";

pub const DRAWS_PICTURES: &str = "run writes patterns; for a picture, use lifeboard render";

const STEPS_OF_THE_BAR: f64 = 1000.0;
/// For choosing the length of a GIF. A script's `STEP` can ask for more generations than could ever be run.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct RenderArgs {
    /// The pattern file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    input: InputArgs,
    /// Write it here, in the format of the extension, or to standard output with -
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format of the output, whatever its name
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<Format>,
    /// How many generations a GIF covers, or how many to run for a still [default: one period, or none]
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Give a GIF a frame for every K-th generation [default: 1]
    #[arg(long, value_name = "K", value_parser = parse_count)]
    every: Option<u64>,
    /// Frames a second, up to 50 [default: 2 to 20, by the number of frames]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    fps: Option<f64>,
    /// Pixels a cell: 8, or 1/4 for four cells a pixel [default: to fit]
    #[arg(short, long, value_name = "PIXELS", value_parser = parse_zoom)]
    zoom: Option<f64>,
    /// The size of the picture in pixels [default: that of the cells shown]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u64, u64)>,
    /// Show just these cells: the top left one, and how many across and down
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<(Cell, (u64, u64))>,
    /// aurora, ember, moss, ink, plain, or one of LifeViewer's [default: the pattern's, or aurora]
    #[arg(long, value_name = "NAME")]
    theme: Option<ThemeChoice>,
    /// Use the theme's dark colours
    #[arg(long, overrides_with = "light")]
    dark: bool,
    /// Use the theme's light colours, which is the default
    #[arg(long)]
    light: bool,
    /// Draw grid lines, from 5 pixels a cell
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw none, even if the pattern's script asks for them
    #[arg(long)]
    no_grid: bool,
    /// The most memory that the engines, the frames and the file may use
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = parse_mebibytes)]
    max_memory: u32,
    /// Describe the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Gif,
    Png,
    Svg,
}

/// Whether this is the name, or the extension, of a format that `render` writes.
pub fn draws(name: &str) -> bool {
    Format::from_str(name, true).is_ok()
}

type BadValue = Box<dyn std::error::Error + Send + Sync>;

fn parse_fps(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "write it like 10 or 12.5")
}

fn parse_zoom(text: &str) -> Result<f64, BadValue> {
    match text.strip_prefix("1/") {
        Some(cells) => Ok(1.0 / parse_count(cells)? as f64),
        None => text.parse().map_err(|_| "write it like 8, 0.5 or 1/16".into()),
    }
}

fn parse_area(text: &str) -> Result<(Cell, (u64, u64)), BadValue> {
    let parts: Vec<&str> = text.splitn(3, ',').collect();
    let advice = "write it like -10,-5,40x30";
    let [x, y, size] = parts[..] else { return Err(advice.into()) };
    let coordinate = |text: &str| text.trim().parse().map_err(|_| advice);
    Ok((Cell::new(coordinate(x)?, coordinate(y)?), parse_size(size)?))
}

pub fn render(args: &RenderArgs) -> Result<(), Failure> {
    let path = &args.output;
    let medium = args.medium();
    if is_standard_stream(path) && args.json {
        bad_usage("--json and --output - cannot share standard output");
    }
    // Mistakes in the options are found before the file is read.
    if let Err(error) = args.order(medium, &Pattern::default()) {
        bad_usage(&error.to_string());
    }
    let destination = (!is_standard_stream(path)).then(|| Destination::check(path)).transpose();
    let destination = destination.map_err(|error| failure_at(path, &error))?;
    let pattern = input::read(Some(&args.file), &args.input)?;
    pattern.warnings().for_each(|warning| warn(&warning));

    let order = args.order(medium, &pattern)?;
    if medium != Medium::Gif && (args.fps.is_some() || args.every.is_some()) {
        warn(&"--fps and --every are for a GIF, and a still takes no notice of them");
    }
    match (pattern.extent(), args.area) {
        (None, _) => warn(&"the pattern has no cells"),
        (Some(cells), Some(area)) if misses(area, cells) => warn(&"none of the pattern starts within --area"),
        _ => {}
    }
    let film = Film::new(pattern, order, (args.max_memory as usize).saturating_mul(1 << 20));
    let chooses_length = medium == Medium::Gif && args.generations.is_none() && args.every.is_none();
    let finished = finish(film, if chooses_length { PATIENCE } else { Duration::MAX })?;
    if !finished.remark.is_empty() {
        warn(&finished.remark);
    }
    let Some(destination) = destination else { return print(&finished.bytes) };
    destination.write(&finished.bytes).map_err(|error| failure_at(path, &error))?;
    print(report(&finished, args.json))
}

fn misses((corner, (width, height)): (Cell, (u64, u64)), cells: Rect) -> bool {
    let is_apart =
        |start: i64, length, first, last| start > last || start.saturating_add_unsigned(length) <= first;
    is_apart(corner.x, width, cells.left, cells.right) || is_apart(corner.y, height, cells.top, cells.bottom)
}

impl RenderArgs {
    fn medium(&self) -> Medium {
        let by_name = || Format::from_str(self.output.extension()?.to_str()?, true).ok();
        match self.format.or_else(by_name) {
            Some(Format::Gif) => Medium::Gif,
            Some(Format::Png) => Medium::Png,
            Some(Format::Svg) => Medium::Svg,
            None if output::format_named_by(&self.output).is_some() => {
                bad_usage("render draws a .gif, .png or .svg; for a pattern file, use lifeboard run")
            }
            None => bad_usage(&format!(
                "the name {} does not end in .gif, .png or .svg; change it, or add --format",
                self.output.display()
            )),
        }
    }

    /// What the pattern's script asks for, with the options on top.
    fn order(&self, medium: Medium, pattern: &Pattern) -> Result<Order, Failure> {
        let mut order = Order::suggested_by(pattern);
        order.medium = medium;
        order.generations = self.generations;
        order.every = self.every;
        order.fps = self.fps.or(order.fps);
        order.zoom = self.zoom;
        order.size = self.size;
        order.prefers_dark = self.dark;
        order.has_grid = (order.has_grid || self.grid) && !self.no_grid;
        if let Some(theme) = self.theme {
            order.set_theme(theme);
        }
        if let Some((corner, size)) = self.area {
            order.set_area(corner, size)?;
        }
        order.check()?;
        Ok(order)
    }
}

/// Work that takes more than a moment shows a bar, if standard error is a terminal.
/// It is given up if drawing has not begun within `patience`.
fn finish(mut film: Film, patience: Duration) -> Result<Finished, Failure> {
    let (began, mut bar) = (Instant::now(), None);
    loop {
        if let Some(result) = film.resume(Budget::time(Duration::from_millis(250))) {
            bar.inspect(ProgressBar::finish_and_clear);
            return Ok(result?);
        }
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg:18} {wide_bar} {percent:>3}%, {elapsed}");
            ProgressBar::new(STEPS_OF_THE_BAR as u64).with_style(style.expect("the template is valid"))
        });
        let headway = film.headway();
        if headway.stage != Stage::Drawing && began.elapsed() > patience {
            bar.finish_and_clear();
            return Err("the pattern is slow to run; say how much of it to show with --generations".into());
        }
        bar.set_message(headway.stage.to_string());
        bar.set_position((headway.share * STEPS_OF_THE_BAR) as u64);
    }
}

fn report(finished: &Finished, as_json: bool) -> String {
    let Finished { width, height, frames, zoom, corner, generation, period, .. } = *finished;
    let bytes = finished.bytes.len();
    if as_json {
        let fields = json!({
            "width": width, "height": height, "zoom": zoom, "frames": frames, "period": period,
            "generation": generation, "left": corner.map(|cell| cell.x), "top": corner.map(|cell| cell.y), "bytes": bytes,
        });
        return format!("{fields}\n");
    }
    let zoom = if zoom < 1.0 { format!("1/{}", (1.0 / zoom).round()) } else { zoom.to_string() };
    format!("size        {width}×{height}\nzoom        {zoom}\nframes      {frames}\nbytes       {bytes}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_that_asks_for_an_endless_run_is_given_up() {
        let pattern = Pattern::parse("#C [[ STEP 1e15 ]]\nx = 3, y = 2, rule = B2/S\n2o$2bo!").unwrap();
        let film = Film::new(pattern.clone(), Order::suggested_by(&pattern), 1 << 30);
        assert!(finish(film, Duration::ZERO).unwrap_err().to_string().contains("--generations"));
    }
}
