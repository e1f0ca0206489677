//! OpenStreetMap's XML, as its web site, Overpass, JOSM and osmium write it.
//!
//! `quick-xml` knows only XML's five entities and numbered letters. It reads no DTD, so nothing
//! comes from outside the file, and any other entity in a value that is used is an error.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::extract::{Extract, Member, Position};
use super::{CUT_OUT, MAX_XML_BYTES};
use crate::features::tags::Tags;
use crate::input;

/// A tag or a text is held whole, so none may be longer.
const MAX_EVENT_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 16;
/// OpenStreetMap itself allows 32,000.
const MAX_MEMBERS: usize = 1 << 20;

/// An element whose end has not yet come.
enum Open {
    Root,
    Node(i64, Position),
    Way(i64),
    Relation(i64),
    /// A way in a relation. Overpass may give its nodes here.
    Member(i64),
    /// Where Overpass says why it stopped short.
    Remark,
    Other,
}

struct Parser<'e> {
    extract: &'e mut Extract,
    open: Vec<Open>,
    tags: Tags,
    members: Vec<Member>,
    has_root: bool,
}

pub fn read(file: impl Read, extract: &mut Extract) -> Result<()> {
    let mut reader = Reader::from_reader(input::as_text(file).take(0));
    let mut parser = Parser {
        extract,
        open: Vec::new(),
        tags: Tags::default(),
        members: Vec::new(),
        has_root: false,
    };
    let (mut buffer, mut line) = (Vec::new(), 1);
    loop {
        reader.get_mut().set_limit(MAX_EVENT_BYTES);
        let event = reader.read_event_into(&mut buffer);
        ensure!(
            reader.get_ref().limit() > 0,
            "line {line}: it has a tag or a text of over 1 MiB, so it is not OpenStreetMap's XML"
        );
        ensure!(
            reader.buffer_position() <= MAX_XML_BYTES,
            "it unpacks to over 1024 MiB, the limit: {CUT_OUT}"
        );
        let taken = match event {
            Ok(Event::Eof) => break,
            Ok(event) => parser.take(&event),
            Err(error) => Err(miette!("it is cut off or damaged: {error:.200}")),
        };
        taken.wrap_err_with(|| format!("line {line}"))?;
        line += buffer.iter().filter(|&&byte| byte == b'\n').count();
        buffer.clear();
    }
    ensure!(
        parser.has_root,
        "it is not OpenStreetMap's XML: it has no <osm>"
    );
    ensure!(parser.open.is_empty(), "it is cut off at line {line}");
    Ok(())
}

impl Parser<'_> {
    fn take(&mut self, event: &Event<'_>) -> Result<()> {
        match event {
            Event::Start(element) => self.start(element),
            Event::Empty(element) => self.start(element).and_then(|()| self.end()),
            Event::End(_) => self.end(),
            Event::Text(text) if matches!(self.open.last(), Some(Open::Remark)) => {
                let text = String::from_utf8_lossy(text);
                ensure!(
                    !text.contains("error"),
                    "the download stopped short, and Overpass says: {:.200}",
                    text.trim()
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn start(&mut self, element: &BytesStart<'_>) -> Result<()> {
        ensure!(
            self.open.len() < MAX_DEPTH,
            "its elements are nested over {MAX_DEPTH} deep"
        );
        let element = Element(element);
        let open = match (self.open.last(), element.0.local_name().into_inner()) {
            (None, b"osm") => Open::Root,
            (None, name) => bail!(
                "it is not OpenStreetMap's XML: it has <{:.40}> in place of <osm>",
                String::from_utf8_lossy(name).escape_debug().to_string()
            ),
            (Some(Open::Root), name) => self.start_top(name, element)?,
            (Some(Open::Node(..) | Open::Way(_) | Open::Relation(_)), b"tag") => {
                if let Some(key) = element.text("k")? {
                    self.tags
                        .add_mapped(&key, &element.text("v")?.unwrap_or_default());
                }
                Open::Other
            }
            (Some(Open::Way(_) | Open::Member(_)), b"nd") => {
                let (id, at) = (element.number("ref")?, element.position("lat", "lon")?);
                self.extract.add_way_node(id, at)?;
                Open::Other
            }
            (Some(Open::Relation(_)), b"member") if element.has("type", "way")? => {
                ensure!(
                    self.members.len() < MAX_MEMBERS,
                    "a relation has over {MAX_MEMBERS} members"
                );
                let (way, is_inner) = (element.id("ref")?, element.has("role", "inner")?);
                self.members.push(Member { way, is_inner });
                Open::Member(way)
            }
            _ => Open::Other,
        };
        self.has_root = true;
        self.open.push(open);
        Ok(())
    }

    /// Starts an element that is directly in `<osm>`.
    fn start_top(&mut self, name: &[u8], element: Element<'_>) -> Result<Open> {
        // An editor keeps what has been deleted until the change is uploaded.
        if element.has("action", "delete")? || element.has("visible", "false")? {
            return Ok(Open::Other);
        }
        Ok(match name {
            b"node" => match element.position("lat", "lon")? {
                Some(at) => Open::Node(element.id("id")?, at),
                None => Open::Other,
            },
            b"way" => Open::Way(element.id("id")?),
            b"relation" => Open::Relation(element.id("id")?),
            b"remark" => Open::Remark,
            b"bounds" => {
                let low = element.position("minlat", "minlon")?;
                if let Some(corners) = low.zip(element.position("maxlat", "maxlon")?) {
                    self.extract.add_bounds(corners.into());
                }
                Open::Other
            }
            _ => Open::Other,
        })
    }

    fn end(&mut self) -> Result<()> {
        use std::mem::take;
        match self.open.pop() {
            Some(Open::Node(id, at)) => self.extract.add_node(id, at, take(&mut self.tags)),
            Some(Open::Way(id)) => self.extract.end_way(id, take(&mut self.tags)),
            Some(Open::Member(way)) => self.extract.end_way(way, Tags::default()),
            Some(Open::Relation(id)) => {
                let (members, tags) = (take(&mut self.members), take(&mut self.tags));
                self.extract.add_relation(id, members, tags)
            }
            _ => Ok(()),
        }
    }
}

/// A start tag, for its attributes.
#[derive(Clone, Copy)]
struct Element<'e>(&'e BytesStart<'e>);

impl<'e> Element<'e> {
    fn text(self, key: &str) -> Result<Option<Cow<'e, str>>> {
        let Some(attribute) = self.0.try_get_attribute(key).into_diagnostic()? else {
            return Ok(None);
        };
        let text = attribute.decode_and_unescape_value(self.0.decoder());
        text.map(Some)
            .map_err(|error| miette!("`{key}` cannot be read: {error:.200}"))
    }

    fn has(self, key: &str, value: &str) -> Result<bool> {
        Ok(self.text(key)?.is_some_and(|own| own == value))
    }

    fn number<T: FromStr>(self, key: &str) -> Result<Option<T>> {
        let parse = |text: Cow<'_, str>| {
            let number = text.trim().parse();
            number.map_err(|_| {
                miette!(
                    "`{key}` is {:?}, which is not a number",
                    format!("{text:.40}")
                )
            })
        };
        self.text(key)?.map(parse).transpose()
    }

    fn id(self, key: &str) -> Result<i64> {
        self.number(key)?
            .ok_or_else(|| miette!("`{key}` is missing"))
    }

    fn position(self, latitude: &str, longitude: &str) -> Result<Option<Position>> {
        match (self.number(latitude)?, self.number(longitude)?) {
            (Some(north), Some(east)) => Position::new(north, east).map(Some),
            (None, None) => Ok(None),
            _ => bail!("it has only one of `{latitude}` and `{longitude}`"),
        }
    }
}
