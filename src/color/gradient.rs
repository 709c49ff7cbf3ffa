//! Gradients, as CSS has them.

use std::{fmt, str::FromStr};

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Rgba, linear_from_srgb};
use crate::text::written_as_text;

/// A CSS color, then its position if it has one: `"red"` or `"red 40%"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("format" = "color-stop"))]
pub(crate) struct Stop {
    color: Color,
    percent: Option<f64>,
}
written_as_text!(Stop);

impl FromStr for Stop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let positioned = text.trim().rsplit_once(char::is_whitespace).and_then(|(color, position)| {
            let percent = match position.strip_suffix('%') {
                Some(number) => number.parse::<f64>().ok()?,
                None => position.parse::<f64>().ok()? * 100.0,
            };
            Some((color, percent))
        });
        match positioned {
            None => Ok(Self { color: text.parse()?, percent: None }),
            Some((color, percent)) if (0.0..=100.0).contains(&percent) => {
                Ok(Self { color: color.parse()?, percent: Some(percent) })
            }
            Some(_) => Err(format!("the position in `{text}` is not between 0% and 100%")),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.percent {
            Some(percent) => write!(f, "{} {percent}%", self.color),
            None => self.color.fmt(f),
        }
    }
}

/// Colors along 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("format" = "gradient"))]
pub(crate) struct Gradient(#[schemars(length(min = 1, max = Gradient::MAX_STOPS))] Vec<Stop>);

impl Gradient {
    pub(crate) const MAX_STOPS: usize = 16;

    pub(crate) fn even(colors: &[u32]) -> Self {
        Self(colors.iter().map(|&rgb| Stop { color: Color::hex(rgb), percent: None }).collect())
    }

    /// The color at a position, in linear light.
    pub(crate) fn linear_at(&self, position: f32) -> Vec3 {
        self.srgb_at(position).map(linear_from_srgb)
    }

    /// Stops blend as encoded sRGB, as in CSS.
    pub(crate) fn srgb_at(&self, position: f32) -> Vec3 {
        let stops = self.stops();
        let change = |[(start, from), (end, to)]: &[(f32, Color); 2]| {
            let share = if position >= *end { 1.0 } else { ((position - start) / (end - start)).max(0.0) };
            (to.srgb() - from.srgb()) * share
        };
        (stops[0].1.srgb() + stops.array_windows().map(change).sum::<Vec3>()).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// Each stop moves to its match in `other`, in position and in color.
    pub(crate) fn blend(&self, other: &Self, share: f64) -> Self {
        let stop =
            |from: Color, to: Color, percent| Stop { color: Color(from.rgba().blend(to.rgba(), share)), percent };
        if self.0.iter().map(|stop| stop.percent).eq(other.0.iter().map(|stop| stop.percent)) {
            return Self(
                self.0.iter().zip(&other.0).map(|(from, to)| stop(from.color, to.color, to.percent)).collect(),
            );
        }
        let pairs = self.stops_to_match(other).into_iter().zip(other.stops_to_match(self));
        let percent = |start: f32, end: f32| 100.0 * f64::from(start + (end - start) * share as f32).clamp(0.0, 1.0);
        Self(pairs.map(|((start, from), (end, to))| stop(from, to, Some(percent(start, end)))).collect())
    }

    /// Its stops, and if `other` has more, ones that change nothing where `other`'s are farthest from its own.
    fn stops_to_match(&self, other: &Self) -> Vec<(f32, Color)> {
        let mut stops = self.stops();
        let gap = |at: f32| stops.iter().map(|stop| (stop.0 - at).abs()).fold(1.0, f32::min);
        let mut places: Vec<f32> = other.stops().iter().map(|stop| stop.0).collect();
        places.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));
        places.truncate(places.len().saturating_sub(stops.len()));
        stops.extend(places.into_iter().map(|at| (at, Color(Rgba::from_srgb(self.srgb_at(at))))));
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops
    }

    /// Each stop's position and color, in rising order. Stops without a position are spread evenly
    /// between those with one, as in CSS.
    pub(crate) fn stops(&self) -> Vec<(f32, Color)> {
        let last = self.0.len().saturating_sub(1);
        let anchor = |index: usize| {
            let implied = [(0, 0.0), (last, 100.0)].into_iter().find(|end| end.0 == index);
            self.0[index].percent.or(implied.map(|end| end.1)).map(|percent| (index, percent / 100.0))
        };
        let mut stops: Vec<_> = (self.0.iter().enumerate())
            .map(|(index, stop)| {
                let (before, from) = (0..=index).rev().find_map(anchor).unwrap_or_default();
                let (after, to) = (index..=last).find_map(anchor).unwrap_or_default();
                let share = (index - before) as f64 / (after - before).max(1) as f64;
                ((from + (to - from) * share) as f32, stop.color)
            })
            .collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positions(stops: &[&str]) -> Vec<f32> {
        let gradient = Gradient(stops.iter().map(|stop| stop.parse().unwrap()).collect());
        gradient.stops().iter().map(|stop| stop.0).collect()
    }

    #[test]
    fn a_blend_starts_as_one_gradient_and_ends_as_the_other() {
        let gradient = |stops: &str| Gradient(stops.split(',').map(|stop| stop.parse().unwrap()).collect());
        let all = ["red", "red,blue", "lime 20%,navy 50%,white 50%,tan", "gold 90%,black 10%", "red,tan,teal"];
        for (from, to) in all.iter().flat_map(|from| all.map(|to| (gradient(from), gradient(to)))) {
            for (share, expected) in [(0.0, &from), (1.0, &to)] {
                let blend = from.blend(&to, share);
                let is_same = |at: f32| blend.srgb_at(at).abs_diff_eq(expected.srgb_at(at), 0.003);
                assert!((0..20).all(|step| is_same(0.01 + step as f32 / 20.0)), "{blend:?} is not {expected:?}");
            }
        }
        let halfway = gradient("black,black").blend(&gradient("black,white,black"), 0.5);
        assert_eq!(halfway, gradient("black 0%,gray 50%,black 100%"));
    }

    #[test]
    fn stops_without_a_position_spread_between_their_neighbors() {
        assert_eq!(positions(&["red"]), [0.0]);
        assert_eq!(positions(&["red", "lime", "blue"]), [0.0, 0.5, 1.0]);
        assert_eq!(positions(&["red", "rgb(0 255 0) 50%", "tan", "blue"]), [0.0, 0.5, 0.75, 1.0]);
        assert_eq!(positions(&["red 0.75", "blue 25%"]), [0.25, 0.75]);
    }
}
