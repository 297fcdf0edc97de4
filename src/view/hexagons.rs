//! Draws the cells of a hexagonal rule as hexagons, a row of pixels at a time.

use super::camera::{Camera, HEX_ROW_PITCH};
use super::frame::{Frame, Shades};
use super::palette::Colour;
use super::raster::Surface;

/// Below this, a hexagon is no more than a dot.
pub(super) const SMALLEST_HEXAGON: f64 = 4.0;

impl Surface {
    /// Each cell is drawn over `gaps`, a little smaller than its share if there is a grid.
    pub(super) fn paint_hexagons(
        &mut self,
        frame: &Frame,
        camera: &Camera,
        shades: &[Shades],
        gaps: Option<Colour>,
    ) {
        let corner = camera.point_of(frame.region.origin);
        let (left, top) = (corner.x * self.pixel_ratio, corner.y * self.pixel_ratio);
        let width = camera.zoom * self.pixel_ratio;
        let pitch = width * HEX_ROW_PITCH;
        let apothem = width / 2.0 - if gaps.is_some() { self.line_width() / 2.0 } else { 0.0 };

        for (y, pixels) in self.pixels.chunks_exact_mut(self.width).enumerate() {
            pixels.fill(gaps.unwrap_or(shades[0][0]));
            let rows_down = (y as f64 + 0.5 - top) / pitch - 0.5;
            // The points of one row reach in between those of the next.
            for row in [rows_down.floor(), rows_down.floor() + 1.0] {
                let reach = (2.0 * apothem - (rows_down - row).abs() * pitch * 3f64.sqrt()).min(apothem);
                let first_centre = left + width * (0.5 - (row + 0.5) / 2.0);
                let (first, last) =
                    ((-first_centre / width).floor(), ((self.width as f64 - first_centre) / width).ceil());
                for column in (first as i64..=last as i64).filter(|_| reach > 0.0) {
                    let centre = first_centre + column as f64 * width;
                    let [start, end] =
                        [centre - reach, centre + reach].map(|x| (x.round() as usize).min(self.width));
                    let (bin, state) = frame.bin(column, row as i64);
                    pixels[start..end].fill(shades[usize::from(state)][usize::from(bin)]);
                }
            }
        }
    }
}
