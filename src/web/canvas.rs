//! A canvas whose pixels are the device's pixels.

use gloo::utils::{document_element, window};
use wasm_bindgen::{Clamped, JsCast, UnwrapThrowExt};
use web_sys::{
    CanvasRenderingContext2d, CanvasWindingRule, Element, HtmlCanvasElement, HtmlElement, ImageData,
};

use super::{DARK, guides, matches_media, second_part};
use crate::page::Scene;
use crate::theme::{Colour, Palette, blend, css};
use crate::view::area::{Area, Layout};
use crate::view::camera::{Camera, Point};
use crate::view::frame::Frame;
use crate::view::raster::Surface;

pub(super) struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    surface: Surface,
    is_dark: bool,
    /// Of the last picture.
    palette: Palette,
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Self {
        let options = super::object(&[("alpha", false.into())]);
        let context = element.get_context_with_context_options("2d", &options).ok().flatten().unwrap_throw();
        Self {
            element,
            context: context.unchecked_into(),
            surface: Surface::default(),
            is_dark: false,
            palette: Palette::default(),
        }
    }

    /// Takes up the size of its parent and the choice of light or dark.
    pub fn measure(&mut self, stage: &Element, panel: Option<&Element>, inset: Option<&Element>) -> Layout {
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
        self.is_dark = prefers_dark();
        Layout {
            size,
            pixel_ratio,
            stage: area_of(stage),
            panel: panel.map(area_of),
            inset: inset.map(area_of),
        }
    }

    /// Hands the colours on to the style sheets, for the controls, the legend and the small pictures.
    fn take_palette(&mut self, scene: &Scene) {
        let palette = scene.palette(self.is_dark);
        if std::mem::replace(&mut self.palette, palette) == palette {
            return;
        }
        // The controls stay light or dark, whatever colours a pattern gives to the board.
        let theme = scene.theme.palette(self.is_dark);
        let style = document_element().unchecked_into::<HtmlElement>().style();
        for (name, colour) in [
            ("--board", theme.dead),
            ("--cell", theme.alive),
            ("--born", theme.born),
            ("--trail", theme.trail),
            ("--warm", theme.warm),
            ("--accent", theme.accent),
        ] {
            _ = style.set_property(name, &css(colour));
        }
    }

    pub fn draw(&mut self, frame: &Frame, scene: &Scene) {
        self.take_palette(scene);
        self.draw_cells(frame, &scene.camera, scene.has_grid_lines);
        if let Some(grid) = scene.border {
            self.draw_border(scene.camera.outline(grid));
        }
        if let Some(guide) = scene.guide.as_ref().filter(|_| second_part::is_linked()) {
            guides::draw(&self.context, guide, &scene.camera, &self.palette, self.surface.pixel_ratio);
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
        let shadow = if self.palette.is_dark() { 0.65 } else { 0.11 };
        self.context.set_fill_style_str(&(css(blend(self.palette.dead, [0; 4], shadow)) + "c8"));
        self.context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
        self.stroke(self.palette.accent, 1.5);
    }

    /// Tints and outlines selections, cursors and objects.
    fn draw_marks(&self, outlines: &[[Point; 4]]) {
        if outlines.is_empty() {
            return;
        }
        self.context.begin_path();
        outlines.iter().for_each(|&corners| self.trace(Some(corners)));
        self.context.set_fill_style_str(&(css(self.palette.mark()) + "22"));
        self.context.fill();
        self.stroke(self.palette.mark(), 2.0);
    }

    fn trace(&self, corners: Option<[Point; 4]>) {
        for (n, corner) in corners.iter().flatten().enumerate() {
            let [x, y] = [corner.x, corner.y].map(|length| (length * self.surface.pixel_ratio).round());
            if n == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
        self.context.close_path();
    }

    fn stroke(&self, colour: Colour, width: f64) {
        self.context.set_stroke_style_str(&css(colour));
        self.context.set_line_width((width * self.surface.pixel_ratio).round());
        self.context.stroke();
    }
}

pub(crate) fn prefers_dark() -> bool {
    matches_media(DARK)
}

/// The canvas fills the window, so the window's coordinates are its own.
fn area_of(element: &Element) -> Area {
    let frame = element.get_bounding_client_rect();
    Area { left: frame.left(), top: frame.top(), right: frame.right(), bottom: frame.bottom() }
}
