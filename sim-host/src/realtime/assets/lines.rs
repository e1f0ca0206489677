//! Lines in and out of one connection, without ever waiting for it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::Value;
use socket2::SockRef;

const MAX_LINE_BYTES: usize = 16 * 1024;
/// What the system holds back is out of date by the time that a slow client reads it.
const SEND_BUFFER_BYTES: usize = 16 * 1024;
/// A client with this many bytes of replies unread is not listened to until it reads them.
const MAX_UNSENT_BYTES: usize = 64 * 1024;

pub struct Lines {
    stream: BufReader<TcpStream>,
    line: Vec<u8>,
    count: u64,
    unsent: Vec<u8>,
    pub is_closed: bool,
}

impl Lines {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        Ok(Self {
            stream: BufReader::new(stream),
            line: Vec::new(),
            count: 0,
            unsent: Vec::new(),
            is_closed: false,
        })
    }

    /// The next line that is not blank, and its number. One that is too long ends the connection.
    pub fn receive(&mut self) -> Option<(u64, Result<Vec<u8>, String>)> {
        while !self.is_closed && self.unsent.len() < MAX_UNSENT_BYTES {
            let room = (MAX_LINE_BYTES - self.line.len()) as u64;
            match (&mut self.stream)
                .take(room)
                .read_until(b'\n', &mut self.line)
            {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                result => self.is_closed = result.is_err() || !self.line.ends_with(b"\n"),
            }
            self.count += 1;
            let line = std::mem::take(&mut self.line);
            if self.is_closed && line.len() == MAX_LINE_BYTES {
                let reason = format!("a line has at most {MAX_LINE_BYTES} bytes");
                return Some((self.count, Err(reason)));
            } else if !line.trim_ascii().is_empty() {
                return Some((self.count, Ok(line)));
            }
        }
        None
    }

    pub fn send(&mut self, line: &Value) {
        self.unsent.extend(line.to_string().bytes().chain([b'\n']));
        self.flush();
    }

    /// Says whether all has been sent. A client that has gone is noticed by reading, so that what
    /// it asked before it went is still done.
    pub fn flush(&mut self) -> bool {
        if !self.unsent.is_empty() {
            match self.stream.get_mut().write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => self.unsent.clear(),
            }
        }
        self.unsent.is_empty()
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }
}
