//! A comparison, for people.

use std::fmt::{Display, Formatter, Result};

use spm_base::convert::seconds;
use spm_engine::Tick;

use super::{Cause, Diff, Finding};

fn moment(tick: u32) -> String {
    format!("tick {tick} ({:.1} s)", seconds(Tick(tick)))
}

impl Diff {
    /// The nodes' names, or the files' if those do not tell the two apart.
    fn labels(&self) -> &[String; 2] {
        if self.nodes[0] == self.nodes[1] {
            &self.files
        } else {
            &self.nodes
        }
    }

    fn write_cause(&self, f: &mut Formatter<'_>, cause: &Cause) -> Result {
        match *cause {
            Cause::Start => writeln!(f, "the runs have different starts"),
            Cause::History => {
                writeln!(f, "the histories differ: they do not hold the same records")
            }
            Cause::Fault {
                faulty,
                seal,
                healed,
            } => {
                let (name, other) = (&self.labels()[faulty], &self.labels()[1 - faulty]);
                let end = if healed { "healed" } else { "never healed" };
                writeln!(f, "{name} was faulty from seal {seal}, and {end}")?;
                writeln!(
                    f,
                    "what stands for {other} below is what {name}'s history gives"
                )
            }
            Cause::Unknown { seal } => {
                writeln!(f, "no stored history explains the digests of seal {seal}")
            }
        }
    }

    fn write_fields(&self, f: &mut Formatter<'_>, finding: &Finding) -> Result {
        let [first, second] = self.labels();
        let Some(tick) = finding.fields_tick else {
            let [own, other] = &finding.digests;
            writeln!(
                f,
                "no evidence of the wrong world was kept, so no field can be named"
            )?;
            return writeln!(f, "  digest: {own} in {first}, {other} in {second}");
        };
        let (count, shown) = (finding.field_count, finding.fields.len());
        let differ = if count == 1 {
            "field differs"
        } else {
            "fields differ"
        };
        writeln!(f, "{count} {differ} at {}:", moment(tick))?;
        for it in &finding.fields {
            let (entity, [own, other]) = (it.entity.as_deref().unwrap_or("world"), &it.values);
            let field = &it.field;
            writeln!(
                f,
                "  {entity} {field}: {own} in {first}, {other} in {second}"
            )?;
        }
        if count > shown {
            writeln!(f, "  and {} more", count - shown)?;
        }
        Ok(())
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Some(finding) = &self.first_difference else {
            let [first_s, second_s] = self.settled_s;
            writeln!(f, "identical up to {:.1} s", first_s.min(second_s))?;
            if first_s != second_s {
                let longer = &self.labels()[usize::from(second_s > first_s)];
                writeln!(
                    f,
                    "only {longer} goes on, to {:.1} s",
                    first_s.max(second_s)
                )?;
            }
            if !self.same_start {
                writeln!(f, "they are of different runs, which gave the same worlds")?;
            }
            return Ok(());
        };
        let at = moment(finding.tick);
        match finding.last_same_tick {
            _ if finding.exact => writeln!(f, "DIFFERENT from exactly {at}"),
            Some(same) => writeln!(
                f,
                "DIFFERENT by {at}, and last seen the same at {}",
                moment(same)
            ),
            None => writeln!(f, "DIFFERENT by {at}, the first that can be compared"),
        }?;
        self.write_cause(f, &finding.cause)?;
        self.write_fields(f, finding)
    }
}
