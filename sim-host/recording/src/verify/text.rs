//! A verdict as people read it.

use std::fmt;

use super::{Comparison, NodeFinding, Split};

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .nodes
            .iter()
            .map(|node| node.name.len())
            .max()
            .unwrap_or(0);
        for node @ NodeFinding {
            name, settled_s, ..
        } in &self.nodes
        {
            let digest = node.digest.as_deref().unwrap_or("no digest");
            write!(f, "{name:width$}  {digest} at {settled_s:.1} s")?;
            if let Some(first) = node.healed_seals.first() {
                let count = node.healed_seals.len();
                write!(
                    f,
                    "  (healed fault: wrong at {count} seals, from seal {first})"
                )?;
            }
            if let Some(seal) = node.outvoted_from_seal {
                write!(f, "  (in the minority from seal {seal})")?;
            }
            writeln!(f)?;
        }
        for node in &self.nodes {
            if let Some(problem) = &node.problem {
                writeln!(f, "NOT COMPARED: {}: {problem}", node.file)?;
            }
        }
        if let Some(Split { seal, t_s, digests }) = &self.first_difference {
            let count = self.differing_seals;
            writeln!(
                f,
                "DIFFERENT at {count} seals, first at seal {seal}, {t_s:.1} s:"
            )?;
            for (digest, names) in digests {
                writeln!(f, "  {digest}  {}", names.join(", "))?;
            }
        }
        if !self.minority.is_empty() {
            writeln!(f, "IN THE MINORITY: {}", self.minority.join(", "))?;
        }
        if let count @ 1.. = self.evenly_split_seals {
            writeln!(
                f,
                "EVENLY SPLIT at {count} seals: these recordings cannot show who is right"
            )?;
        }
        if self.identical {
            let ends = if self.converged {
                ""
            } else {
                ", though some end before others"
            };
            writeln!(
                f,
                "identical at all {} seals in common{ends}",
                self.common_seals
            )?;
        }
        Ok(())
    }
}
