//! What an image holds of its extensions. It is read in place, and left out if there are none.

use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::unmet::{Lack, Name};
use super::{
    CAN_REGISTER, Extension, Function, MAX_EXTENSIONS, MAX_PARAMETERS, MAX_STATE_BYTES, Parameter,
    UnmetExtension, Word,
};
use crate::image::open::{optional, read};
use crate::image::table::Blobs;
use crate::image::{Container, Flaw, ImageError, Ranged, Section, Target};

/// An extension that an image needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needed<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its version.
    pub version: u16,
    /// How much state it has for each platform.
    pub state_bytes: u8,
}

/// One place where a behaviour uses an extension's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage<'a> {
    /// The row of its extension.
    pub extension: u8,
    /// The word.
    pub word: &'a str,
    /// Whether that is an action, and not a condition.
    pub is_action: bool,
    /// For each parameter, in any order: the number of its kind, its name, and what it is given.
    #[serde(borrow)]
    pub arguments: [Option<(u8, &'a str, Given)>; MAX_PARAMETERS],
}

/// An argument as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Given {
    /// A count, a length, a time or a percentage.
    Number(Ranged),
    /// A target.
    Target(Target),
}

impl Usage<'_> {
    pub(crate) fn given(&self, parameter: Parameter) -> Option<Given> {
        let mut arguments = self.arguments.iter().flatten();
        let found = arguments.find(|it| (it.0, it.1) == parameter.parts());
        found.map(|it| it.2)
    }

    fn word_in(&self, extension: &Extension) -> Option<&'static Word> {
        let is_action = |it: &Word| matches!(it.function, Function::Action(_));
        let mut words = extension.words.iter();
        words.find(|it| it.name == self.word && is_action(it) == self.is_action)
    }

    fn suits(&self, word: &Word) -> bool {
        word.parameters.len() == self.arguments.iter().flatten().count()
            && word.parameters.iter().all(|&it| self.given(it).is_some())
    }
}

/// The extensions that an image needs, and the program's code for them.
#[derive(Clone, Copy, Default)]
pub struct Extensions<'a> {
    needed: Blobs<'a>,
    usages: Blobs<'a>,
    code: &'a [Extension],
}

impl<'a> Extensions<'a> {
    /// Reads the sections. With no `code` at all, nothing is asked of the program.
    pub(in crate::image) fn open(
        image: &Container<'a>,
        code: Option<&'a [Extension]>,
    ) -> Result<Self, ImageError> {
        let needed = match image.section(Section::Extensions) {
            Err(Flaw::Invalid(_)) => return Ok(Self::default()),
            section => Blobs::parse(section?).unwrap_or_default(),
        };
        let mut tables = Self {
            needed,
            ..Self::default()
        };
        let invalid = ImageError::Invalid(Section::Extensions);
        let refusal =
            |needed, lack| UnmetExtension::new(needed, lack).map_or(invalid, ImageError::Extension);
        let first = tables.row(0).ok_or(invalid)?;
        if !CAN_REGISTER {
            return Err(refusal(first, Lack::Whole));
        }
        tables.usages = optional(image, Section::Usages, |it, kind| {
            read(it, kind, Blobs::parse)
        })?;
        tables.code = code.unwrap_or_default();
        if !tables.is_valid() {
            return Err(invalid);
        }
        match code.and_then(|_| tables.first_lack()) {
            Some((needed, lack)) => Err(refusal(needed, lack)),
            None => Ok(tables),
        }
    }

    /// Whether the image needs none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !CAN_REGISTER || self.needed.count() == 0
    }

    /// Each, with where its state is among a platform's bytes.
    pub fn needed(&self) -> impl Iterator<Item = (Needed<'a>, Range<usize>)> {
        let all = (0..self.needed.count()).map_while(|row| self.row(row));
        all.scan(0, |end, needed| {
            let start = *end;
            *end += usize::from(needed.state_bytes);
            Some((needed, start..*end))
        })
    }

    /// How much state they have together, for each platform.
    #[inline(always)]
    pub fn state_bytes(&self) -> usize {
        if self.is_empty() {
            return 0;
        }
        self.needed().last().map_or(0, |(_, state)| state.end)
    }

    pub(crate) fn code_for(&self, needed: Needed<'_>) -> Option<&'a Extension> {
        let mut code = self.code.iter();
        code.find(|it| (it.name, it.version) == (needed.name, needed.version))
    }

    /// A usage, the program's word for it, and where its extension's state is.
    pub(crate) fn resolve(&self, row: u16) -> Option<(Usage<'a>, &'static Word, Range<usize>)> {
        let usage = self.usage(row.into())?;
        let (needed, state) = self.needed().nth(usage.extension.into())?;
        Some((usage, usage.word_in(self.code_for(needed)?)?, state))
    }

    fn row(&self, row: usize) -> Option<Needed<'a>> {
        postcard::from_bytes(self.needed.get(row)).ok()
    }

    fn usage(&self, row: usize) -> Option<Usage<'a>> {
        postcard::from_bytes(self.usages.get(row)).ok()
    }

    fn is_valid(&self) -> bool {
        let count = self.needed.count();
        let is_sound =
            |it: Usage<'_>| usize::from(it.extension) < count && Name::new(it.word).is_some();
        count <= MAX_EXTENSIONS
            && self.needed().count() == count
            && self.state_bytes() <= MAX_STATE_BYTES
            && (0..self.usages.count()).all(|row| self.usage(row).is_some_and(is_sound))
    }

    fn first_lack(&self) -> Option<(Needed<'a>, Lack)> {
        let mut rows = self.needed().zip(0..);
        rows.find_map(|((needed, _), row)| Some((needed, self.lack_of(needed, row)?)))
    }

    fn lack_of(&self, needed: Needed<'_>, row: u8) -> Option<Lack> {
        let Some(code) = self.code_for(needed) else {
            let namesake = self.code.iter().find(|it| it.name == needed.name);
            return Some(namesake.map_or(Lack::Whole, |it| Lack::Version(it.version)));
        };
        if code.state_bytes != needed.state_bytes {
            return Some(Lack::State(code.state_bytes));
        }
        let usages = (0..self.usages.count()).filter_map(|row| self.usage(row));
        let unsuited = usages
            .filter(|it| it.extension == row)
            .find(|it| !it.word_in(code).is_some_and(|word| it.suits(word)))?;
        Name::new(unsuited.word).map(Lack::Word)
    }
}
