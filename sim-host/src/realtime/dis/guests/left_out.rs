//! What the user is told of the entities that are wanted, and are not in the world.

use std::collections::BTreeMap;

use spm_base::places::off_map;
use spm_engine::Node;
use spm_gateways::dis::inbound::Address;

use super::Moment;
use super::crowd::{MAX_MEMBERS, Member};

/// The most entities that one line names.
const MAX_NAMED: usize = 5;

/// Why an entity that is wanted is not in the world.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindrance {
    NoSuchPlace,
    OffMap,
    Wreck,
    Full,
}

#[derive(Default)]
pub struct LeftOut {
    /// As the user was last told.
    told: BTreeMap<Address, Hindrance>,
    has_told_overflow: bool,
    /// The most that there have been at a time.
    pub most: usize,
}

impl LeftOut {
    /// Says who is newly left out, in one line for each reason.
    pub fn tell(
        &mut self,
        node: &Node<'_>,
        moment: Moment<'_>,
        left_out: BTreeMap<Address, Hindrance>,
    ) {
        let mut news = BTreeMap::<_, Vec<_>>::new();
        for (&id, &hindrance) in &left_out {
            let is_news = self.told.get(&id) != Some(&hindrance);
            if let Some(member) = moment.crowd.get(id).filter(|_| is_news) {
                news.entry(hindrance).or_default().push((id, member));
            }
        }
        for (hindrance, members) in news {
            moment
                .console
                .say(complaint(node, moment, hindrance, &members));
        }
        if moment.crowd.has_overflowed && !std::mem::replace(&mut self.has_told_overflow, true) {
            (moment.console).say(format!(
                "DIS entities past the first {MAX_MEMBERS} are passed over: narrow --dis-take"
            ));
        }
        self.most = self.most.max(left_out.len());
        self.told = left_out;
    }
}

/// An entity's id and marking.
pub fn label(id: Address, member: &Member) -> String {
    format!("{id} \"{}\"", member.heard.state().marking)
}

fn complaint(
    node: &Node<'_>,
    moment: Moment<'_>,
    hindrance: Hindrance,
    members: &[(Address, &Member)],
) -> String {
    let describe = |&(id, member): &(Address, &Member)| {
        let detail = match hindrance {
            Hindrance::NoSuchPlace => {
                let numbers = member.heard.state().dis_type.map(|it| it.to_string());
                Some(format!("{}, type {}", member.side, numbers.join(".")))
            }
            Hindrance::OffMap => off_map(
                moment.anchor,
                node.image(),
                member.heard.reading(moment.crowd_s).place,
            ),
            Hindrance::Wreck | Hindrance::Full => None,
        };
        label(id, member) + &detail.map(|it| format!(" ({it})")).unwrap_or_default()
    };
    let mut names: Vec<_> = members.iter().take(MAX_NAMED).map(describe).collect();
    if members.len() > MAX_NAMED {
        names.push(format!("and {} more", members.len() - MAX_NAMED));
    }
    let why = match hindrance {
        Hindrance::NoSuchPlace => "no [[outside]] pool is of that side, kind and domain",
        Hindrance::OffMap => "that is off the map (see --relocate, and the scenario's `origin`)",
        Hindrance::Wreck => "a wreck takes no place",
        Hindrance::Full => "the pool is full",
    };
    format!(
        "DIS entities are left out, since {why}: {}",
        names.join(", ")
    )
}
