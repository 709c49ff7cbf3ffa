//! Why a command ended early.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Job(#[from] emberwood::Error),
    #[error("cannot write to standard output: {0}")]
    Printing(#[source] io::Error),
}
