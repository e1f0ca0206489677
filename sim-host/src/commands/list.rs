//! `spm list`

use miette::Result;

use crate::compile::{Entry, Kind, catalogue};
use crate::output::{Outcome, print, print_json};

const KINDS: [(Kind, &str); 4] = [
    (Kind::Scenario, "scenarios"),
    (Kind::Behaviour, "behaviours"),
    (Kind::Platform, "platforms"),
    (Kind::Radio, "radios"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let entries = catalogue();
    let of_kind = |kind: Kind| entries.iter().filter(move |entry| entry.kind == kind);
    if args.json {
        let describe =
            |entry: &Entry| serde_json::json!({ "name": entry.name, "purpose": entry.purpose });
        let lists =
            KINDS.map(|(kind, title)| (title.to_owned(), of_kind(kind).map(describe).collect()));
        print_json(&serde_json::Map::from_iter(lists))?;
        return Ok(Outcome::Held);
    }
    let width = entries
        .iter()
        .map(|entry| entry.name.len())
        .max()
        .unwrap_or(0);
    let sections = KINDS.map(|(kind, title)| {
        let lines =
            of_kind(kind).map(|entry| format!("  {:width$}  {}\n", entry.name, entry.purpose));
        format!("{title}\n{}", lines.collect::<String>())
    });
    print(&sections.join("\n"))?;
    Ok(Outcome::Held)
}
