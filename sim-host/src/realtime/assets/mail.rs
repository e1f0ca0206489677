//! Messages from one named asset to another. They stay on this node, and never reach the world.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::lines::Lines;

/// So many messages wait for an asset that is not reading, besides those that the system holds.
const MAX_WAITING: usize = 256;
const MAX_NAME_BYTES: usize = 64;

/// Tells the connections of one port apart, in the order in which they came.
pub type Serial = u64;

pub fn check_name(name: &str) -> Result<(), String> {
    let is_fit = (1..=MAX_NAME_BYTES).contains(&name.len()) && !name.contains(char::is_control);
    let reason = || format!("name: give 1 to {MAX_NAME_BYTES} bytes, with no control character");
    is_fit.then_some(()).ok_or_else(reason)
}

/// What the receiver of the `mail` in `line` is told. The body is copied as it was written, since
/// reading its numbers could round them.
pub fn letter(from: &str, line: &[u8]) -> Result<String, String> {
    #[derive(Deserialize)]
    struct Mail<'l> {
        #[serde(borrow)]
        body: &'l RawValue,
    }
    let mail: Mail<'_> = serde_json::from_slice(line).map_err(|error| error.to_string())?;
    // JSON allows a bare return only between values, and many readers would end the line at it.
    let (from, body) = (json!(from), mail.body.get().replace('\r', " "));
    Ok(format!(r#"{{"type":"mail","from":{from},"body":{body}}}"#))
}

/// What has been posted to one asset.
#[derive(Default)]
pub struct Mailbox {
    /// The sender of each letter that has not wholly gone, and its place in the connection's bytes.
    waiting: VecDeque<(Serial, Range<u64>)>,
    /// The assets that have written to it, and are still there.
    writers: BTreeSet<Serial>,
}

impl Mailbox {
    fn forget_sent(&mut self, lines: &Lines) {
        let sent = (self.waiting).partition_point(|(_, bytes)| bytes.end <= lines.sent_bytes);
        self.waiting.drain(..sent);
    }

    pub fn is_full(&mut self, lines: &mut Lines) -> bool {
        lines.flush();
        self.forget_sent(lines);
        self.waiting.len() >= MAX_WAITING
    }

    pub fn post(&mut self, lines: &mut Lines, from: Serial, letter: &str) {
        let first = lines.queued_bytes;
        lines.send(letter);
        self.waiting.push_back((from, first..lines.queued_bytes));
        self.writers.insert(from);
    }

    pub fn waiting_bytes(&mut self, lines: &Lines) -> usize {
        self.forget_sent(lines);
        let lengths = self.waiting.iter().map(|(_, it)| it.end - it.start);
        lengths.sum::<u64>() as usize
    }

    pub fn forget(&mut self, writer: Serial) {
        self.writers.remove(&writer);
    }

    /// What `writer` is told when the asset called `name`, whose mailbox this is, has gone.
    pub fn farewell(&mut self, lines: &Lines, name: &str, writer: Serial) -> Option<Value> {
        self.forget_sent(lines);
        let unsent = self.waiting.iter().filter(|it| it.0 == writer).count();
        (self.writers.contains(&writer))
            .then(|| json!({ "type": "left", "name": name, "unsent": unsent }))
    }
}
