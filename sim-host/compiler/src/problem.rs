//! What is wrong with a scenario, and where.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use miette::{Diagnostic, NamedSource, SourceSpan};
use spm_base::text::{GARBLED, is_garbled};
use spm_base::units::NO_COMMAS;

/// A file's name and text.
pub type Text = Arc<NamedSource<String>>;

/// The file's name and the line of this byte, as `file.toml:12`.
pub fn place_of(file: &Text, offset: usize) -> String {
    let before = file.inner().bytes().take(offset);
    format!(
        "{}:{}",
        file.name(),
        1 + before.filter(|&it| it == b'\n').count()
    )
}

/// One thing that is wrong.
#[derive(Clone, Debug, Diagnostic, thiserror::Error)]
#[error("{cause}")]
struct Problem {
    cause: String,
    #[source_code]
    file: Text,
    #[label]
    span: Option<SourceSpan>,
    #[help]
    help: Option<String>,
}

impl Problem {
    /// Names the place instead of quoting lines that would fill the screen, or that are no text.
    fn unquote_if_unfit(&mut self) {
        const MAX_QUOTED_BYTES: usize = 4000;
        let Some(span) = self.span else { return };
        let (before, after) = self
            .file
            .inner()
            .as_bytes()
            .split_at(span.offset().min(self.file.inner().len()));
        let is_end = |byte: &u8| *byte == b'\n';
        // A report shows one more line on each side.
        let around = before
            .rsplit(is_end)
            .take(2)
            .chain(after[span.len().min(after.len())..].split(is_end).take(2));
        let is_long =
            span.len() + around.clone().map(<[u8]>::len).sum::<usize>() > MAX_QUOTED_BYTES;
        let is_code = |it: &u8| it.is_ascii_control() && !it.is_ascii_whitespace();
        if is_long || around.flatten().any(is_code) {
            self.cause = format!(
                "{}: {:.200}",
                place_of(&self.file, span.offset()),
                self.cause
            );
            self.span = None;
        }
    }
}

#[derive(Debug, Diagnostic, thiserror::Error)]
#[error("the scenario has {} problems", .0.len())]
struct Several(#[related] Vec<Problem>);

/// The problems found so far. Clones share one list.
#[derive(Clone, Default)]
pub struct Problems(Rc<RefCell<Vec<Problem>>>);

impl Problems {
    /// More than this would scroll the first, and likeliest, cause off the screen.
    pub const MOST: usize = 50;

    /// Notes a problem once, however often its file is read.
    pub fn note(&self, file: &Text, span: Range<usize>, cause: String, help: Option<String>) {
        let (mut list, span) = (self.0.borrow_mut(), Some(SourceSpan::from(span)));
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

    /// Takes the problems so far, each as one line that says where it is.
    pub fn take_lines(&self) -> Vec<String> {
        let mut list = self.0.take();
        list.sort_by_key(|problem| problem.span.map(|it| it.offset()));
        let describe = |problem: &Problem| {
            let place = place_of(&problem.file, problem.span.map_or(0, |it| it.offset()));
            let help = problem.help.as_ref().map(|help| format!(". {help}"));
            format!("{place}: {}{}", problem.cause, help.unwrap_or_default())
        };
        list.iter().map(describe).collect()
    }

    /// Fails with every problem, in the order of their files and lines.
    pub fn check(&self) -> miette::Result<()> {
        let mut list = self.0.take();
        list.sort_by_key(|problem| {
            (
                problem.file.name().to_owned(),
                problem.span.map(|it| it.offset()),
            )
        });
        list.iter_mut().for_each(Problem::unquote_if_unfit);
        match list.len() {
            0 => Ok(()),
            1 => Err(list.remove(0).into()),
            _ => Err(Several(list).into()),
        }
    }
}

/// What a word processor or a habit may have put in the line that has a syntax error at `offset`.
pub fn typing_slip(text: &str, offset: usize) -> Option<&'static str> {
    let (before, after) = text.split_at_checked(offset)?;
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..]
        .lines()
        .next()?;
    let is_decimal = |it: &[u8]| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']);
    if is_garbled(line) || line.contains('\0') {
        Some(GARBLED)
    } else if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        Some("This line has curly quotes. Use straight ones: \"")
    } else if line.starts_with("```") {
        Some("This line is a fence of Markdown. Take it out, and the one at the end.")
    } else if line.contains(['−', '–']) {
        Some("This line has a dash. A minus sign is a plain hyphen: -")
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}']) {
        Some("This line has a no-break or invisible space. Type it again with plain ones.")
    } else if !line.contains(['[', '"']) && line.as_bytes().windows(3).any(is_decimal) {
        Some(NO_COMMAS)
    } else if after.trim().is_empty() {
        Some("The file ends here. Was it cut off?")
    } else {
        None
    }
}
