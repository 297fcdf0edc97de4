//! A canvas whose pixels are the device's pixels.

use gloo::utils::window;
use wasm_bindgen::{Clamped, JsCast, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule, HtmlCanvasElement, ImageData};

use crate::view::camera::{Camera, Point};
use crate::view::raster::{Frame, Palette, Surface};

pub struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    surface: Surface,
    palette: Palette,
    /// CSS colours for what is drawn over the cells.
    accent: String,
    veil: String,
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Self {
        let options = super::object(&[("alpha", false.into())]);
        let context = element.get_context_with_context_options("2d", &options).ok().flatten().unwrap_throw();
        Self {
            element,
            context: context.unchecked_into(),
            surface: Surface::default(),
            palette: Palette::default(),
            accent: String::new(),
            veil: String::new(),
        }
    }

    pub fn pixel_ratio(&self) -> f64 {
        self.surface.pixel_ratio
    }

    /// Takes up the size of its parent and the colours of the style sheet. Returns that size.
    pub fn measure(&mut self) -> Point {
        let room = self.element.parent_element().unwrap_throw().get_bounding_client_rect();
        let ratio = window().device_pixel_ratio();
        let [width, height] = [room.width(), room.height()].map(|length| (length * ratio).round().max(1.0));
        (self.surface.width, self.surface.height, self.surface.pixel_ratio) =
            (width as usize, height as usize, ratio);
        // Stretched by even a fraction of a pixel, the picture would blur.
        _ = self.element.style().set_property("width", &super::pixels(width / ratio));
        _ = self.element.style().set_property("height", &super::pixels(height / ratio));

        let style = window().get_computed_style(&self.element).ok().flatten().unwrap_throw();
        let [dead, alive, grid, major_grid, ghost, warm, cool] =
            ["--board", "--cell", "--grid", "--major-grid", "--ghost", "--warm", "--cool"].map(|name| {
                let hex = style.get_property_value(name).unwrap_or_default();
                (u32::from_str_radix(hex.trim().trim_start_matches('#'), 16).unwrap_or(0) << 8 | 0xff)
                    .to_be_bytes()
            });
        self.palette = Palette { dead, alive, grid, major_grid, ghost, warm, cool };
        [self.accent, self.veil] =
            ["--accent", "--veil"].map(|name| style.get_property_value(name).unwrap_or_default());
        Point::new(room.width(), room.height())
    }

    pub fn draw(&mut self, frame: &Frame, camera: &Camera, grid_lines: bool) {
        let (width, height) = (self.surface.width as u32, self.surface.height as u32);
        // Resizing blanks a canvas, so it waits until there is something to draw.
        if (self.element.width(), self.element.height()) != (width, height) {
            self.element.set_width(width);
            self.element.set_height(height);
        }
        self.surface.paint(frame, camera, &self.palette, grid_lines);
        let image = ImageData::new_with_u8_clamped_array(Clamped(self.surface.pixels.as_flattened()), width);
        _ = self.context.put_image_data(&image.unwrap_throw(), 0.0, 0.0);
    }

    /// Veils what lies outside a bounded grid, and draws its border.
    pub fn draw_border(&self, corners: Option<[Point; 4]>) {
        self.context.begin_path();
        self.trace(corners);
        self.context.rect(-9.0, -9.0, self.surface.width as f64 + 18.0, self.surface.height as f64 + 18.0);
        self.context.set_fill_style_str(&self.veil);
        self.context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
        self.stroke(1.5);
    }

    /// Tints and outlines selections, cursors and objects.
    pub fn draw_marks(&self, outlines: &[[Point; 4]]) {
        if outlines.is_empty() {
            return;
        }
        self.context.begin_path();
        outlines.iter().for_each(|&corners| self.trace(Some(corners)));
        self.context.set_fill_style_str(&format!("{}22", self.accent.trim()));
        self.context.fill();
        self.stroke(2.0);
    }

    fn trace(&self, corners: Option<[Point; 4]>) {
        for (n, corner) in corners.iter().flatten().enumerate() {
            let [x, y] = [corner.x, corner.y].map(|length| (length * self.surface.pixel_ratio).round());
            if n == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
        self.context.close_path();
    }

    fn stroke(&self, width: f64) {
        self.context.set_stroke_style_str(&self.accent);
        self.context.set_line_width((width * self.surface.pixel_ratio).round());
        self.context.stroke();
    }
}
