//! Counts to pixels. Every device pixel is set by hand, so nothing is ever blurred by scaling.

use super::camera::Camera;
use super::hexagons::SMALLEST_HEXAGON;
use crate::geometry::Cell;
use crate::protocol::{GHOST, Region, shade};

/// Grid lines start at this zoom, and reach full strength at twice it.
const GRID_ZOOM: f64 = 5.0;
const CELLS_PER_MAJOR_LINE: i64 = 10;
/// A frame with no more lit bins than this has them drawn larger, or they would be lost.
const FEW_BINS: usize = 200;

/// Red, green, blue and alpha, in the order of a canvas.
pub(crate) type Colour = [u8; 4];

#[derive(Clone, Copy, Default)]
pub(crate) struct Palette {
    pub dead: Colour,
    pub alive: Colour,
    pub grid: Colour,
    pub major_grid: Colour,
    pub ghost: Colour,
    /// The two ends of the colourings: orange and blue, which colour-blind people tell apart.
    pub warm: Colour,
    pub cool: Colour,
}

impl Palette {
    fn of_shade(&self, value: u8) -> Colour {
        let age = f64::from(value % shade::STEPS) / f64::from(shade::STEPS - 1);
        match value {
            shade::ALIVE => self.alive,
            shade::BORN => blend(self.dead, self.cool, 0.45),
            shade::DYING => self.warm,
            ..shade::TRAIL => blend(self.warm, self.cool, age),
            _ => blend(self.dead, self.warm, 0.4 * (1.0 - age)),
        }
    }
}

fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|n| {
        (f64::from(from[n]) + (f64::from(to[n]) - f64::from(from[n])) * share).round() as u8
    })
}

/// One answer from the worker.
pub(crate) struct Frame {
    pub region: Region,
    bins: Vec<u8>,
    is_coloured: bool,
}

impl Frame {
    pub fn new(region: Region, bins: Vec<u8>) -> Self {
        let mut frame = Self { region, bins, is_coloured: false };
        if region.scale >= 8 {
            frame.enlarge_if_sparse();
        }
        frame
    }

    /// False unless the frame has single cells.
    pub fn is_alive(&self, cell: Cell) -> bool {
        let origin = self.region.origin;
        let bin = self.bin(cell.x.saturating_sub(origin.x), cell.y.saturating_sub(origin.y));
        self.region.scale == 1 && !matches!(bin, 0 | shade::BORN | shade::TRAIL..)
    }

    /// Zero beyond the frame.
    pub(super) fn bin(&self, column: i64, row: i64) -> u8 {
        let (columns, rows) = (i64::from(self.region.columns), i64::from(self.region.rows));
        if (0..columns).contains(&column) && (0..rows).contains(&row) {
            self.bins[(row * columns + column) as usize]
        } else {
            0
        }
    }

    pub fn coloured(region: Region, bins: Vec<u8>) -> Self {
        Self { region, bins, is_coloured: true }
    }

    fn enlarge_if_sparse(&mut self) {
        let (columns, rows) = (self.region.columns as usize, self.region.rows as usize);
        let lit: Vec<usize> =
            (0..self.bins.len()).filter(|&bin| self.bins[bin] != 0).take(FEW_BINS + 1).collect();
        if lit.len() > FEW_BINS {
            return;
        }
        for (x, y) in lit.into_iter().map(|bin| (bin % columns, bin / columns)) {
            for row in y.saturating_sub(1)..rows.min(y + 2) {
                let halo = &mut self.bins[row * columns..][x.saturating_sub(1)..columns.min(x + 2)];
                halo.iter_mut().for_each(|bin| *bin = (*bin).max(1));
            }
            self.bins[y * columns + x] = self.bins[y * columns + x].max(GHOST - 1);
        }
    }

    /// Any life at all is plain to see; the rest of the range tells ash from a fresh soup.
    fn shades(&self, palette: &Palette) -> [Colour; 256] {
        let full = if self.region.holds_counts() { self.region.scale.pow(2) as f64 } else { 255.0 };
        std::array::from_fn(|value| match value {
            0 => palette.dead,
            _ if value == usize::from(GHOST) => palette.ghost,
            _ if self.is_coloured => palette.of_shade(value as u8),
            _ => {
                blend(palette.dead, palette.alive, 0.36 + 0.64 * (value as f64 / full / 0.45).min(1.0).sqrt())
            }
        })
    }
}

/// What lies under one row or column of pixels.
#[derive(Clone, Copy, PartialEq)]
struct Track {
    /// Out of range beyond the frame.
    bin: usize,
    line: Line,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    None,
    Minor,
    Major,
}

#[derive(Default)]
pub(crate) struct Surface {
    pub width: usize,
    pub height: usize,
    /// Device pixels to a CSS pixel.
    pub pixel_ratio: f64,
    pub pixels: Vec<Colour>,
}

impl Surface {
    pub(super) fn line_width(&self) -> f64 {
        (self.pixel_ratio * 0.7).round().max(1.0)
    }

    /// Draws `frame` as `camera` sees it, which need not be the view it was made for.
    pub fn paint(&mut self, frame: &Frame, camera: &Camera, palette: &Palette, grid_lines: bool) {
        self.pixels.resize(self.width * self.height, palette.dead);
        let Region { origin, columns, rows, scale } = frame.region;
        let has_grid = grid_lines && scale == 1 && camera.zoom >= GRID_ZOOM;
        let shades = frame.shades(palette);
        if camera.is_hexagonal && scale == 1 && camera.zoom >= SMALLEST_HEXAGON {
            return self.paint_hexagons(frame, camera, &shades, has_grid.then_some(palette.major_grid));
        }
        let corner = camera.point_of(origin);
        let bin_width = scale as f64 * camera.zoom * self.pixel_ratio;
        let line_width = self.line_width();
        let tracks = |pixels: usize, start: f64, bin_size: f64, first_cell: i64| -> Vec<Track> {
            let bin_at = |pixel: f64| ((pixel + 0.5 - start * self.pixel_ratio) / bin_size).floor() as i64;

            let track = |pixel: f64| {
                let bin = bin_at(pixel);
                let line = match has_grid && bin != bin_at(pixel - line_width) {
                    false => Line::None,
                    true if first_cell.wrapping_add(bin) % CELLS_PER_MAJOR_LINE == 0 => Line::Major,
                    true => Line::Minor,
                };
                Track { bin: usize::try_from(bin).unwrap_or(usize::MAX), line }
            };
            (0..pixels).map(|pixel| track(pixel as f64)).collect()
        };
        // Small hexagons are drawn as squares, with each row of pixels reading the columns from further along.
        let (slant, pitch) = camera.slant_and_pitch();
        let shift = |y: usize| (y as f64 * slant / pitch) as usize;
        let across =
            tracks(self.width + shift(self.height), corner.x + corner.y * slant / pitch, bin_width, origin.x);
        let down = tracks(self.height, corner.y, bin_width * pitch, origin.y);

        let strength = (camera.zoom / GRID_ZOOM / 2.0).min(1.0);
        let line_colour = |line| {
            blend(palette.dead, if line == Line::Major { palette.major_grid } else { palette.grid }, strength)
        };
        let verticals = across.iter().enumerate().filter(|(_, track)| track.line != Line::None);
        let verticals: Vec<(usize, Colour)> =
            verticals.map(|(x, track)| (x, line_colour(track.line))).collect();

        for (y, &track) in down.iter().enumerate() {
            let start = y * self.width;
            if y > 0 && down[y - 1] == track && shift(y - 1) == shift(y) {
                self.pixels.copy_within(start - self.width..start, start);
                continue;
            }
            let pixels = &mut self.pixels[start..][..self.width];
            if track.line != Line::None {
                pixels.fill(line_colour(track.line));
            } else if track.bin < rows as usize {
                let bins = &frame.bins[track.bin * columns as usize..][..columns as usize];
                for (pixel, column) in pixels.iter_mut().zip(&across[shift(y)..]) {
                    *pixel = shades[usize::from(bins.get(column.bin).copied().unwrap_or(0))];
                }
            } else {
                pixels.fill(palette.dead);
            }
            if track.line != Line::Major {
                verticals.iter().for_each(|&(x, colour)| pixels[x] = colour);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Universe;
    use crate::view::camera::{Point, Position};

    const PALETTE: Palette = Palette {
        dead: [0, 0, 0, 255],
        alive: [255; 4],
        grid: [0, 0, 100, 255],
        major_grid: [0, 0, 200, 255],
        ghost: [0, 99, 0, 255],
        warm: [9; 4],
        cool: [8; 4],
    };

    fn picture(cell: Cell, zoom: f64, pixel_ratio: f64, grid_lines: bool) -> Vec<Colour> {
        let mut universe = Universe::default();
        universe.set(cell, true).unwrap();
        let camera = Camera {
            free: Default::default(),
            x: Position::at(cell.x),
            y: Position::at(cell.y),
            zoom,
            size: Point::new(80.0, 80.0),
            is_hexagonal: false,
        };
        let region = camera.region(pixel_ratio);
        let bins = universe.read_region_scale(
            region.origin.x,
            region.origin.y,
            region.columns,
            region.rows,
            region.scale,
        );
        let side = (80.0 * pixel_ratio) as usize;
        let mut surface = Surface { width: side, height: side, pixel_ratio, pixels: Vec::new() };
        surface.paint(&Frame::new(region, bins.unwrap()), &camera, &PALETTE, grid_lines);
        surface.pixels
    }

    #[test]
    fn a_cell_has_hard_edges_at_a_fractional_pixel_ratio() {
        let pixels = picture(Cell::new(3, 4), 8.0, 1.25, false);
        assert_eq!(pixels.iter().filter(|&&pixel| pixel == PALETTE.alive).count(), 100);
        assert!(pixels.iter().all(|&pixel| pixel == PALETTE.alive || pixel == PALETTE.dead));
    }

    #[test]
    fn a_hexagon_is_clicked_exactly_where_it_is_drawn() {
        let camera =
            Camera { zoom: 30.0, size: Point::new(80.0, 80.0), is_hexagonal: true, ..Camera::default() };
        let region = Region { origin: Cell::new(0, 0), columns: 1, rows: 1, scale: 1 };
        let mut surface = Surface { width: 80, height: 80, pixel_ratio: 1.0, pixels: Vec::new() };
        surface.paint(&Frame::new(region, vec![1]), &camera, &PALETTE, false);
        let is_clicked = |n: usize| {
            camera.cell_at(Point::new((n % 80) as f64 + 0.49, (n / 80) as f64 + 0.5)) == Some(region.origin)
        };
        let lit: Vec<usize> = (0..6400).filter(|&n| surface.pixels[n] == PALETTE.alive).collect();
        let mismatches = (0..6400).filter(|n| lit.contains(n) != is_clicked(*n)).count();
        // A regular hexagon 30 wide is 34.6 tall and has an area of 779. A pixel on its side may go either way.
        assert!(
            lit.len().abs_diff(779) < 10
                && (lit[lit.len() - 1] / 80 - lit[0] / 80).abs_diff(34) <= 1
                && mismatches < 25
        );
    }

    #[test]
    fn the_picture_is_the_same_far_from_home() {
        let far = (1 << 60) / 10 * 10;
        assert!(picture(Cell::new(far, -far), 13.7, 1.5, true) == picture(Cell::new(0, 0), 13.7, 1.5, true));
    }

    #[test]
    fn a_lone_cell_shows_at_every_zoom() {
        for power in 0..55 {
            let pixels = picture(Cell::new(-77, 1234), 1.37 / 2f64.powi(power), 0.8, true);
            assert!(pixels.iter().any(|pixel| pixel[0] > 140), "zoom 2^-{power}");
        }
    }
}
