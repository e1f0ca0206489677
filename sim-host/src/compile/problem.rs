//! What is wrong with a scenario, and where.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use miette::{Diagnostic, NamedSource, SourceSpan};

/// A file's name and text.
pub type Text = Arc<NamedSource<String>>;

/// One thing that is wrong.
#[derive(Clone, Debug, Diagnostic, thiserror::Error)]
#[error("{cause}")]
struct Problem {
    cause: String,
    #[source_code]
    file: Text,
    #[label]
    span: SourceSpan,
    #[help]
    help: Option<String>,
}

#[derive(Debug, Diagnostic, thiserror::Error)]
#[error("the scenario has {} problems", .0.len())]
struct Several(#[related] Vec<Problem>);

/// The problems found so far. Clones share one list.
#[derive(Clone, Default)]
pub struct Problems(Rc<RefCell<Vec<Problem>>>);

impl Problems {
    /// More than this would scroll the first, and likeliest, cause off the screen.
    const MOST: usize = 50;

    /// Notes a problem once, however often its file is read.
    pub fn note(&self, file: &Text, span: Range<usize>, cause: String, help: Option<String>) {
        let (mut list, span) = (self.0.borrow_mut(), SourceSpan::from(span));
        let is_same =
            |p: &Problem| (p.file.name(), p.span, &p.cause) == (file.name(), span, &cause);
        if list.len() < Self::MOST && !list.iter().any(is_same) {
            list.push(Problem {
                cause,
                file: file.clone(),
                span,
                help,
            });
        }
    }

    /// Fails with every problem, in the order of their files and lines.
    pub fn check(&self) -> miette::Result<()> {
        let mut list = self.0.take();
        list.sort_by_key(|problem| (problem.file.name().to_owned(), problem.span.offset()));
        match list.len() {
            0 => Ok(()),
            1 => Err(list.remove(0).into()),
            _ => Err(Several(list).into()),
        }
    }
}

/// The one of `known` that `name` is probably a slip for.
pub fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let name = name.to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    let best = known.into_iter().min_by_key(|other| distance(other))?;
    (distance(best) <= best.len().div_ceil(3)).then_some(best)
}

/// A sentence that offers the near name, or else lists the first few.
pub fn suggest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    const LISTED: usize = 20;
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None if known.is_empty() => "There are none to choose from.".into(),
        None if known.len() > LISTED => {
            format!("Choose from {} and more.", known[..LISTED].join(", "))
        }
        None => format!("Choose from {}.", known.join(", ")),
    }
}
