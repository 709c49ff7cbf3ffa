//! Fits charts into the unit square, all at one scale. The tallest goes first, and each drops as low as its outline lets
//! it, after Bruno Lévy and others.

use glam::Vec2;

use super::{charts::Chart, raster};

/// The square is this many columns wide, or this many for each chart along its side if that is more.
const COLUMNS: usize = 512;
const COLUMNS_PER_CHART: usize = 12;
/// Between charts, in columns.
const GUTTER: usize = 3;
/// Only so many of the largest are tried in every column. The rest are tried at a few places after the last one's.
const CAREFULLY_PLACED: usize = 1500;
const HASTY_TRIES: usize = 8;
/// The share of the square that the first try would fill, and how much each later one shrinks.
const FIRST_FILL: f32 = 0.8;
const SHRINKING: f32 = 0.96;

/// The UVs of each of `count` triangles.
pub(super) fn packed(mut charts: Vec<Chart>, count: usize) -> Vec<[Vec2; 3]> {
    charts.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let columns = COLUMNS.max(COLUMNS_PER_CHART * charts.len().isqrt());
    let area: f32 =
        charts.iter().flat_map(|chart| &chart.triangles).map(|triangle| raster::area(triangle.1).abs()).sum();
    let widest = charts.iter().map(|chart| chart.size.x).fold(0.0, f32::max);
    let first = (columns as f32 * (FIRST_FILL / area).sqrt()).min((columns - 2 * GUTTER) as f32 / widest);
    let mut scales = std::iter::successors(Some(first), |scale| Some(scale * SHRINKING));
    let fitted = scales.find_map(|scale| Some((scale, corners(&charts, scale, columns)?)));
    let (scale, corners) = fitted.expect("charts that are small enough always fit");

    let mut uvs = vec![[Vec2::ZERO; 3]; count];
    for (chart, corner) in charts.iter().zip(corners) {
        for &(triangle, points) in &chart.triangles {
            uvs[triangle] = points.map(|point| (corner + point * scale) / columns as f32);
        }
    }
    uvs
}

/// Where each chart's origin goes, in columns; or nothing if they do not all fit.
fn corners(charts: &[Chart], scale: f32, columns: usize) -> Option<Vec<Vec2>> {
    let margin = GUTTER as f32 / 2.0;
    let (mut skyline, mut cursor) = (vec![margin; columns], 0);
    let place = |(rank, chart): (usize, &Chart)| {
        let outline = outline(chart, scale);
        let places = columns - outline.len() + 1;
        let (step, tries) = if rank < CAREFULLY_PLACED { (1, places) } else { (outline.len(), HASTY_TRIES) };
        let rest = |x: usize| skyline[x..].iter().zip(&outline).map(|(sky, span)| sky - span.x).fold(0.0, f32::max);
        let resting = (0..tries).map(|number| (cursor + number * step) % places).map(|x| (x, rest(x)));
        let (x, y) = resting.min_by(|a, b| a.1.total_cmp(&b.1))?;
        skyline[x..].iter_mut().zip(&outline).for_each(|(sky, span)| *sky = sky.max(y + span.y + GUTTER as f32));
        cursor = x + outline.len();
        (y + chart.size.y * scale + margin <= columns as f32).then_some(Vec2::new(x as f32 + margin, y))
    };
    charts.iter().enumerate().map(place).collect()
}

/// For each column that a chart or its gutter takes, the least and the greatest y of the chart near there.
fn outline(chart: &Chart, scale: f32) -> Vec<Vec2> {
    let mut spans = vec![Vec2::new(f32::MAX, f32::MIN); (chart.size.x * scale) as usize + 1 + GUTTER];
    for (_, corners) in &chart.triangles {
        for side in 0..3 {
            let [a, b] = [side, (side + 1) % 3].map(|corner| corners[corner] * scale);
            let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
            let height =
                |x: f32| left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x + 1e-9)).clamp(0.0, 1.0);
            for column in left.x as usize..=right.x as usize {
                let [from, to] = [column, column + 1].map(|x| height(x as f32));
                for span in spans.iter_mut().skip(column).take(GUTTER + 1) {
                    *span = Vec2::new(span.x.min(from).min(to), span.y.max(from).max(to));
                }
            }
        }
    }
    spans
}
