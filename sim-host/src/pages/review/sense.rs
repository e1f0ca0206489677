//! The measure of sense, as the review lists it.

use serde::Serialize;
use spm_recording::frozen::{Event, Remark};
use spm_recording::sense::{Finding, Lapse, Totals};

#[derive(Serialize)]
pub struct Sense {
    totals: Totals,
    findings: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    tick: u32,
    entity: u16,
    what: String,
    seconds: u32,
}

impl Sense {
    /// `events` are the settled world's, in order, and `remarks` are theirs.
    pub fn of(findings: &[Finding], events: &[Event], remarks: &[Remark]) -> Self {
        let row = |finding: &Finding| Row {
            tick: finding.tick.0,
            entity: finding.entity.0,
            what: match why_unanswered(finding, events, remarks) {
                Some(why) => format!("{}: {why}", finding.kind.words()),
                None => finding.kind.words().into(),
            },
            seconds: finding.seconds,
        };
        Self {
            totals: Totals::of(findings),
            findings: findings.iter().map(row).collect(),
        }
    }
}

fn why_unanswered<'r>(
    finding: &Finding,
    events: &[Event],
    remarks: &'r [Remark],
) -> Option<&'r str> {
    if finding.kind != Lapse::CallUnanswered {
        return None;
    }
    let first = events.partition_point(|it| it.tick < finding.tick.0);
    let from_then = events.iter().zip(remarks).skip(first);
    let mut then = from_then.take_while(|(it, _)| it.tick == finding.tick.0);
    let (_, remark) = then
        .find(|(it, _)| it.source == Some(finding.entity.0) && it.detail().is_unanswered_call())?;
    Some(&remark.why)
}
