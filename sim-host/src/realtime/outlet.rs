//! Writing to a reader that may never read: a full pipe, or a terminal that is stopped.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// How long a node waits for its reader before the run and after it. During the run it never waits.
const PATIENCE: Duration = Duration::from_secs(2);

/// What `write` returns, or `None` if it is still waiting for its reader after two seconds.
///
/// It then goes on waiting on a thread of its own, which does not keep the process alive.
pub fn without_hanging<T: Send + 'static>(write: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(write()));
    result.recv_timeout(PATIENCE).ok()
}
