//! Submits recordings, and takes them back in the same order. Only this file submits, and only this file waits.

use std::collections::VecDeque;

use super::{Gpu, Recorder, timestamps::Timestamps, transfers::Transfers};
use crate::error::{Error, Result};

/// What one recording has to itself until it comes back.
struct Slot {
    transfers: Transfers,
    timestamps: Timestamps,
}

#[derive(Default)]
pub(super) struct Flights {
    /// Oldest first.
    flying: VecDeque<(wgpu::SubmissionIndex, Slot)>,
    landed: Vec<Slot>,
}

impl Gpu {
    /// Whether the oldest recording should be [received](Self::receive) before another is submitted.
    pub(crate) fn is_full(&self) -> bool {
        self.flights.flying.len() >= self.tuning.flights
    }

    /// Sends off what `record` records, and does not wait for it. If it fails, nothing is sent.
    pub(crate) fn submit<T>(&mut self, record: impl FnOnce(&mut Recorder<'_>) -> Result<T>) -> Result<T> {
        self.fault().guard(|| {
            let spare = self.flights.landed.pop();
            let mut slot =
                spare.unwrap_or_else(|| Slot { transfers: Transfers::default(), timestamps: Timestamps::new(self) });
            let Slot { transfers, timestamps } = &mut slot;
            transfers.reset();
            let mut recorder = Recorder::new(self, transfers, timestamps);
            let recorded = record(&mut recorder)?;
            let (earlier, mut last) = recorder.finish();
            timestamps.resolve(&mut last, transfers);
            transfers.record_downloads(self, &mut last);
            let mut uploads = Some(transfers.record_uploads(self)?);
            self.check()?;

            let mut send = |commands| {
                self.totals.submits += 1;
                self.queue.submit(uploads.take().into_iter().chain([commands]))
            };
            earlier.into_iter().for_each(|commands| _ = send(commands));
            let submission = send(last.finish());
            transfers.map_when_done();
            self.flights.flying.push_back((submission, slot));
            Ok(recorded)
        })
    }

    /// Waits for the oldest recording, and hands `take` the bytes that its downloads lie in.
    pub(crate) fn receive<T>(&mut self, take: impl FnOnce(&[u8]) -> T) -> Result<T> {
        self.fault().guard(|| {
            let (submission, mut slot) = self.flights.flying.pop_front().expect("a recording is in flight");
            self.totals.stalls += u64::from(self.flights.flying.is_empty());
            let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
            self.device.poll(wait).map_err(|error| Error::Gpu(format!("{} failed: {error}", self.adapter)))?;
            let taken = slot.transfers.read(|downloaded| {
                for (label, spent) in slot.timestamps.take(downloaded, self.queue.get_timestamp_period()) {
                    *self.totals.passes.entry(label).or_default() += spent;
                }
                take(downloaded)
            })?;
            self.flights.landed.push(slot);
            Ok(taken)
        })
    }

    /// Receives every recording that is in flight, and drops what it brings.
    pub(crate) fn discard_flights(&mut self) -> Result<()> {
        (0..self.flights.flying.len()).try_for_each(|_| self.receive(|_| ()))
    }
}
