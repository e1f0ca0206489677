//! The summary of a run, for a terminal.

use indicatif::HumanCount;
use spm_base::spelling::counted;
use spm_compiler::RadioProfile;

use crate::harness::Summary;

pub fn describe(summary: &Summary, radio: Option<&RadioProfile>, loss: f64) -> String {
    let mut title = format!(
        "{}: {}, {} entities, {} s, seed {}",
        summary.scenario,
        counted(summary.live, "live vehicle"),
        summary.entities,
        summary.duration_s,
        summary.seed
    );
    title.extend(radio.map(|radio| format!(", {} at {} bit/s", radio.name, radio.rate_bit_s)));
    title.extend((loss > 0.0).then(|| format!(", {} % loss", (loss * 1e4).round() / 100.0)));
    let mut rows = verdict(summary);
    if summary.link.frames > 0 {
        rows.extend(link(summary));
    }
    let (error, lag) = (&summary.error_m, &summary.settle_lag_s);
    if summary.live > 0 {
        let presented =
            (summary.nodes.len() > 1).then(|| format!(", presented {:.2} m", error.presented_p95));
        rows.push((
            "clones",
            format!(
                "settled within {:.2} m{} (95 % of ticks)",
                error.settled_p95,
                presented.unwrap_or_default()
            ),
        ));
    }
    rows.push((
        "settling",
        format!(
            "{:.1} s behind the clock (95 % of ticks), {:.1} s at worst",
            lag.p95, lag.max
        ),
    ));
    rows.push((
        "battle",
        format!(
            "{} ({} by crews), {}, {} void",
            counted(summary.shots, "shot"),
            summary.live_shots,
            counted(summary.kills, "kill"),
            summary.void_records
        ),
    ));
    rows.push(("sense", summary.sense.to_string()));
    rows.extend(summary.objectives.iter().map(|objective| {
        let result = objective.passed.map_or(
            "undecided",
            |passed| if passed { "passed" } else { "failed" },
        );
        ("objective", format!("{result}: {}", objective.name))
    }));
    rows.extend((summary.gunnery.iter()).map(|crew| ("gunnery", crew.to_string())));
    rows.extend((!summary.marking.is_empty()).then(|| ("marking", summary.marking.clone())));
    rows.extend(remarks(summary).map(|remark| ("note", remark)));
    let rows: Vec<_> = rows
        .iter()
        .map(|(label, text)| format!("  {label:<10} {text}"))
        .collect();
    format!("{title}\n\n{}", rows.join("\n"))
}

fn verdict(summary: &Summary) -> Vec<(&'static str, String)> {
    if !summary.failures.is_empty() {
        return summary
            .failures
            .iter()
            .map(|failure| ("FAILED", failure.clone()))
            .collect();
    }
    let stopped = summary
        .nodes
        .iter()
        .filter(|it| it.settled_s < summary.duration_s);
    let stopped = stopped.map(|it| format!(" ({} only up to {} s)", it.name, it.settled_s));
    let stopped: String = stopped.collect();
    vec![match summary.nodes.len() {
        1 => ("DONE", format!("one node, digest {}", summary.digest)),
        nodes => (
            "IDENTICAL",
            format!(
                "{nodes} nodes agree at all {} seals{stopped}, digest {}",
                summary.seals_compared, summary.digest
            ),
        ),
    }]
}

fn link(summary: &Summary) -> [(&'static str, String); 2] {
    let (link, dis) = (&summary.link, &summary.dis);
    let count = |bit_s: f64| HumanCount(bit_s.round() as u64);
    let each = |bit_s: f64| bit_s / f64::from(summary.live.max(1));
    [
        (
            "radio",
            format!(
                "{} bit/s in all, {:.1} for each live vehicle, {:.0} % of the airtime",
                count(link.bit_s),
                each(link.bit_s),
                link.airtime_share * 100.0
            ),
        ),
        (
            "as DIS",
            format!(
                "{} bit/s in all ({:.0} times as much), {:.0} for each live vehicle; C-DIS {:.0}",
                count(dis.bit_s),
                dis.bit_s / link.bit_s,
                each(dis.live_bit_s),
                each(dis.cdis_live_bit_s)
            ),
        ),
    ]
}

fn remarks(summary: &Summary) -> impl Iterator<Item = String> {
    let widened: Vec<_> = summary
        .nodes
        .iter()
        .filter(|node| node.max_widening > 1)
        .collect();
    let widening = widened.iter().map(|node| node.max_widening).max().map(|most| {
        format!("records piled up at {} of the vehicles, which widened their tolerance up to {most} times", widened.len())
    });
    let nodes = summary.nodes.iter().flat_map(|node| {
        let name = &node.name;
        [
            (node.stalled_ticks > 0)
                .then(|| format!("{name} stalled for {} ticks", node.stalled_ticks)),
            (node.desyncs > 0).then(|| {
                format!("{name} reported that its settled world differed from the keepers'")
            }),
            (node.max_join_s > 0.0)
                .then(|| format!("{name} took {:.0} s to join and be level", node.max_join_s)),
            (!node.running).then(|| format!("{name} was off at the end")),
        ]
    });
    widening.into_iter().chain(nodes.flatten())
}
