//! An explanation, for a person.

use std::fmt;

use super::account::{Belief, Explanation, Reasoning, Weighing};

/// Where the column of ranks begins.
const NAME_WIDTH: usize = 36;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            entity,
            thought_s,
            side,
            position_m,
            rules,
            ..
        } = self;
        if self.state != "active" {
            let (state, at_s) = (self.state, self.at_s);
            writeln!(
                f,
                "{entity} is {state} at {at_s:.1} s. This was its last thought.\n"
            )?;
        }
        writeln!(
            f,
            "{entity} at {thought_s:.1} s: {side}, at {position_m:?}, weapons {rules}"
        )?;
        writeln!(f, "  {}\n", self.facts.join("; "))?;
        let nothing = if self.perceptions.is_empty() {
            " nothing"
        } else {
            ""
        };
        writeln!(f, "perceived{nothing}")?;
        self.perceptions.iter().try_for_each(|it| it.fmt(f))?;
        if !self.blackboard.is_empty() {
            let entries = self
                .blackboard
                .iter()
                .map(|(name, n)| format!("{name} = {n}"));
            writeln!(f, "\nblackboard: {}", Vec::from_iter(entries).join(", "))?;
        }
        for (name, state) in &self.extensions {
            writeln!(f, "\nstate of `{name}`: {state:?}")?;
        }
        writeln!(f, "\n{:NAME_WIDTH$} rank  weight", "options (* runs)")?;
        self.reasoner.iter().try_for_each(|it| it.write(f, 2))?;
        writeln!(f, "\ndecided: {}", self.decided.join("; "))
    }
}

impl fmt::Display for Belief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            entity,
            acquisition,
            range_m,
            bearing_deg,
            age_s,
            source,
            ..
        } = self;
        let taken_for = format!("{} {}", self.side, self.class.unwrap_or("contact"));
        write!(f, "  {entity:12} {taken_for:16} {acquisition:10} ")?;
        writeln!(
            f,
            "{range_m:5} m at {bearing_deg:03} deg  {age_s:3} s old, by {source}"
        )
    }
}

impl Reasoning {
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        match &self.behaviour {
            Some(name) => writeln!(f, "{:indent$}{name} ({})", "", self.kind)?,
            None => writeln!(f, "{:indent$}({})", "", self.kind)?,
        }
        self.options.iter().try_for_each(|it| it.write(f, indent))
    }
}

impl Weighing {
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        let mark = if self.runs { '*' } else { ' ' };
        let name = format!("{:indent$}{mark} {}", "", self.name);
        let remark = match (self.status, self.running_s, &self.ruled_out_by) {
            (Some(status), Some(age_s), _) => format!("{status}, began {age_s} s ago"),
            (Some(status), ..) => status.to_owned(),
            (None, _, Some(veto)) => format!("ruled out: {veto}"),
            (None, _, None) => String::new(),
        };
        let line = format!(
            "{name:NAME_WIDTH$} {:4} {:7.2}  {remark}",
            self.rank, self.weight
        );
        writeln!(f, "{}", line.trim_end())?;
        for way in &self.next {
            writeln!(f, "{:indent$}    next: {way}", "")?;
        }
        let mut inner = self.reasoners.iter();
        inner.try_for_each(|it| it.write(f, indent + 4))
    }
}
