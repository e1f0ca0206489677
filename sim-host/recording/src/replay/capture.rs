//! Reads `air.csv`: the frames of a run, with the times at which they were sent.

use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_base::text;
use spm_engine::MAX_FRAME_BYTES;

const MAX_FILE_BYTES: u64 = 1 << 30;
/// No run is longer than this.
const MAX_TIME_S: f64 = 2_000_000.0;

/// One frame on the air.
pub struct Sent {
    /// When its sender keyed up, from tick zero.
    pub keyed_us: i64,
    pub bytes: Vec<u8>,
}

/// Every frame of the file, in its order.
pub fn read(path: &Path) -> Result<Vec<Sent>> {
    let name = path.display();
    let cannot_read = || format!("cannot read {name}");
    text::require_regular(path)?;
    let text = text::read(path, MAX_FILE_BYTES)?;
    let mut reader = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let header = reader
        .headers()
        .into_diagnostic()
        .wrap_err_with(cannot_read)?;
    let column = |wanted| header.iter().position(|field| field == wanted);
    let Some((time, hex)) = column("t_s").zip(column("hex")) else {
        bail!("{name}, line 1: a capture starts with t_s,sender,airtime_ms,hex");
    };
    let rows = reader.records().map(|row| {
        let row = row.into_diagnostic().wrap_err_with(cannot_read)?;
        let line = row.position().map_or(1, csv::Position::line);
        parse(&row[time], &row[hex]).map_err(|cause| miette!("{name}, line {line}: {cause}"))
    });
    rows.collect()
}

fn parse(t_s: &str, hex: &str) -> Result<Sent, String> {
    let seconds = t_s.parse::<f64>().ok().filter(|it| it.abs() <= MAX_TIME_S);
    let seconds =
        seconds.ok_or_else(|| format!("t_s is `{t_s:.40}`, which is no time in a run"))?;
    let bytes = hex::decode(hex).map_err(|error| format!("hex is not a frame: {error}"))?;
    if bytes.len() > MAX_FRAME_BYTES {
        return Err(format!("the frame has over {MAX_FRAME_BYTES} bytes"));
    }
    Ok(Sent {
        keyed_us: libm::round(seconds * 1e6) as i64,
        bytes,
    })
}
