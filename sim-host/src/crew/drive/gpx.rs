//! Drives from the tracks of GPX 1.0 and 1.1.
//!
//! The `gpx` crate is not used: it refuses a whole file for a flaw in a part that a drive does not
//! need, such as misnamed bounds, and it names no lines.

use std::error::Error;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use spm_base::places::Reading;
use spm_geo::Place;

use super::log::{FileError, Flaws, Moment};
use super::stamp::{self, DateOrder};

type GpxResult<T> = Result<T, Box<dyn Error>>;

/// The text of a file that declares an encoding of one byte a letter, as older loggers do.
pub fn decode_declared(bytes: &[u8]) -> Option<String> {
    let Event::Decl(declaration) = Reader::from_reader(bytes).read_event().ok()? else {
        return None;
    };
    let encoding = encoding_rs::Encoding::for_label(&declaration.encoding()?.ok()?)?;
    (encoding.is_single_byte()).then(|| encoding.decode(bytes).0.into_owned())
}

/// The points of every track and segment, as one drive.
pub fn read(text: &str, flaws: &mut Flaws) -> Result<Vec<Moment<Reading>>, FileError> {
    let mut file = GpxFile {
        reader: Reader::from_str(text),
        text,
        line: 1,
        counted: 0,
    };
    file.reader.config_mut().expand_empty_elements = true;
    file.samples(flaws).map_err(|cause| FileError {
        line: file.line,
        cause: cause.to_string(),
    })
}

struct GpxFile<'t> {
    reader: Reader<&'t [u8]>,
    text: &'t str,
    line: u64,
    /// The bytes whose line ends are in `line`.
    counted: usize,
}

impl<'t> GpxFile<'t> {
    fn next(&mut self) -> GpxResult<Event<'t>> {
        let event = self.reader.read_event();
        let end = (self.reader.buffer_position() as usize).clamp(self.counted, self.text.len());
        let passed = self.text.as_bytes()[self.counted..end].iter();
        self.line += passed.filter(|&&byte| byte == b'\n').count() as u64;
        self.counted = end;
        match event? {
            Event::Eof => Err("the file is cut off before </gpx>".into()),
            event => Ok(event),
        }
    }

    fn samples(&mut self, flaws: &mut Flaws) -> GpxResult<Vec<Moment<Reading>>> {
        let (mut samples, mut depth) = (Vec::new(), 0_usize);
        loop {
            match self.next()? {
                Event::Start(tag) if depth == 0 && !is_named(&tag, "gpx") => {
                    let name = String::from_utf8_lossy(tag.name().into_inner());
                    return Err(format!("it is XML of <{name:.40}>, not GPX").into());
                }
                Event::Start(tag) if is_named(&tag, "trkpt") => {
                    samples.extend(self.point(&tag, flaws)?);
                }
                Event::Start(_) => depth += 1,
                Event::End(_) if depth <= 1 => break,
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        if (self.text.get(self.counted..)).is_some_and(|rest| rest.contains("trkpt")) {
            return Err("more points follow </gpx>: a file holds one drive".into());
        }
        if samples.is_empty() {
            return Err("no track point has a time and a fix; a planned route is no drive".into());
        }
        Ok(samples)
    }

    /// Reads to the end of a `trkpt`. Its `course` is the way it moves, and so is no heading.
    fn point(&mut self, tag: &BytesStart, flaws: &mut Flaws) -> GpxResult<Option<Moment<Reading>>> {
        let (line, lat, lon) = (self.line, degrees(tag, "lat")?, degrees(tag, "lon")?);
        let (mut time, mut fix) = (String::new(), String::new());
        loop {
            match self.next()? {
                Event::Start(tag) if is_named(&tag, "time") => time = self.content()?,
                Event::Start(tag) if is_named(&tag, "fix") => fix = self.content()?,
                Event::Start(_) => drop(self.content()?),
                Event::End(_) => break,
                _ => {}
            }
        }
        if time.is_empty() {
            flaws.count("points with no time, left out", line);
            return Ok(None);
        }
        if fix == "none" || lat.is_nan() || lon.is_nan() {
            flaws.count(Flaws::NO_FIX, line);
            return Ok(None);
        }
        let stamp = stamp::read(&time, DateOrder::DayFirst).filter(|_| time.find('-') == Some(4));
        let stamp = stamp
            .filter(|it| it.has_date)
            .ok_or_else(|| format!("the time `{time:.40}` is not like 2024-05-31T14:30:00Z"))?;
        let place = Place::new(lat, lon).ok_or_else(|| format!("{lat},{lon} is not on Earth"))?;
        let value = Reading {
            place,
            bearing_deg: None,
        };
        let t_s = stamp.t_s;
        Ok(Some(Moment { line, t_s, value }))
    }

    /// The text up to the end of the element that has just begun.
    fn content(&mut self) -> GpxResult<String> {
        let (mut text, mut depth) = (String::new(), 1_usize);
        while depth > 0 {
            match self.next()? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Text(part) => text += &part.decode()?,
                Event::CData(part) => text += &part.decode()?,
                Event::GeneralRef(part) => text.extend(part.resolve_char_ref()?),
                _ => {}
            }
        }
        Ok(text.trim().to_owned())
    }
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    (tag.local_name().as_ref()).eq_ignore_ascii_case(name.as_bytes())
}

fn degrees(tag: &BytesStart, name: &str) -> GpxResult<f64> {
    let attribute = tag.try_get_attribute(name)?;
    let attribute = attribute.ok_or_else(|| format!("the point has no `{name}`"))?;
    let text = String::from_utf8_lossy(&attribute.value);
    // Some programs write numbers as their user's language does. Degrees have no thousands.
    let number = text.trim().replace(',', ".").parse();
    Ok(number.map_err(|_| format!("{name} is `{text:.40}`, which is not a number"))?)
}
