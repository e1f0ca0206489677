//! The answer to one of a client's lines.

use serde_json::{Value, json};

/// Which line an answer is to.
#[derive(Clone)]
pub struct Asked {
    pub line: u64,
    pub id: Option<Value>,
}

impl Asked {
    pub fn answer(&self, mut reply: Value) -> Value {
        self.id.iter().for_each(|id| reply["id"] = id.clone());
        reply
    }

    /// Only a line with an `id` is told that it was taken.
    pub fn ok(&self) -> Option<Value> {
        (self.id.is_some()).then(|| self.answer(json!({ "type": "ok" })))
    }

    pub fn error(&self, reason: &str) -> Value {
        self.answer(json!({ "type": "error", "line": self.line, "reason": reason }))
    }
}
