// The review's events: their kinds, their filters and their sentences.
import { element } from "../page.js";
import { fillSentence, plainText, wordsFor } from "../words.js";

/** What the list can be narrowed to. The first is what a review starts with. */
export const FILTERS = {
  "Key events": (it) => (["harm", "exercise", "link"].includes(it.group) && (it.kind !== "hit" || it.isOfCrew)) || ["obstacle", "jammed"].includes(it.kind),
  "Hits and kills": (it) => it.group === "harm",
  "Shots": (it) => it.group === "shots",
  "Sightings, reports": (it) => it.group === "signals",
  "Orders, objectives": (it) => it.group === "exercise",
  "Fire support": (it) => ["call_for_fire", "adjust", "smoke_shell", "flare"].includes(it.kind),
  "Obstacles": (it) => ["obstacle", "warning", "mine", "lane"].includes(it.kind),
  "Bookmarks": (it) => it.kind === "bookmark",
  "Came to nothing": (it) => ["void", "unanswered", "failed"].includes(it.kind),
  "Fratricide": (it) => it.isFratricide,
  "All events": () => true,
};

/** Events from the columns of `story::columns`. */
export function readEvents(columns, { scene: { roster } }) {
  let tick = 0;
  const events = columns[0].map((_, index) => {
    const [step, kind, source, target, name, isWithdrawal, remark, place] = columns.map((column) => column[index]);
    tick += step;
    const [from, to] = [roster[source], roster[target]];
    const isFratricide = wordsFor(kind)?.group === "harm" && from !== undefined && from.side === to?.side;
    const [group, isOfCrew] = [wordsFor(kind)?.group ?? "exercise", Boolean(from?.is_live || to?.is_live)];
    return { tick, kind, source, target, name, isWithdrawal, remark, place, isFratricide, isOfCrew, group };
  });
  // Most orders have an effect, whose event says more.
  const isEchoed = (it, next) => it.kind === "order" && next?.tick === it.tick && next.target === it.target && !["order", "void"].includes(next.kind);
  return events.filter((it, index) => !isEchoed(it, events[index + 1])).sort((a, b) => a.tick - b.tick);
}

/** An event's words, as strings and as members of the roster. */
function wordsOf(event, roster) {
  const words = fillSentence(wordsFor(event.kind)?.sentences, event, roster);
  return [event.isWithdrawal ? "Withdrawn: " : "", ...words, event.isFratricide ? " (fratricide)" : ""];
}

export const eventText = (event, roster) => plainText(wordsOf(event, roster));

export function eventElement(event, roster) {
  const show = (word) => (word.side ? element("b", { className: word.side }, word.name) : word);
  return element("span", {}, ...wordsOf(event, roster).map(show));
}
