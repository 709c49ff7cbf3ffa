//! Where a value came from, so that an error can point at it.

use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::raw::Span;
use crate::error::Error;

#[derive(Debug)]
pub(super) struct Document {
    pub(super) name: String,
    pub(super) text: String,
}

/// A place in a scene file; or, with no document, an override.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    pub(super) document: Option<Arc<Document>>,
    pub(super) span: Span,
}

impl Origin {
    pub(super) fn error(&self, message: &str, help: &str) -> Error {
        let snippet = self.document.as_ref().zip(self.span.clone()).map(|(document, span)| {
            let [start, end] = [span.start, span.end].map(|at| document.text.floor_char_boundary(at));
            Snippet::source(&document.text).path(&document.name).annotation(AnnotationKind::Primary.span(start..end))
        });
        let help = (!help.is_empty()).then(|| Level::HELP.message(help));
        let report = Level::ERROR.no_name().primary_title(message).elements(snippet).elements(help);
        Error::Input(Renderer::plain().render(&[report]))
    }
}
