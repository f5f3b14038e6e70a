//! Encodes a picture as a PNG with a colour palette, which is under half the size of a full-colour
//! PNG.
//!
//! A chart has a few solid colours, and thousands of blended ones along smoothed edges. The solid
//! colours stay exact, and each blended colour becomes the nearest colour of the palette.

use std::collections::BTreeMap;

use crate::show::canvas::{DENSITY, DrawResult, Picture};

const MAX_COLOURS: usize = 256;

/// Colours are added to the palette until none has a [`Colour::error`] above this.
const ACCEPTABLE_ERROR: u64 = 4096;

/// Red, green, blue and an opaque alpha, as one number, which compares more quickly than an array.
type Pixel = u32;

struct Colour {
    pixel: Pixel,
    count: u64,
    /// The index of the nearest palette colour so far, and the square of the distance to it.
    nearest: u8,
    distance: u64,
}

impl Colour {
    /// The total squared error if all pixels of this colour are drawn in the nearest palette
    /// colour.
    fn error(&self) -> u64 {
        self.count * self.distance
    }
}

pub(super) fn png(picture: &Picture) -> DrawResult<Vec<u8>> {
    // Most of a chart is long runs of one colour, and each run needs only one look-up.
    let runs = picture.pixels.as_chunks().0.chunk_by(|one: &[u8; 4], next| one == next);
    let runs: Vec<_> = runs.map(|run| (Pixel::from_be_bytes(run[0]), run.len())).collect();
    let mut colours = colours_of(&runs);
    let palette = choose_palette(&mut colours);

    let mut indices = Vec::with_capacity(picture.pixels.len() / 4);
    for (pixel, length) in runs {
        let index = colours.partition_point(|colour| colour.pixel < pixel);
        indices.resize(indices.len() + length, colours[index].nearest);
    }
    let (mut file, (width, height)) = (Vec::new(), picture.size);
    let mut png = png::Encoder::new(&mut file, DENSITY * width, DENSITY * height);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(palette);
    png.set_filter(png::Filter::NoFilter);
    png.write_header()?.write_image_data(&indices)?;
    Ok(file)
}

/// Lists the picture's different colours, sorted by their pixel values.
fn colours_of(runs: &[(Pixel, usize)]) -> Vec<Colour> {
    let mut counts = BTreeMap::new();
    for &(pixel, length) in runs {
        *counts.entry(pixel).or_default() += length as u64;
    }
    let colour = |(pixel, count)| Colour { pixel, count, nearest: 0, distance: u32::MAX.into() };
    counts.into_iter().map(colour).collect()
}

/// Repeatedly adds the colour with the greatest error to the palette, and updates every colour's
/// `nearest`. Returns the palette as red, green and blue bytes.
fn choose_palette(colours: &mut [Colour]) -> Vec<u8> {
    let mut palette = Vec::new();
    for index in 0..MAX_COLOURS {
        let worst = colours.iter().max_by_key(|colour| colour.error());
        let Some(worst) = worst.filter(|colour| colour.error() > ACCEPTABLE_ERROR) else { break };
        let chosen = worst.pixel.to_be_bytes();
        palette.extend(&chosen[..3]);
        for colour in colours.iter_mut() {
            let own = colour.pixel.to_be_bytes();
            let gap = |channel: usize| u64::from(own[channel].abs_diff(chosen[channel]));
            let distance = gap(0).pow(2) + gap(1).pow(2) + gap(2).pow(2);
            if distance < colour.distance {
                (colour.nearest, colour.distance) = (index as u8, distance);
            }
        }
    }
    palette
}

#[cfg(test)]
mod tests {
    use plotters::prelude::*;
    use tiny_skia::Pixmap;

    use super::*;

    #[test]
    fn flat_colours_stay_exact_and_blends_close() {
        let picture = Picture::blank(200, 100).draw(|area| {
            area.draw(&Rectangle::new([(0, 0), (40, 40)], RGBColor(250, 251, 252).filled()))?;
            for dot in 0..300 {
                let colour = Palette99::pick(dot as usize % 4).mix(0.5).filled();
                area.draw(&Circle::new((50 + dot * 37 % 149, dot * 11 % 97), 4, colour))?;
            }
            Ok(())
        });
        let picture = picture.unwrap();
        let file = png(&picture).unwrap();
        assert!(2 * file.len() < picture.png().unwrap().len());

        let decoded = Pixmap::decode_png(&file).unwrap().take();
        assert_eq!(decoded.len(), picture.pixels.len());
        let row = 4 * 400;
        assert_eq!(decoded[10 * row..][..row / 5], picture.pixels[10 * row..][..row / 5]);
        let errors = decoded.iter().zip(&picture.pixels).map(|(new, old)| new.abs_diff(*old));
        assert!(errors.max() < Some(64));
    }
}
