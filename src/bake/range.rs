//! Which frames to work on.

use std::{collections::BTreeSet, str::FromStr};

use crate::{
    error::{Error, Result},
    scene::MAX_FRAMES,
};

/// A choice of frames, counted from 0. The default is the whole clip.
///
/// As text it is a list such as `0-9,15,20-59x2`: ranges include both ends, and `x2` takes every second frame.
///
/// ```
/// let from_text: emberwood::FrameRange = "0-2,8".parse()?;
/// assert_eq!(from_text, [0, 1, 2, 8].into_iter().collect());
/// # Ok::<(), emberwood::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameRange(Option<BTreeSet<u32>>);

impl FrameRange {
    pub(crate) fn is_whole_clip(&self) -> bool {
        self.0.is_none()
    }

    /// The chosen frames of a clip, in order.
    pub(crate) fn indices(&self, frames: u32) -> Result<Vec<u32>> {
        let Some(chosen) = &self.0 else { return Ok((0..frames).collect()) };
        match chosen.last() {
            Some(last) if *last >= frames => Err(Error::Input(format!(
                "the range asks for frame {last}, but the clip's frames are 0 to {}",
                frames - 1
            ))),
            _ => Ok(chosen.iter().copied().collect()),
        }
    }
}

impl FromIterator<u32> for FrameRange {
    fn from_iter<I: IntoIterator<Item = u32>>(indices: I) -> Self {
        Self(Some(indices.into_iter().collect()))
    }
}

impl FromStr for FrameRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut chosen = vec![false; MAX_FRAMES as usize];
        for part in text.split(',') {
            let refuse = |why: &str| Error::Input(format!("`{}` is not a range of frames: {why}", part.trim()));
            let number = |digits: &str| match digits.trim().parse::<u64>() {
                Ok(number) if number < MAX_FRAMES.into() => Ok(number as usize),
                Ok(_) => Err(refuse(&format!("a clip's frames are 0 to {} at most", MAX_FRAMES - 1))),
                Err(_) => Err(refuse("write it as 5, 0-9 or 20-59x2, with commas between several")),
            };
            let (ends, step) = part.split_once(['x', 'X']).unwrap_or((part, "1"));
            let (first, last) = ends.split_once(['-', '–']).unwrap_or((ends, ends));
            let (first, last, step) = (number(first)?, number(last)?, number(step)?);
            if first > last {
                return Err(refuse("it ends before it starts"));
            }
            if step == 0 {
                return Err(refuse("the step must be at least 1"));
            }
            chosen[first..=last].iter_mut().step_by(step).for_each(|frame| *frame = true);
        }
        Ok((0..).zip(chosen).filter_map(|(index, is_chosen)| is_chosen.then_some(index)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_merge() {
        let range: FrameRange = " 8, 0-2 ,2-7X3".parse().unwrap();
        assert_eq!(range.indices(9).unwrap(), [0, 1, 2, 5, 8]);
        assert!(range.indices(8).is_err());
        assert_eq!(FrameRange::default().indices(3).unwrap(), [0, 1, 2]);
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for text in ["", "1,", "-1", "3-", "5-2", "0-9x0", "a", "1.5", "0-100000", "0-99999999999999999999999"] {
            assert!(text.parse::<FrameRange>().is_err(), "{text}");
        }
    }
}
