//! Lines in and out of one connection, without ever waiting for it.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;

use socket2::SockRef;
use spm_base::time;
use spm_engine::Instant;

const MAX_LINE_BYTES: usize = 64 * 1024;
/// What the system holds back is out of date by the time that a slow client reads it.
const SEND_BUFFER_BYTES: usize = 16 * 1024;

pub struct Lines {
    stream: BufReader<TcpStream>,
    line: Vec<u8>,
    /// Whether the rest of a line that is too long is being passed over.
    is_skipping: bool,
    count: u64,
    unsent: VecDeque<u8>,
    /// How many bytes there have been to send, and how many of them the system has taken.
    pub queued_bytes: u64,
    pub sent_bytes: u64,
    /// The real time at which something last came or went.
    pub stirred: Instant,
    /// Whether nothing more will be received.
    pub is_closed: bool,
    is_broken: bool,
}

impl Lines {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        Ok(Self {
            stream: BufReader::new(stream),
            line: Vec::new(),
            is_skipping: false,
            count: 0,
            unsent: VecDeque::new(),
            queued_bytes: 0,
            sent_bytes: 0,
            stirred: time::now(),
            is_closed: false,
            is_broken: false,
        })
    }

    /// The next line and its number. It is blank in place of the later parts of one that is too long.
    pub fn receive(&mut self) -> Option<(u64, Result<Vec<u8>, String>)> {
        if self.is_closed {
            return None;
        }
        let room = (MAX_LINE_BYTES - self.line.len()) as u64;
        let read = (&mut self.stream)
            .take(room)
            .read_until(b'\n', &mut self.line);
        if read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            return None;
        }
        // A client's system may hold back a grant until the request before it is acknowledged, and
        // this one would put that off for 40 ms.
        #[cfg(target_os = "linux")]
        if self.stream.buffer().is_empty() {
            _ = SockRef::from(self.stream.get_ref()).set_tcp_quickack(true);
        }
        let line = std::mem::take(&mut self.line);
        let is_whole = line.ends_with(b"\n");
        let is_too_long = !is_whole && line.len() == MAX_LINE_BYTES;
        (self.is_closed, self.stirred) = (!is_whole && !is_too_long, time::now());
        if std::mem::replace(&mut self.is_skipping, is_too_long) {
            return Some((self.count, Ok(Vec::new())));
        }
        self.count += 1;
        Some(match is_too_long {
            true => {
                let reason = format!("a line has at most {MAX_LINE_BYTES} bytes");
                (self.count, Err(reason))
            }
            false => (self.count, Ok(line)),
        })
    }

    /// Whether the client is known to have gone, though its last lines may not have been received.
    pub fn has_hung_up(&mut self) -> bool {
        let is_at_end = match self.stream.fill_buf() {
            Ok(bytes) => bytes.is_empty(),
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        };
        self.is_closed || self.is_broken || is_at_end
    }

    /// The line goes at the next [`flush`](Self::flush).
    pub fn send(&mut self, line: impl Display) {
        let line = format!("{line}\n");
        self.queued_bytes += line.len() as u64;
        if !self.is_broken {
            self.unsent.extend(line.as_bytes());
        }
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.len()
    }

    /// Says whether all has been sent. A client that has gone is noticed by reading, so that what
    /// it asked before it went is still done.
    pub fn flush(&mut self) -> bool {
        while !self.unsent.is_empty() {
            match self.stream.get_mut().write(self.unsent.as_slices().0) {
                Ok(count @ 1..) => {
                    self.unsent.drain(..count);
                    self.sent_bytes += count as u64;
                    self.stirred = time::now();
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return false,
                _ => (self.unsent, self.is_broken) = (VecDeque::new(), true),
            }
        }
        true
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }
}
