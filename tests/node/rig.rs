//! Runs `spm` processes in a folder of their own, and waits for what they say.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Far longer than anything here takes, so that only a fault reaches it.
const PATIENCE: Duration = Duration::from_secs(180);
pub const NAMES: [&str; 4] = ["A11", "A12", "A13", "A14"];

/// A socket on a port that the system chooses, and that no other test here has been given.
///
/// A test closes such a socket for a node to open, and meanwhile the system could give the port out again.
pub fn loopback_socket() -> UdpSocket {
    static GIVEN: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    loop {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        if GIVEN
            .lock()
            .unwrap()
            .insert(socket.local_addr().unwrap().port())
        {
            return socket;
        }
    }
}

/// A TCP port of the loopback that was free a moment ago.
pub fn free_tcp_port() -> u16 {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

/// A folder with a key, and a port on loopback for each vehicle of `platoon`.
pub struct Field {
    folder: TempDir,
    addresses: [String; 4],
    launches: AtomicU32,
}

impl Field {
    pub fn new() -> Self {
        let sockets = NAMES.map(|_| loopback_socket());
        let field = Self {
            folder: TempDir::new().unwrap(),
            addresses: sockets.map(|socket| socket.local_addr().unwrap().to_string()),
            launches: AtomicU32::new(0),
        };
        field.spm("keygen").exits(0);
        field
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn spm(&self, arguments: &str) -> Process {
        self.launch(Path::new(env!("CARGO_BIN_EXE_spm")), arguments)
    }

    pub fn launch(&self, program: &Path, arguments: &str) -> Process {
        self.launch_with(program, arguments, |command| command)
    }

    /// `redirect` may send its output elsewhere than to the files that `Process` reads.
    pub fn launch_with(
        &self,
        program: &Path,
        arguments: &str,
        redirect: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Process {
        let launch = self.launches.fetch_add(1, Ordering::Relaxed);
        let [out, errors] = ["out", "err"].map(|kind| self.path(&format!("{launch}.{kind}")));
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .stdin(Stdio::piped())
            .stdout(File::create(&out).unwrap())
            .stderr(File::create(&errors).unwrap());
        let child = redirect(&mut command).spawn().unwrap();
        Process { child, out, errors }
    }

    pub fn port(&self, index: usize) -> &str {
        self.addresses[index].rsplit_once(':').unwrap().1
    }

    /// The `--as` and `--radio` of a vehicle.
    pub fn seat(&self, index: usize) -> String {
        let (name, own, all) = (
            NAMES[index],
            &self.addresses[index],
            self.addresses.join(","),
        );
        format!("--as {name} --radio udp://{own}?peers={all}")
    }

    /// A vehicle of `platoon` on the network.
    pub fn node(&self, index: usize, more: &str) -> Process {
        let seat = self.seat(index);
        self.spm(&format!(
            "node platoon --link lan {seat} --key exercise.key --json {more}"
        ))
    }

    /// The rows of an export, as fields.
    pub fn export(&self, name: &str, what: &str) -> Vec<Vec<String>> {
        self.spm(&format!("export {name}.spmrec --what {what} -o rows.csv"))
            .exits(0);
        let text = fs::read_to_string(self.path("rows.csv")).unwrap();
        let fields = |line: &str| line.split(',').map(String::from).collect();
        text.lines().skip(1).map(fields).collect()
    }

    /// Waits for the nodes to end on one digest, which their recordings bear out, and gives the
    /// first one's result.
    #[track_caller]
    pub fn agree(&self, nodes: &mut [Process]) -> Value {
        let results: Vec<_> = nodes.iter_mut().map(|it| it.exits(0).json()).collect();
        let mut files = String::new();
        for result in &results {
            assert_eq!(result["digest"], results[0]["digest"]);
            assert!(result["identical"] == true && result["converged"] == true);
            let file = result["recording"].as_str().unwrap();
            let replay = self.spm(&format!("replay {file} --json")).exits(0).json();
            assert_eq!(replay["digest"], result["digest"]);
            files += &format!(" {file}");
        }
        if results.len() > 1 {
            self.spm(&format!("verify {files}")).exits(0);
        }
        results[0].clone()
    }
}

/// A process, which is killed if the test ends first.
pub struct Process {
    child: Child,
    out: PathBuf,
    errors: PathBuf,
}

impl Process {
    pub fn log(&self) -> String {
        fs::read_to_string(&self.errors).unwrap()
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_so: impl Fn(&str, bool) -> bool) -> &mut Self {
        let began = Instant::now();
        loop {
            let (has_exited, log) = (self.child.try_wait().unwrap().is_some(), self.log());
            if is_so(&log, has_exited) {
                return self;
            }
            assert!(
                !has_exited && began.elapsed() < PATIENCE,
                "no {what}:\n{log}"
            );
            sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        self.until(&format!("`{words}`"), |log, _| log.contains(words))
    }

    /// Waits for `words` after the last time that it said `earlier`.
    #[track_caller]
    pub fn says_after(&mut self, earlier: &str, words: &str) {
        let is_so = |log: &str, _| {
            log.rsplit_once(earlier)
                .is_some_and(|it| it.1.contains(words))
        };
        self.until(&format!("`{words}` after `{earlier}`"), is_so);
    }

    /// Waits until it has exited, with any status.
    #[track_caller]
    pub fn ends(&mut self) -> &mut Self {
        self.until("exit", |_, has_exited| has_exited)
    }

    /// Waits until its status shows that it takes part, with more than `time_s` settled.
    #[track_caller]
    pub fn settles(&mut self, time_s: f64) -> &mut Self {
        let settled_s = |line: &str| {
            let (now, rest) = line.split_once(": ")?.1.split_once(" s, lag ")?;
            let lag_s: f64 = rest.split_once(' ')?.0.parse().ok()?;
            // The time is shown to the nearest second.
            Some(now.parse::<f64>().ok()? - 0.5 - lag_s).filter(|_| !rest.contains("joining"))
        };
        self.until("seal", |log, _| {
            log.lines().filter_map(settled_s).any(|s| s > time_s)
        })
    }

    #[track_caller]
    pub fn exits(&mut self, status: i32) -> &mut Self {
        let code = self.ends().child.wait().unwrap().code();
        assert_eq!(code, Some(status), "{}", self.log());
        self
    }

    pub fn types(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    /// Gives an order, again and again while it is refused, and returns the time that it was given.
    #[track_caller]
    pub fn orders(&mut self, line: &str) -> f64 {
        let (answer, began) = (format!("`{line}` is "), Instant::now());
        loop {
            let count = self.log().matches(&answer).count();
            self.types(line)
                .until("answer", |log, _| log.matches(&answer).count() > count);
            let log = self.log();
            if let Some(rest) = log
                .rsplit(&answer)
                .next()
                .unwrap()
                .strip_prefix("given at ")
            {
                return rest.split_once(' ').unwrap().0.parse().unwrap();
            }
            assert!(began.elapsed() < PATIENCE, "{log}");
        }
    }

    pub fn output(&self) -> String {
        fs::read_to_string(&self.out).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&fs::read(&self.out).unwrap()).unwrap()
    }

    /// Sends it SIGKILL.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// How many different sockets it has open.
    #[cfg(target_os = "linux")]
    pub fn socket_count(&self) -> usize {
        let files = fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap();
        let targets = files.filter_map(|file| fs::read_link(file.ok()?.path()).ok());
        let sockets = targets.filter(|target| target.to_string_lossy().starts_with("socket:"));
        sockets.collect::<BTreeSet<_>>().len()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
