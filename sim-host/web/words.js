// Events in words. The words themselves come with the page, from the table in `spm-base`.

const EVENT_WORDS = new Map(Object.entries(JSON.parse(document.getElementById("event-words").textContent)));

/** The table's row for a kind of event. One of a later release has none. */
export const wordsFor = (kind) => EVENT_WORDS.get(kind);

/** The first of `sentences` that an event can fill, as strings and as members of the roster, and then its remark. */
export function fillSentence(sentences, event, roster) {
  const [source, target] = [roster[event.source], roster[event.target]];
  const parts = { S: source, T: target, U: target?.unit, N: event.name };
  const choices = (sentences ?? []).map((it) => it.split(/\b([STUN])\b/));
  const fitting = choices.find((words) => words.every((word) => !(word in parts) || parts[word]));
  const words = (fitting ?? ["S", ` ${event.kind} `, "T"]).map((word) => (word in parts ? (parts[word] ?? "") : word));
  return event.remark ? [...words, ` (${event.remark})`] : words;
}

export const plainText = (words) => words.map((word) => word.name ?? word).join("");
