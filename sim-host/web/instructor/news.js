// Events, orders and stations as the lists show them.
import { TICKS_PER_SECOND, badge, byId, clockText, element } from "../page.js";

export const GUNFIRE = ["fire", "hit", "miss"];
const FATE_TONES = { given: "warn", settled: "good", void: "bad", refused: "bad" };
const shownLists = new Map();

export const timeText = (time_s) => clockText(Math.round(time_s * TICKS_PER_SECOND));

/** Redraws a list only when it has changed, so that it can be scrolled and its text selected. */
function showList(id, items, draw) {
  const text = JSON.stringify(items);
  if (shownLists.get(id) !== text) byId(id).replaceChildren(...items.map(draw));
  shownLists.set(id, text);
}

function feedRow(time_s, what, ...rest) {
  const time = element("time", {}, time_s === null ? "" : timeText(time_s));
  return element("li", {}, time, element("span", { className: "what" }, ...what), ...rest);
}

function eventText({ kind, source, target, cause }, { scene, plan }) {
  const [who, whom] = [source, target].map((entity) => scene.roster[entity]?.name);
  const harmed = (verb) => (who ? `${who} ${verb} ${whom}` : `${whom} was ${verb}`);
  const texts = {
    kill: harmed("destroyed"),
    mobility_kill: harmed("immobilised"),
    firepower_kill: harmed("disarmed"),
    call_for_fire: `${who} called for fire`,
    smoke: `${who} laid smoke`,
    mine: `${whom} struck a mine`,
    void: `A shot or an order ${who ? `of ${who} ` : ""}had no effect`,
    gap: `${who ?? "A station"} joined`,
    silent: `${who} fell silent`,
    return: `${who} is heard again`,
    arrive: `${scene.roster[target]?.unit} was brought in`,
    revive: `${whom} was revived`,
    pause: "Paused",
    resume: "Resumed",
    end: "Ended by order",
    bookmark: "Bookmark",
    up: `Target ${whom} is up`,
    down: `Target ${whom} is down`,
    trigger: `Trigger: ${plan.triggers[cause]}`,
    pass: `Passed: ${plan.objectives[cause]}`,
    fail: `Failed: ${plan.objectives[cause]}`,
  };
  return texts[kind] ?? [kind, who, whom].filter(Boolean).join(" ");
}

export function showNews({ events = [], orders, stations = [], phase }, data) {
  const notable = events.filter((it) => !GUNFIRE.includes(it.kind)).sort((a, b) => b.t_s - a.t_s);
  showList("events", notable, (it) => feedRow(it.t_s, [eventText(it, data)], it.settled ? "" : badge("not settled")));
  showList("orders", orders, ({ t_s, line, why, fate }) =>
    feedRow(t_s, [line, element("small", {}, why)], badge(fate, FATE_TONES[fate])));
  const standings = stations.map(({ name, heard, in_run }) => {
    if (!heard) return [`${name} not heard`, "bad"];
    if (phase === "waiting") return [`${name} ready`, "good"];
    return in_run ? [`${name} heard`, "good"] : [`${name} not in the run`, "warn"];
  });
  showList("stations", standings, (it) => badge(...it));
}
