//! `spm build`

use std::path::PathBuf;

use miette::Result;

use super::output::{Outcome, print, print_json, write_whole};
use super::scenario::ScenarioArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The image to write
    #[arg(short, long, value_name = "FILE.spmx")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let image = args.scenario.inspect()?.image;
    write_whole(&args.output, |out| out.write_all(image.bytes()))?;
    let (name, bytes) = (image.get().name(), image.bytes().len());
    let fingerprint = format!("{:016x}", image.get().fingerprint());
    if args.json {
        print_json(
            &serde_json::json!({ "scenario": name, "fingerprint": fingerprint, "bytes": bytes }),
        )?;
    } else {
        print(&format!(
            "{}: {name}, {} KiB, fingerprint {fingerprint}",
            args.output.display(),
            bytes.div_ceil(1024)
        ))?;
    }
    Ok(Outcome::Held)
}
