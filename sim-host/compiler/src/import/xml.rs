//! XML as a stream of records, so that memory follows the units and not the file's length.
//!
//! Elements are known by their local names: every version and vendor has its own namespace.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::names::one_line;

const MAX_DEPTH: usize = 200;
const MAX_RECORD_ELEMENTS: usize = 200_000;

/// What is wrong with the file, and at which byte of its text.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    /// The line and the column, from 1. Many programs write their whole file on one line.
    pub fn position(&self, text: &str) -> [usize; 2] {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        [before.matches('\n').count(), last_line.chars().count()].map(|count| count + 1)
    }
}

/// The file's text, in the encoding that its byte order mark or else its declaration names.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(it)) => it.encoding().and_then(|it| Encoding::for_label(&it.ok()?)),
        _ => None,
    };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    declared.unwrap_or(UTF_8).output_encoding().decode(bytes).0
}

/// An element with all that it holds.
#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    prefix: String,
    /// Whether it is in another namespace than its parent, as an extension is.
    is_foreign: bool,
    offset: usize,
    text: String,
    children: Vec<Element>,
}

impl Element {
    fn new(tag: &BytesStart<'_>, offset: usize) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (name, prefix) = tag.name().decompose();
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        Self {
            name: text(name.as_ref()),
            prefix: prefix.map(|it| text(it.as_ref())).unwrap_or_default(),
            is_foreign: attributes.any(|it| it.key.as_ref() == b"xmlns"),
            offset,
            ..Self::default()
        }
    }

    /// Its children of this name.
    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |it| it.name == name)
    }

    /// The element at a path such as `Disposition/Location`. An extension's namesake comes last.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |parent, name| {
            let named = parent.children.iter().filter(|it| it.name == name);
            named.min_by_key(|it| it.is_foreign)
        })
    }

    /// The first element of this name at any depth, for what versions of a schema nest differently.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.get(name)
            .or_else(|| self.children.iter().find_map(|it| it.find(name)))
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// The text at a path, which is empty if there is no such element.
    pub fn text_at(&self, path: &str) -> &str {
        self.get(path).map_or("", Self::text)
    }

    /// The text at a path as one line, for people to read.
    pub fn words_at(&self, path: &str) -> Result<String, Fault> {
        match self.get(path) {
            Some(it) if it.text.contains(char::REPLACEMENT_CHARACTER) => Err(it.fault(
                "has bytes that are not in the file's encoding: save the file as UTF-8, \
                 or name its encoding in its first line",
            )),
            found => Ok(one_line(found.map_or("", Self::text))),
        }
    }

    /// The number at a path. An empty element has none, and nor has `NaN`.
    pub fn number_at(&self, path: &str) -> Result<Option<f64>, Fault> {
        let Some(element) = self.get(path).filter(|it| !it.text().is_empty()) else {
            return Ok(None);
        };
        // Programs that format numbers by the user's language write a decimal comma.
        let text = element.text().replace(',', ".").replace('−', "-");
        match text.parse::<f64>() {
            Ok(number) if number.is_nan() => Ok(None),
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(element.bad_value("a number")),
        }
    }

    /// The whole number at a path, which may be written as `2.0`.
    pub fn count_at(&self, path: &str) -> Result<Option<usize>, Fault> {
        let Some(element) = self.get(path).filter(|it| !it.text().is_empty()) else {
            return Ok(None);
        };
        match element.text().parse::<f64>() {
            Ok(count) if (0.0..=1e9).contains(&count) => Ok(Some(libm::round(count) as usize)),
            _ => Err(element.bad_value("a count")),
        }
    }

    /// A fault whose cause goes on from the element's name.
    pub fn fault(&self, predicate: &str) -> Fault {
        Fault {
            offset: self.offset,
            cause: format!("<{:.60}> {predicate}", self.name),
        }
    }

    pub fn bad_value(&self, expected: &str) -> Fault {
        let text = one_line(self.text());
        self.fault(&format!("is `{text:.60}`, which is not {expected}"))
    }
}

/// Goes through a file, and builds only the elements that are asked for.
pub struct Records<'t> {
    reader: Reader<&'t [u8]>,
    /// The names of the open elements, up to the record that is being read.
    path: Vec<String>,
    root: Option<String>,
}

impl<'t> Records<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self {
            reader,
            path: Vec::new(),
            root: None,
        }
    }

    /// The name of the file's first element.
    pub fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    /// The names of the elements around the last record.
    pub fn path(&self) -> &[String] {
        &self.path
    }

    /// The next element that `is_record` chooses by the names around it and its own.
    pub fn next(
        &mut self,
        is_record: impl Fn(&[String], &str) -> bool,
    ) -> Result<Option<Element>, Fault> {
        loop {
            match self.event()? {
                (offset, Event::Start(tag)) => {
                    let name = String::from_utf8_lossy(tag.local_name().into_inner());
                    self.root.get_or_insert_with(|| name.to_string());
                    if is_record(&self.path, &name) {
                        return self.fill(Element::new(&tag, offset)).map(Some);
                    }
                    require_shallow(self.path.len(), offset)?;
                    self.path.push(name.into());
                }
                (_, Event::End(_)) => _ = self.path.pop(),
                (offset, Event::Eof) => {
                    return (self.path.last()).map_or(Ok(None), |it| Err(cut_off(offset, it)));
                }
                _ => {}
            }
        }
    }

    /// Reads on to the end of a record that has just started.
    fn fill(&mut self, mut element: Element) -> Result<Element, Fault> {
        let (mut parents, mut count) = (Vec::<Element>::new(), 0);
        loop {
            match self.event()? {
                (offset, Event::Start(tag)) => {
                    let mut child = Element::new(&tag, offset);
                    child.is_foreign |= child.prefix != element.prefix;
                    require_shallow(self.path.len() + parents.len() + 1, offset)?;
                    parents.push(std::mem::replace(&mut element, child));
                    count += 1;
                    if count > MAX_RECORD_ELEMENTS {
                        let cause = format!("holds over {MAX_RECORD_ELEMENTS} elements, the limit");
                        return Err(parents[0].fault(&cause));
                    }
                }
                (_, Event::End(_)) => match parents.pop() {
                    Some(parent) => {
                        let child = std::mem::replace(&mut element, parent);
                        element.children.push(child);
                    }
                    None => return Ok(element),
                },
                (_, Event::Text(text)) => element.text += &String::from_utf8_lossy(&text),
                (_, Event::CData(text)) => element.text += &String::from_utf8_lossy(&text),
                (offset, Event::GeneralRef(it)) => element.text += &expand(&it, offset)?,
                (offset, Event::Eof) => return Err(cut_off(offset, &element.name)),
                _ => {}
            }
        }
    }

    fn event(&mut self) -> Result<(usize, Event<'t>), Fault> {
        let offset = self.reader.buffer_position() as usize;
        let event = self.reader.read_event().map_err(|error| Fault {
            offset: self.reader.error_position() as usize,
            cause: one_line(&format!("it is not sound XML: {error}")),
        });
        Ok((offset, event?))
    }
}

/// Only characters and XML's own five entities are known, so nothing is ever fetched or multiplied.
fn expand(reference: &BytesRef<'_>, offset: usize) -> Result<String, Fault> {
    let name = String::from_utf8_lossy(reference);
    let character = reference.resolve_char_ref().ok().flatten();
    let text = (character.map(String::from)).or(resolve_xml_entity(&name).map(String::from));
    text.ok_or_else(|| Fault {
        offset,
        cause: format!(
            "the entity `&{:.40};` is not expanded: write its text in its place",
            one_line(&name)
        ),
    })
}

fn require_shallow(depth: usize, offset: usize) -> Result<(), Fault> {
    match depth < MAX_DEPTH {
        true => Ok(()),
        false => Err(Fault {
            offset,
            cause: format!("elements are nested over {MAX_DEPTH} deep, the limit"),
        }),
    }
}

fn cut_off(offset: usize, open: &str) -> Fault {
    Fault {
        offset,
        cause: format!("the file is cut off: it ends inside <{open:.60}>"),
    }
}
