//! One file of the library, unchanged, on two kinds of platform and in a host that is not the world.

use spm_compiler::behaviour::{self, Additions, Word};
use spm_engine::image::{Act, Question};
use spm_engine::math::Draw;
use spm_engine::model::EventKind;
use spm_engine::reasoning::*;

use crate::library::field;

#[test]
fn patrol_runs_on_a_tank_and_on_foot() {
    for platform in ["tank", "infantry"] {
        let own = format!(
            "platform = '{platform}'; behaviour = 'patrol'; with.range = '300 m'; speed = '7 km/h'; route = [[0, 0], [0, 900]]"
        );
        let enemy = "platform = 'truck'; behaviour = 'hold'; at = [100, 700]";
        let mut rig = field("", &[("P", "blue", &own), ("R", "red", enemy)]);
        rig.run_s(20);
        assert!(rig.await_s(80, |rig| rig.speed_m_s("P") == 0.0) >= 40);
        rig.await_s(300, |rig| rig.count(EventKind::Fire, "P") > 0);
        assert!(rig.at("P")[1] > 400.0 && rig.speed_m_s("P") == 0.0);
        rig.await_s(1500, |rig| rig.is_near("P", [0.0, 900.0], 40.0));
        assert!(rig.view("R").is_destroyed());
    }
}

/// A dog on a fence line of numbered posts. It knows nothing of the engine's world.
#[derive(Default)]
struct Dog {
    post: u32,
    /// The post where a fox is, and how many more barks it will stand.
    fox: (u32, u32),
    thirst: u32,
    /// One letter for each thing done: walk, bark, drink.
    diary: String,
}

impl Agent for Dog {
    type Question = Word<Question>;
    type Action = Word<Act>;

    fn sense(&self, question: &Self::Question, key: u32) -> bool {
        match question {
            Word::Standard(Question::ThreatSeen(range)) => {
                let range = range.pick(|| self.word(key));
                self.fox.1 > 0 && self.fox.0.abs_diff(self.post) <= u32::from(range)
            }
            Word::Standard(Question::CanFire | Question::IsLeader) => true,
            Word::Added {
                key: "thirst",
                value,
            } => self.thirst >= value.parse::<u32>().unwrap(),
            _ => false,
        }
    }

    fn act(&mut self, action: &Self::Action, _: u32, _: bool) -> Status {
        match action {
            Word::Standard(Act::FollowRoute(_)) => {
                (self.post, self.thirst) = (self.post + 1, self.thirst + 1);
                self.diary.push('w');
                return Status::Running;
            }
            Word::Standard(Act::Engage(_)) => {
                self.fox.1 -= 1;
                self.diary.push('B');
            }
            Word::Added { key: "drink", .. } => {
                self.thirst = 0;
                self.diary.push('d');
            }
            _ => {}
        }
        Status::Done
    }

    fn word(&self, key: u32) -> u32 {
        Draw::keyed(1, 0, 0, key).word()
    }
}

/// The dog's diary, with a dot for each second in which it did nothing.
fn diary(text: &str, seconds: u32) -> String {
    let additions = Additions {
        conditions: &["thirst"],
        actions: &["drink"],
    };
    let (compiled, root) = behaviour::Behaviours::for_host(text, additions).unwrap();
    let tables = compiled.tables();
    let cells = &mut vec![Cell::default(); tables.cells_needed()];
    let [own, shared] = &mut [Blackboard::default(); 2];
    let mut dog = Dog {
        fox: (1505, 3),
        ..Dog::default()
    };
    for now_s in 0..seconds {
        think(
            &tables,
            root,
            Memory { cells, own, shared },
            now_s,
            &mut dog,
        );
        if dog.diary.len() <= now_s as usize {
            dog.diary.push('.');
        }
    }
    dog.diary
}

#[test]
fn patrol_runs_in_another_host() {
    let diary = diary(include_str!("../../scenarios/behaviours/patrol.toml"), 120);
    assert!(diary.starts_with("wwwwwBBBwww") && diary.ends_with('w'));
    assert!((60..=90).contains(&diary.find('.').unwrap()));
    assert!((11..=21).contains(&diary.matches('.').count()));
}

#[test]
fn another_host_adds_a_consideration_and_an_action_to_patrol() {
    let text = "extends = 'patrol'
        option = { name = 'drink', before = 'move', when.thirst = 5, do.drink = true }";
    // The fox comes first, although the dog is thirsty by then.
    assert_eq!(diary(text, 16), "wwwwwBBBdwwwwwdw");
}
