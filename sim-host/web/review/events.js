// Events in words.
import { element } from "../page.js";

/** For each kind: its group, then its words, in which S is the source, T the target and N the name. */
const WORDING = {
  fire: ["shots", "S fired at T", "S fired"],
  miss: ["shots", "S missed T", "S missed"],
  smoke: ["shots", "S laid smoke"],
  hit: ["harm", "S hit T"],
  kill: ["harm", "S destroyed T", "T was destroyed"],
  mobility_kill: ["harm", "S immobilised T", "T was immobilised"],
  firepower_kill: ["harm", "S disarmed T", "T was disarmed"],
  mine: ["harm", "T struck a mine"],
  detect: ["signals", "S sighted T"],
  report: ["signals", "S reported T"],
  signal: ["signals", "S signalled its unit"],
  call_for_fire: ["signals", "S called for fire"],
  unanswered: ["signals", "S had no answer"],
  order: ["exercise", "S gave an order for T", "Order for T", "S gave an order", "Order given"],
  arrive: ["exercise", "Reserve arrived, led by T"],
  revive: ["exercise", "T was revived"],
  pause: ["exercise", "Exercise paused"],
  resume: ["exercise", "Exercise resumed"],
  end: ["exercise", "Exercise ended"],
  trigger: ["exercise", "Trigger: N"],
  pass: ["exercise", "Passed: N"],
  fail: ["exercise", "Failed: N"],
  bookmark: ["exercise", "Bookmark: N", "Bookmark"],
  up: ["exercise", "T came up"],
  down: ["exercise", "T went down"],
  void: ["link", "S had a void shot or order", "An order was void"],
  gap: ["link", "S joined or restarted", "A station joined or restarted"],
  silent: ["link", "S fell silent"],
  return: ["link", "S was heard again"],
  take: ["link", "An asset took over T"],
  release: ["link", "An asset handed back T"],
};

/** What the list can be narrowed to. The first is what a review starts with. */
export const FILTERS = {
  "Key events": (it) => ["harm", "exercise", "link"].includes(it.group) && (it.kind !== "hit" || it.isOfCrew),
  "Hits and kills": (it) => it.group === "harm",
  "Shots": (it) => it.group === "shots",
  "Sightings, reports": (it) => it.group === "signals",
  "Orders, objectives": (it) => it.group === "exercise",
  "Bookmarks": (it) => it.kind === "bookmark",
  "Fratricide": (it) => it.isFratricide,
  "All events": () => true,
};

/** Events from the rows of `story::rows`. */
export function readEvents(rows, { scene: { roster } }) {
  let tick = 0;
  const events = rows.map(([step, kind, source, target, name, isWithdrawal]) => {
    tick += step;
    const [from, to] = [roster[source], roster[target]];
    const isFratricide = kind === "hit" && from !== undefined && from.side === to?.side;
    const [group, isOfCrew] = [WORDING[kind]?.[0] ?? "exercise", Boolean(from?.is_live || to?.is_live)];
    return { tick, kind, source, target, name, isWithdrawal, isFratricide, isOfCrew, group };
  });
  // Most orders have an effect, whose event says more.
  const isEchoed = (it, next) => it.kind === "order" && next?.tick === it.tick && next.target === it.target && next.kind !== "order";
  return events.filter((it, index) => !isEchoed(it, events[index + 1])).sort((a, b) => a.tick - b.tick);
}

/** An event's words, as strings and as members of the roster. */
function wordsOf(event, roster) {
  const parts = { S: roster[event.source], T: roster[event.target], N: event.name ?? undefined };
  const wordings = (WORDING[event.kind]?.slice(1) ?? []).map((it) => it.split(/\b([STN])\b/));
  const fitting = wordings.find((words) => words.every((word) => !(word in parts) || parts[word]));
  const words = (fitting ?? ["S", ` ${event.kind} `, "T"]).map((word) => (word in parts ? (parts[word] ?? "") : word));
  return [event.isWithdrawal ? "Withdrawn: " : "", ...words, event.isFratricide ? " (fratricide)" : ""];
}

export const eventText = (event, roster) => wordsOf(event, roster).map((word) => word.name ?? word).join("");

export function eventElement(event, roster) {
  const show = (word) => (word.side ? element("b", { className: word.side }, word.name) : word);
  return element("span", {}, ...wordsOf(event, roster).map(show));
}
