//! Finds the files that a scenario names, and keeps their text for the image's sources section.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use miette::{Context, IntoDiagnostic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spm_base::spelling::suggest;
use spm_base::text;
use spm_geo::Plane;
use spm_scenarios::Kind;
use toml_parser::lexer::{Token, TokenKind};

use super::Overrides;
use super::behaviour::Extensions;
use super::card::Card;
use super::document::Value;
use super::problem::Problems;

const MAX_TEXT_BYTES: u64 = 16 << 20;
/// The parser's memory goes by tokens, not by bytes: about 100 bytes for each.
const MAX_TOKENS: usize = 2_000_000;
/// Each part of a dotted key makes a table, which takes as much as so many.
const TOKENS_PER_TABLE: usize = 10;

/// Reads a TOML file, with the same line ends on every host. The error names the file and the cause.
pub fn read_text(path: &Path) -> Result<String, String> {
    let text = text::require_regular(path).and_then(|()| text::read(path, MAX_TEXT_BYTES));
    let text = text.map_err(|error| one_line(&error))?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(token) = first_token_too_many(&text) {
        let line = 1 + text[..token.span().start()].matches('\n').count();
        return Err(format!(
            "{}:{line}: the file has over 2 million words, numbers, marks and spaces, the limit for TOML",
            path.display()
        ));
    }
    Ok(text)
}

fn first_token_too_many(text: &str) -> Option<Token> {
    let (mut count, mut dots) = (0, 0);
    toml_parser::Source::new(text).lex().find(|token| {
        dots = match token.kind() {
            TokenKind::Dot => dots + 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => 0,
            _ => dots,
        };
        // The first dot may be that of a number.
        let is_table = token.kind() == TokenKind::Dot && dots > 1;
        count += if is_table { TOKENS_PER_TABLE } else { 1 };
        count > MAX_TOKENS
    })
}

/// An error and its causes.
pub(super) fn one_line(error: &miette::Report) -> String {
    let mut causes = Vec::from_iter(error.chain().map(ToString::to_string));
    // Some crates' errors repeat their own causes.
    causes.dedup_by(|cause, outer| outer.ends_with(cause.as_str()));
    causes.join(": ")
}

pub(super) fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// All that it takes to compile an image again. It is stored as JSON, which later releases can read.
#[derive(Serialize, Deserialize)]
pub(super) struct Sources {
    pub name: String,
    pub scenario: String,
    pub overrides: Overrides,
    /// The other files, bundled ones too, by their kind and the name that they were asked for by.
    files: BTreeMap<String, String>,
}

impl Sources {
    pub fn new(name: &str, scenario: &str) -> Self {
        Self {
            name: name.to_owned(),
            scenario: scenario.to_owned(),
            overrides: Overrides::default(),
            files: BTreeMap::new(),
        }
    }

    /// With these overrides on top of any that it had.
    pub fn with(mut self, new: &Overrides) -> Self {
        if let Some(link) = &new.link {
            self.files.remove(&key(Kind::Radio, link));
            self.overrides.link = Some(link.clone());
            // A rate that was given for another radio does not carry over.
            self.overrides.rate_bit_s = None;
        }
        self.overrides.rate_bit_s = new.rate_bit_s.or(self.overrides.rate_bit_s);
        self.overrides.tolerance_m = new.tolerance_m.or(self.overrides.tolerance_m);
        self
    }

    pub fn encode(&self) -> miette::Result<Vec<u8>> {
        serde_json::to_vec(self).into_diagnostic()
    }

    pub fn decode(bytes: &[u8]) -> miette::Result<Self> {
        let sources = serde_json::from_slice(bytes).into_diagnostic();
        sources.wrap_err("the image's sources cannot be read")
    }
}

fn key(kind: Kind, name: &str) -> String {
    format!("{}:{name}", kind.name())
}

/// Where platforms, behaviours and radios come from: the scenario itself, files, or the bundle.
pub(super) struct Library {
    pub sources: Sources,
    pub problems: Problems,
    /// The distinct release markings of the scenario and of all that it uses.
    pub markings: Vec<String>,
    /// What the user should know about the files that were read.
    pub warnings: Vec<String>,
    /// Where the map is, if the scenario says.
    pub plane: Option<Plane>,
    /// The words that the scenario adds for its behaviours.
    pub extensions: Extensions,
    /// The scenario's folder.
    pub folder: PathBuf,
    /// What the scenario defines in its own text.
    own: Vec<OwnDefinition>,
    /// Where each of those is, by its kind and name.
    own_indices: BTreeMap<String, usize>,
    /// Which of those something has asked for.
    used: BTreeSet<usize>,
    /// The files of the image that is being compiled again. Only those still used are kept.
    stored: BTreeMap<String, String>,
}

/// A platform, a behaviour or a radio that a scenario defines in its own text.
#[derive(Clone)]
pub(super) struct OwnDefinition {
    pub kind: Kind,
    pub name: String,
    /// The key that names it.
    pub key: Value,
    value: Value,
}

/// Why a name gave no text, and perhaps what to try.
pub(super) struct NotFound {
    pub cause: String,
    pub help: Option<String>,
}

impl Library {
    pub fn new(mut sources: Sources, folder: Option<&Path>) -> Self {
        Self {
            stored: std::mem::take(&mut sources.files),
            sources,
            problems: Problems::default(),
            folder: folder.map(Path::to_owned).unwrap_or_default(),
            markings: Vec::new(),
            warnings: Vec::new(),
            plane: None,
            extensions: Extensions::default(),
            own: Vec::new(),
            own_indices: BTreeMap::new(),
            used: BTreeSet::new(),
        }
    }

    /// Takes in a table of the scenario's own definitions, which hide bundled ones of their names.
    pub fn define(&mut self, kind: Kind, table: Option<&Value>) {
        for (written, value) in table.and_then(Value::entries).unwrap_or_default() {
            let Some(name) = written.name() else { continue };
            self.own_indices.insert(key(kind, name), self.own.len());
            self.own.push(OwnDefinition {
                kind,
                name: name.to_owned(),
                key: written.clone(),
                value: value.clone(),
            });
        }
    }

    /// The scenario's own definitions that nothing has asked for.
    pub fn unused(&self) -> Vec<OwnDefinition> {
        let all = self.own.iter().enumerate();
        let unused = all.filter(|(index, _)| !self.used.contains(index));
        unused.map(|(_, own)| own.clone()).collect()
    }

    /// The definition that `reference` names.
    pub fn find(&mut self, kind: Kind, reference: &Value) -> Option<Value> {
        let folder = self.folder.clone();
        self.open(kind, reference.text()?, &folder)
            .unwrap_or_else(|missing| match missing.help {
                Some(help) => reference.fail_with(missing.cause, help),
                None => reference.fail(missing.cause),
            })
    }

    /// The definition of this name, or in this file under `folder`. `None` if its syntax is wrong.
    pub fn open(
        &mut self,
        kind: Kind,
        name: &str,
        folder: &Path,
    ) -> Result<Option<Value>, NotFound> {
        let key = key(kind, name);
        if let Some(&index) = self.own_indices.get(&key) {
            self.used.insert(index);
            return Ok(Some(self.without_card(&self.own[index].value.clone())));
        }
        let path = has_extension(name, "toml").then(|| folder.join(name));
        let known = self.sources.files.get(&key).or(self.stored.get(&key));
        let text = match (known, &path) {
            (Some(text), _) => text.clone(),
            (None, Some(path)) => {
                read_text(path).map_err(|cause| NotFound { cause, help: None })?
            }
            (None, None) => self.bundled(kind, name)?.to_owned(),
        };
        let shown = path.map_or_else(|| key.clone(), |path| path.display().to_string());
        let value = Value::parse(&shown, &text, &self.problems);
        let value = value.inspect(|value| value.tie_to(self.plane));
        let is_first_use = self.sources.files.insert(key, text).is_none();
        let garbled = value.as_ref().filter(|_| is_first_use);
        self.warnings
            .extend(garbled.and_then(Value::garbled_warning));
        Ok(value.map(|value| self.without_card(&value)))
    }

    /// What `digest` makes of files in the scenario's folder that are too large to keep. The
    /// sources keep the result in their place, and it is always read back from there, so that an
    /// image compiled again is the same.
    pub fn digested<T: Serialize + DeserializeOwned>(
        &mut self,
        key: &str,
        owner: &Value,
        digest: impl FnOnce(&Path) -> Option<T>,
    ) -> Option<T> {
        let text = match self.stored.remove(key) {
            Some(text) => Ok(text),
            None => serde_json::to_string(&digest(&self.folder)?),
        };
        let kept = text.and_then(|text| {
            serde_json::from_str(self.sources.files.entry(key.to_owned()).or_insert(text))
        });
        kept.map_or_else(
            |error| owner.fail(format!("the image's copy is damaged: {error}")),
            Some,
        )
    }

    /// Takes the card off a definition that is being used, and notes its marking.
    pub fn without_card(&mut self, value: &Value) -> Value {
        let (card, rest) = Card::split(value);
        self.mark(&card.marking);
        rest
    }

    /// Notes words that must go with everything that is made from the scenario.
    pub fn mark(&mut self, marking: &str) {
        if !marking.is_empty() && !self.markings.iter().any(|known| known == marking) {
            self.markings.push(marking.to_owned());
        }
    }

    fn bundled(&self, kind: Kind, name: &str) -> Result<&'static str, NotFound> {
        spm_scenarios::find(kind, name).ok_or_else(|| {
            let mut known: Vec<&str> = spm_scenarios::names(kind).collect();
            known.extend(
                self.own
                    .iter()
                    .filter(|own| own.kind == kind)
                    .map(|own| own.name.as_str()),
            );
            NotFound {
                cause: format!("unknown {} `{name}`", kind.name()),
                help: Some(suggest(name, known)),
            }
        })
    }
}
