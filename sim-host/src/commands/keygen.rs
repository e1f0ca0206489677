//! `spm keygen`

use std::path::PathBuf;

use miette::Result;
use serde_json::json;
use spm_base::key;

use super::output::{Outcome, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, which must not exist
    #[arg(default_value = "exercise.key")]
    file: PathBuf,
    /// The same, as an option
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let path = args.output.unwrap_or(args.file);
    let (id, file) = (format!("{:04x}", key::create(&path)?.id()), path.display());
    match args.json {
        true => print_json(&json!({ "file": file.to_string(), "id": id }))?,
        false => print(&format!(
            "wrote {file}, with id {id}: copy it to every node, and keep it from all others"
        ))?,
    }
    Ok(Outcome::Held)
}
