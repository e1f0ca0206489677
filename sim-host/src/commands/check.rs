//! `spm check`

use std::path::PathBuf;

use miette::{Result, bail, ensure};
use spm_base::spelling::counted;
use spm_base::units::parse_share;
use spm_compiler::ComputerProfile;
use spm_compiler::budgets::{ComputerFit, Fit, percent};

use super::output::{Outcome, print, print_json, write_whole};
use super::scenario::ScenarioArgs;
use crate::pages::review::write_preview;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The vehicle computer: a bundled name or a profile's file
    #[arg(long, value_name = "NAME|FILE", default_value = ComputerProfile::DEFAULT)]
    computer: String,
    /// Predict the radio's load with this share of frames lost
    #[arg(long, value_name = "SHARE", value_parser = parse_share, default_value = "10%")]
    loss: f64,
    /// Also write a web page with the ground, and every platform where it starts
    #[arg(long, value_name = "FILE.html")]
    map: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    ensure!(
        args.loss < 1.0,
        "with all frames lost there is no net: give --loss less than 100%"
    );
    let computer = ComputerProfile::load(&args.computer)?;
    let loaded = args.scenario.inspect()?;
    let fit = Fit::of(
        loaded.image.get(),
        &computer,
        loaded.radio.as_ref(),
        args.loss,
    );
    for warning in &fit.warnings {
        eprintln!("warning: {warning}");
    }
    if let Some(path) = &args.map {
        if path
            .extension()
            .is_some_and(|it| it == "toml" || it == "spmx")
        {
            bail!(
                "{} is a scenario's name: give --map a name such as map.html",
                path.display()
            );
        }
        write_whole(path, |out| write_preview(out, loaded.image.get()))?;
    }
    if args.json {
        print_json(&fit)
    } else {
        print(&describe(&fit))
    }?;
    // A scenario that is too large for a microcontroller still runs on other computers.
    Ok(Outcome::Held)
}

fn verdict(fits: bool) -> &'static str {
    if fits { "fits" } else { "DOES NOT FIT" }
}

fn describe_computer(fit: &ComputerFit) -> String {
    let kib = |bytes: u64| bytes.div_ceil(1024);
    let share = |needs: u64, has: u64| format!("{} of {} KiB", kib(needs), kib(has));
    let grids = fit.terrain;
    let cover = grids
        .cover_cell_m
        .map_or("all ground is open".into(), |cell_m| {
            format!(
                "cover in cells of {cell_m} m takes {} KiB",
                kib(grids.cover_bytes)
            )
        });
    let lines = [
        format!("  computer  {}: {}", verdict(fit.fits), fit.name),
        format!(
            "RAM    {}: node {} (one world is {}), firmware {}, stack {}",
            share(fit.ram_bytes, fit.ram_limit_bytes),
            kib(fit.node_bytes),
            kib(fit.world_bytes),
            kib(fit.firmware_ram_bytes),
            kib(fit.stack_bytes),
        ),
        format!("code   {}", share(fit.code_bytes, fit.code_limit_bytes)),
        format!(
            "image  {}: heights at a spacing of {} m take {} KiB, and {cover}",
            share(fit.image_bytes, fit.image_limit_bytes),
            grids.spacing_m,
            kib(grids.heights_bytes),
        ),
    ];
    lines.join("\n            ")
}

fn describe(fit: &Fit) -> String {
    let mut lines = vec![
        format!(
            "{} is valid: {}, {} entities, {} s",
            fit.scenario,
            counted(fit.live, "live vehicle"),
            fit.entities,
            fit.duration_s
        ),
        format!("  image     fingerprint {}", fit.fingerprint),
        describe_computer(&fit.computer),
    ];
    lines.push(fit.radio.as_ref().map_or("  radio     none".into(), |radio| {
        let limit = radio.duty_cycle_limit.map(percent);
        format!(
            "  radio     {}: {} gives each node {} bytes every {:.2} s, of which a vehicle needs about {:.0} %\n            \
             with {:.0} % of frames lost it needs about {:.0} %\n            \
             a transmitter is keyed for at most {} of the time{}\n            \
             a tick settles after about {:.0} s",
            verdict(radio.fits),
            radio.name,
            radio.frame_bytes,
            radio.cycle_s,
            radio.load * 100.0,
            radio.loss * 100.0,
            radio.load_at_loss * 100.0,
            percent(radio.max_duty_cycle),
            limit.map(|it| format!(", and the limit is {it}")).unwrap_or_default(),
            radio.settle_lag_s,
        )
    }));
    lines.extend(fit.extensions.iter().map(|it| {
        format!(
            "  needs     the extension `{}`, version {}, with {} B of state for each entity",
            it.name, it.version, it.state_bytes
        )
    }));
    lines.extend((!fit.marking.is_empty()).then(|| format!("  marking   {}", fit.marking)));
    lines.join("\n")
}
