//! Turns text into glyph outlines. They come from the built-in font, DejaVu Sans, so a chart is the
//! same on every machine. The system's fonts are opened only for a character that DejaVu lacks.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::OutlineCurve::{Cubic, Line, Quad};
use ab_glyph::{Font, FontRef, GlyphId};
use plotters::style::FontStyle;
use tiny_skia::{Path, PathBuilder, Transform};

/// The plotters crate measures a font's size by its line height. Multiplying that by this factor
/// gives the em size of DejaVu Sans.
const EM: f32 = 0.859;

/// The built-in font in its regular and bold weights.
static TYPEFACES: LazyLock<[Mutex<Typeface>; 2]> = LazyLock::new(|| {
    [(dejavu::sans::regular(), 400), (dejavu::sans::bold(), 700)].map(|(bytes, weight)| {
        let built_in = FontRef::try_from_slice(bytes).expect("the built-in font is valid");
        Mutex::new(Typeface { built_in, weight, glyphs: BTreeMap::new() })
    })
});

static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

/// A line of text at font size 1, with the start of its baseline at (0, 0).
pub(super) struct TextLine {
    pub(super) outline: Option<Path>,
    pub(super) width: f32,
    /// Whether any character could not be drawn, and shows as a box.
    pub(super) has_boxes: bool,
}

impl TextLine {
    pub(super) fn new(text: &str, style: FontStyle) -> Self {
        let typeface = &TYPEFACES[usize::from(matches!(style, FontStyle::Bold))];
        let mut typeface = typeface.lock().unwrap_or_else(PoisonError::into_inner);
        typeface.load(text);
        let Typeface { built_in, glyphs, .. } = &*typeface;
        let (mut outline, mut width, mut previous) = (PathBuilder::new(), 0.0, GlyphId(0));
        let mut has_boxes = false;
        for character in text.chars() {
            let (kerned_as, letter) = &glyphs[&character];
            has_boxes |= letter.is_box;
            width += built_in.kern_unscaled(previous, *kerned_as) * scale_of(built_in);
            let place = |path: Path| path.transform(Transform::from_translate(width, 0.0));
            if let Some(path) = letter.outline.clone().and_then(place) {
                outline.push_path(&path);
            }
            width += letter.advance;
            previous = *kerned_as;
        }
        Self { outline: outline.finish(), width, has_boxes }
    }
}

struct Typeface {
    built_in: FontRef<'static>,
    weight: u16,
    /// Caches the outline of each character used so far, with its glyph ID for kerning. The ID is 0
    /// for a glyph from another font.
    glyphs: BTreeMap<char, (GlyphId, Glyph)>,
}

impl Typeface {
    fn load(&mut self, text: &str) {
        let mut missing = Vec::new();
        for character in text.chars() {
            self.glyphs.entry(character).or_insert_with(|| {
                let mut glyph = self.built_in.glyph_id(character);
                if needs_shaping(character) {
                    glyph = GlyphId(0);
                } else if glyph.0 == 0 {
                    missing.push(character);
                }
                (glyph, Glyph::new(&self.built_in, glyph))
            });
        }
        if !missing.is_empty() {
            self.load_from_installed_fonts(missing);
        }
    }

    /// Loads each `missing` character from the system font that has it and is most like DejaVu
    /// Sans.
    fn load_from_installed_fonts(&mut self, mut missing: Vec<char>) {
        // Skip macOS's LastResort font, which has a placeholder for every character.
        let mut faces: Vec<_> = INSTALLED
            .faces()
            .filter(|face| !face.post_script_name.contains("LastResort"))
            .collect();
        faces.sort_by_key(|face| {
            let (name, is_slanted) = (&face.post_script_name, face.style != fontdb::Style::Normal);
            (is_slanted, face.weight.0.abs_diff(self.weight), !name.contains("Sans"), name)
        });
        for face in faces {
            INSTALLED.with_face_data(face.id, |bytes, index| {
                let Ok(font) = FontRef::try_from_slice_and_index(bytes, index) else { return };
                missing.retain(|&character| {
                    let letter = Glyph::new(&font, font.glyph_id(character));
                    // A colour emoji is a bitmap with no outline, so it does not count as found.
                    let is_found = !letter.is_box && letter.outline.is_some();
                    if is_found {
                        self.glyphs.insert(character, (GlyphId(0), letter));
                    }
                    !is_found
                });
            });
            if missing.is_empty() {
                break;
            }
        }
    }
}

/// Whether the character joins its neighbours or runs from right to left. Drawing such characters
/// one by one would misspell the text, so charts show placeholder boxes instead.
fn needs_shaping(character: char) -> bool {
    matches!(character,
        '\u{590}'..='\u{dff}' // Hebrew, Arabic and the scripts of India
        | '\u{f00}'..='\u{109f}' | '\u{1780}'..='\u{18af}' // Tibetan to Mongolian
        | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' // more Hebrew and Arabic
        | '\u{200d}' | '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}' // parts of an emoji
    )
}

struct Glyph {
    outline: Option<Path>,
    advance: f32,
    is_box: bool,
}

impl Glyph {
    fn new(font: &FontRef, glyph: GlyphId) -> Self {
        let scale = scale_of(font);
        let mut path = PathBuilder::new();
        for curve in font.outline(glyph).map(|outline| outline.curves).unwrap_or_default() {
            let (Line(from, _) | Quad(from, ..) | Cubic(from, ..)) = curve;
            if path.last_point() != Some((from.x, from.y).into()) {
                path.move_to(from.x, from.y);
            }
            match curve {
                Line(_, to) => path.line_to(to.x, to.y),
                Quad(_, via, to) => path.quad_to(via.x, via.y, to.x, to.y),
                Cubic(_, one, two, to) => path.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y),
            }
        }
        // A font's y axis points up, and a picture's points down.
        let outline =
            path.finish().and_then(|it| it.transform(Transform::from_scale(scale, -scale)));
        let advance = font.h_advance_unscaled(glyph) * scale;
        Self { outline, advance, is_box: glyph.0 == 0 }
    }
}

fn scale_of(font: &FontRef) -> f32 {
    EM / font.units_per_em().unwrap_or(1000.0)
}
