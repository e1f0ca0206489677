//! The readers that have asked for something. Each is an asset of its own, with its own holds.

use std::collections::btree_map::Entry;
use std::collections::BTreeMap;

use iceoryx2::identifiers::UniqueClientId;
use iceoryx2::prelude::{CallbackProgression, PortFactory};
use spm_base::owned::OwnedAsset;
use spm_c::SpmResult;
use spm_engine::asset::{Declaration, Declined, Request};
use spm_engine::sight::Gaze;
use spm_engine::{Instant, Node};
use zerocopy::TryFromBytes;

use crate::layout::*;
use crate::services::Services;

/// Obeys a line of the console's words, or says why not.
pub type Give<'g> = dyn FnMut(&mut Node<'_>, &str) -> Result<(), String> + 'g;

#[derive(Default)]
pub struct Requesters(BTreeMap<UniqueClientId, Requester>);

struct Requester {
    asset: OwnedAsset,
    /// Where it looks, and the tag of its picture.
    gaze: Option<(u64, Gaze)>,
}

/// Why a request has no effect, for a program and for a person.
struct Refusal(SpmResult, String);

impl From<Declined> for Refusal {
    fn from(declined: Declined) -> Self {
        Self(declined.into(), declined.to_string())
    }
}

fn bad(reason: impl Into<String>) -> Refusal {
    Refusal(SpmResult::BadArgument, reason.into())
}

fn bad_field(field: &'static str) -> impl Fn(SpmResult) -> Refusal {
    move |result| {
        let reason = "a value is out of range, or a reserved field is not zero";
        Refusal(result, format!("{field}: {reason}"))
    }
}

impl Requesters {
    pub fn gazes(&self) -> impl Iterator<Item = (u64, Gaze)> + '_ {
        self.0.values().filter_map(|it| it.gaze)
    }

    pub fn obey(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        client: UniqueClientId,
        request: &[u8],
        give: &mut Give<'_>,
    ) -> SpmShmReply {
        let outcome = parse(request)
            .and_then(|request| (self.enrol(node, client)?).obey(node, now, &request, give));
        let Refusal(result, reason) =
            (outcome.err()).unwrap_or(Refusal(SpmResult::Ok, String::new()));
        SpmShmReply {
            result: result as i32,
            reserved: [0; 3],
            reason: field_of(&reason),
        }
    }

    fn enrol(
        &mut self,
        node: &mut Node<'_>,
        client: UniqueClientId,
    ) -> Result<&mut Requester, Declined> {
        Ok(match self.0.entry(client) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Requester {
                asset: OwnedAsset::attach(node, Declaration::default())?,
                gaze: None,
            }),
        })
    }

    /// Hands back the systems of those that have left, or have been cleared away as dead.
    pub fn dismiss_those_gone(&mut self, node: &mut Node<'_>, services: &Services) {
        if self.0.is_empty() {
            return;
        }
        let mut present = Vec::new();
        services.requests.dynamic_config().list_clients(|it| {
            present.push(it.client_id);
            CallbackProgression::Continue
        });
        for (_, mut gone) in self.0.extract_if(.., |id, _| !present.contains(id)) {
            gone.asset.detach(node);
        }
    }
}

/// Copies the bytes before it checks them, since their sender could still change them.
fn parse(bytes: &[u8]) -> Result<SpmShmRequest, Refusal> {
    let (wanted, given) = (size_of::<SpmShmRequest>(), bytes.len());
    if given != wanted {
        return Err(bad(format!("a request has {wanted} bytes, not {given}")));
    }
    let request = SpmShmRequest::try_read_from_bytes(bytes);
    let request = request.map_err(|_| bad("a bool is neither 0 nor 1"))?;
    if request.version != SPM_SHM_VERSION {
        let given = request.version;
        return Err(bad(format!("version: {given} is not {SPM_SHM_VERSION}")));
    }
    if request.reserved != [0; 8] {
        return Err(bad("reserved: it is not zero"));
    }
    Ok(request)
}

impl Requester {
    fn obey(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        request: &SpmShmRequest,
        give: &mut Give<'_>,
    ) -> Result<(), Refusal> {
        match request.kind {
            SPM_SHM_REQUEST_ASSET => match request.asset.read().map_err(bad_field("asset"))? {
                Request::Period { .. } | Request::FullState => {
                    return Err(bad("asset: every frame has the pose and the state of all"));
                }
                request => self.asset.handle(node, now, request)?,
            },
            SPM_SHM_REQUEST_LOOK => {
                let gaze = request.gaze.read().map_err(bad_field("gaze"))?;
                // The engine says whether this node has such a sight. The asset is never polled.
                let period_ticks = 0;
                (self.asset).handle(node, now, Request::Sight { gaze, period_ticks })?;
                self.gaze = Some((request.tag, gaze));
            }
            SPM_SHM_REQUEST_STOP_LOOKING => self.gaze = None,
            SPM_SHM_REQUEST_LINE => {
                let line = text_of(&request.line);
                let line = line.ok_or_else(|| bad("line: it is not UTF-8 with a NUL after it"))?;
                let given = give(node, line.replace(char::is_control, " ").trim());
                given.map_err(|reason| Refusal(SpmResult::Declined, reason))?;
            }
            other => return Err(bad(format!("kind: {other} is no SPM_SHM_REQUEST_"))),
        }
        Ok(())
    }
}
