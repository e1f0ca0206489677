//! What a behaviour needs of a unit's orders.

use spm_engine::image::{Act, Condition, Consideration, Question, Step, Target};

use super::Word;

/// Whether a behaviour of these parts drives a route, and makes no use of the objective.
pub fn only_route(
    steps: &[Step<Word<Act>>],
    considerations: &[Consideration<Word<Question>>],
) -> bool {
    let mut acts = steps.iter().filter_map(|step| match step {
        Step::Act(Word::Standard(act)) => Some(act),
        _ => None,
    });
    let questions = considerations.iter().filter_map(|it| match &it.condition {
        Condition::Ask(Word::Standard(question)) => Some(question),
        _ => None,
    });
    let mut targets = (acts.clone().map(target_of_act)).chain(questions.map(target_of_question));
    acts.any(|act| matches!(act, Act::FollowRoute(_)))
        && !targets.any(|target| target == Some(Target::Objective))
}

fn target_of_act(act: &Act) -> Option<Target> {
    match *act {
        Act::GoTo(target, _)
        | Act::Bound(target, ..)
        | Act::TakeCover(target, _)
        | Act::Hide(target, _)
        | Act::Shift(target, _)
        | Act::Observe(target, _)
        | Act::WithdrawFrom(target, _)
        | Act::Mask(target, _)
        | Act::Unmask(target)
        | Act::CallFor(target, _)
        | Act::Watch(target)
        | Act::Mark(target)
        | Act::CallForFire(target) => Some(target),
        // It may be given the objective.
        Act::Extension(_) => Some(Target::Objective),
        _ => None,
    }
}

fn target_of_question(question: &Question) -> Option<Target> {
    match *question {
        Question::Within(target, _)
        | Question::LineOfSight(target)
        | Question::InArea(target, _)
        | Question::ThreatNear(target, _) => Some(target),
        Question::Extension(_) => Some(Target::Objective),
        _ => None,
    }
}
