//! Drives from the tracks of GPX 1.0 and 1.1.
//!
//! The `gpx` crate is not used: it refuses a whole file for a flaw in a part that a drive does not
//! need, such as misnamed bounds, and it names no lines.

use std::error::Error;
use std::fmt;

use quick_xml::Reader;
use quick_xml::errors::SyntaxError;
use quick_xml::events::{BytesStart, Event};
use spm_base::places::Reading;
use spm_geo::Place;

use super::flaws::{FileError, Flaws};
use super::log::{DriveLog, Frame, Sample};
use super::stamp::{self, DateOrder};

type GpxResult<T> = Result<T, Box<dyn Error>>;

/// The points of every track and segment, as one drive.
pub fn read(text: &str, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
    let mut file = GpxFile {
        reader: Reader::from_str(text),
        text,
        line: 1,
        counted: 0,
    };
    let config = file.reader.config_mut();
    config.expand_empty_elements = true;
    // Loggers write a track's name as it was typed, with any `&` in it.
    config.allow_dangling_amp = true;
    let mut log = DriveLog::new(Frame::Geographic);
    let cause = match file.read_points(&mut log, flaws) {
        Ok(()) if log.samples.is_empty() => {
            "no track point has a time and a fix; a planned route is no drive".into()
        }
        Ok(()) => return Ok(log),
        Err(cause) if cause.is::<CutOff>() && !log.samples.is_empty() => {
            flaws.note(format!("{cause}, on line {}", file.line));
            return Ok(log);
        }
        Err(cause) => cause.to_string(),
    };
    Err(FileError::new(file.line, cause))
}

/// The file ends early, as it does when its logger loses power.
#[derive(Debug)]
struct CutOff;

impl Error for CutOff {}

impl fmt::Display for CutOff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the file is cut off before </gpx>")
    }
}

struct GpxFile<'t> {
    reader: Reader<&'t [u8]>,
    text: &'t str,
    line: u32,
    /// The bytes whose line ends are in `line`.
    counted: usize,
}

impl<'t> GpxFile<'t> {
    fn next(&mut self) -> GpxResult<Event<'t>> {
        let event = self.reader.read_event();
        let end = (self.reader.buffer_position() as usize).clamp(self.counted, self.text.len());
        let passed = self.text.as_bytes()[self.counted..end].iter();
        self.line += passed.filter(|&&byte| byte == b'\n').count() as u32;
        self.counted = end;
        match event {
            Ok(Event::Eof) => Err(CutOff.into()),
            // Every other error of syntax is of something that is still open at the file's end.
            Err(quick_xml::Error::Syntax(it)) if it != SyntaxError::InvalidBangMarkup => {
                Err(CutOff.into())
            }
            event => Ok(event?),
        }
    }

    fn read_points(&mut self, log: &mut DriveLog, flaws: &mut Flaws) -> GpxResult<()> {
        let mut depth = 0_usize;
        loop {
            match self.next()? {
                Event::Start(tag) if depth == 0 && !is_named(&tag, "gpx") => {
                    let name = String::from_utf8_lossy(tag.name().into_inner());
                    return Err(format!("it is XML of <{name:.40}>, not GPX").into());
                }
                Event::Start(tag) if is_named(&tag, "trkpt") => {
                    if let Some(sample) = self.point(&tag, flaws)? {
                        log.push(sample).map_err(|it| it.cause)?;
                    }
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
        Ok(())
    }

    /// Reads to the end of a `trkpt`. Its `course` is the way it moves, and so is no heading.
    fn point(&mut self, tag: &BytesStart, flaws: &mut Flaws) -> GpxResult<Option<Sample>> {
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
            flaws.count_lost("points with no time, left out", line);
            return Ok(None);
        }
        if fix.eq_ignore_ascii_case("none") || lat.is_nan() || lon.is_nan() {
            flaws.count(Flaws::NO_FIX, line);
            return Ok(None);
        }
        let stamp = stamp::read(&time, DateOrder::DayFirst).filter(|_| time.find('-') == Some(4));
        let stamp = stamp
            .filter(|it| it.has_date)
            .ok_or_else(|| format!("the time `{time:.40}` is not like 2024-05-31T14:30:00Z"))?;
        let place = Place::new(lat, lon).ok_or_else(|| format!("{lat},{lon} is not on Earth"))?;
        let reading = Reading {
            place,
            bearing_deg: None,
        };
        Ok(Some(Sample::on_earth(line, stamp.t_s, reading)))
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
