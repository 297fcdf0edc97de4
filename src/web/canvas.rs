//! A canvas whose pixels are the device's pixels.

use gloo::utils::window;
use wasm_bindgen::{Clamped, JsCast, UnwrapThrowExt};
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule, Element, HtmlCanvasElement, ImageData};

use crate::page::Scene;
use crate::view::area::{Area, Layout};
use crate::view::camera::{Camera, Point};
use crate::view::frame::Frame;
use crate::view::palette::Palette;
use crate::view::raster::Surface;

pub(super) struct Canvas {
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

    /// Takes up the size of its parent and the colours of the style sheet.
    pub fn measure(&mut self, stage: &Element, panel: Option<&Element>, minimap: Option<&Element>) -> Layout {
        let size = area_of(&self.element.parent_element().unwrap_throw()).size();
        let pixel_ratio = window().device_pixel_ratio();
        let [width, height] = [size.x, size.y].map(|length| (length * pixel_ratio).round().max(1.0));
        self.surface.width = width as usize;
        self.surface.height = height as usize;
        self.surface.pixel_ratio = pixel_ratio;
        // Stretched by even a fraction of a pixel, the picture would blur.
        for (side, length) in [("width", width), ("height", height)] {
            _ = self.element.style().set_property(side, &format!("{}px", length / pixel_ratio));
        }
        self.read_colours();
        Layout {
            size,
            pixel_ratio,
            stage: area_of(stage),
            panel: panel.map(area_of),
            minimap: minimap.map(area_of),
        }
    }

    fn read_colours(&mut self) {
        let style = window().get_computed_style(&self.element).ok().flatten().unwrap_throw();
        let text = |name| style.get_property_value(name).unwrap_or_default().trim().to_owned();
        let opaque = |name| {
            let rgb = u32::from_str_radix(text(name).trim_start_matches('#'), 16).unwrap_or(0);
            (rgb << 8 | 0xff).to_be_bytes()
        };
        self.palette = Palette {
            dead: opaque("--board"),
            alive: opaque("--cell"),
            grid: opaque("--grid"),
            major_grid: opaque("--major-grid"),
            ghost: opaque("--ghost"),
            warm: opaque("--warm"),
            cool: opaque("--cool"),
        };
        self.accent = text("--accent");
        self.veil = text("--veil");
    }

    pub fn draw(&mut self, frame: &Frame, scene: &Scene) {
        self.draw_cells(frame, &scene.camera, scene.has_grid_lines);
        if let Some(grid) = scene.border {
            self.draw_border(scene.camera.outline(grid));
        }
        let outlines: Vec<_> = scene.marks.iter().filter_map(|&area| scene.camera.outline(area)).collect();
        self.draw_marks(&outlines);
    }

    fn draw_cells(&mut self, frame: &Frame, camera: &Camera, grid_lines: bool) {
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
    fn draw_border(&self, corners: Option<[Point; 4]>) {
        self.context.begin_path();
        self.trace(corners);
        self.context.rect(-9.0, -9.0, self.surface.width as f64 + 18.0, self.surface.height as f64 + 18.0);
        self.context.set_fill_style_str(&self.veil);
        self.context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
        self.stroke(1.5);
    }

    /// Tints and outlines selections, cursors and objects.
    fn draw_marks(&self, outlines: &[[Point; 4]]) {
        if outlines.is_empty() {
            return;
        }
        self.context.begin_path();
        outlines.iter().for_each(|&corners| self.trace(Some(corners)));
        self.context.set_fill_style_str(&format!("{}22", self.accent));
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

/// The canvas fills the window, so the window's coordinates are its own.
fn area_of(element: &Element) -> Area {
    let frame = element.get_bounding_client_rect();
    Area { left: frame.left(), top: frame.top(), right: frame.right(), bottom: frame.bottom() }
}
