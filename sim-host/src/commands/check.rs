//! `spm check`

use miette::Result;

use super::scenario::ScenarioArgs;
use crate::fit::{Fit, percent};
use crate::output::{Outcome, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let loaded = args.scenario.load()?;
    let fit = Fit::of(loaded.image.get(), loaded.radio.as_ref());
    for warning in &fit.warnings {
        eprintln!("warning: {warning}");
    }
    if args.json {
        print_json(&fit)
    } else {
        print(&describe(&fit))
    }?;
    // A scenario that is too large for a microcontroller still runs on other computers.
    Ok(Outcome::Held)
}

fn describe(fit: &Fit) -> String {
    let verdict = |fits: bool| if fits { "fits" } else { "DOES NOT FIT" };
    let kib = |bytes: usize| bytes.div_ceil(1024);
    let computer = &fit.computer;
    let mut lines = vec![
        format!(
            "{} is valid: {} live vehicles, {} entities, {} s",
            fit.scenario, fit.live, fit.entities, fit.duration_s
        ),
        format!("  image     fingerprint {}", fit.fingerprint),
        format!(
            "  computer  {}: {} of {} KiB of RAM, {} of {} KiB of flash; one world is {} KiB",
            verdict(computer.fits),
            kib(computer.ram_bytes),
            kib(computer.ram_limit_bytes),
            kib(computer.image_bytes),
            kib(computer.image_limit_bytes),
            kib(computer.world_bytes),
        ),
    ];
    lines.push(fit.radio.as_ref().map_or("  radio     none".into(), |radio| {
        let limit = radio.duty_cycle_limit.map(percent);
        format!(
            "  radio     {}: {} gives each node {} bytes every {:.2} s, of which a vehicle needs about {:.0} %\n            \
             a transmitter is keyed for at most {} of the time{}\n            \
             a tick settles after about {:.0} s",
            verdict(radio.fits),
            radio.name,
            radio.frame_bytes,
            radio.cycle_s,
            radio.load * 100.0,
            percent(radio.max_duty_cycle),
            limit.map(|it| format!(", and the limit is {it}")).unwrap_or_default(),
            radio.settle_lag_s,
        )
    }));
    lines.extend((!fit.marking.is_empty()).then(|| format!("  marking   {}", fit.marking)));
    lines.join("\n")
}
