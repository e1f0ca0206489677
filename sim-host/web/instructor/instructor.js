// The instructor's page: the map, the clock and the banner, from each state that the node publishes.
import { badge, byId, element, pageData } from "../page.js";
import { TacticalMap } from "../map/map.js";
import { impactOf, readOverlay } from "../map/overlays.js";
import { SIDE_COLOURS } from "../map/symbols.js";
import { gunLine, setUpCrew, showCrew } from "./crew.js";
import { NO_ANSWER, followNode, sendLine } from "./link.js";
import { showNews, timeText } from "./news.js";
import { setUpOrders, showOrders } from "./orders.js";
import { RouteDraft } from "./route.js";
import { setUpRunning, showRunning } from "./running.js";

const [SHOT_LIFE_S, IMPACT_LIFE_S] = [3, 15];
const DRAFT_COLOUR = "#7a2fd0";
const PHASES = {
  waiting: ["Waiting for a start", "warn"], starting: ["Starting", "warn"], running: ["Running", "good"], paused: ["Paused", "bad"],
  rewinding: ["Going back", "warn"], ending: ["Ending", "warn"], ended: ["Ended"], off: ["Off", "bad"], lost: ["No contact", "bad"],
};
const BANNERS = {
  paused: ["paused", "EXERCISE STOPPED", "Paused. Crews that hear the order are told at once."],
  ending: ["paused", "EXERCISE STOPPED", "It is over, and the last seal is awaited."],
  rewinding: ["paused", "GOING BACK", "Every node is working out that moment. Another attempt then starts by itself."],
  ended: ["ended", "EXERCISE ENDED", "The result is settled and recorded."],
  off: ["lost", "COMPUTER OFF", "A fault has switched this station off."],
  lost: ["lost", "NO CONTACT WITH THE NODE", "This picture is old, and no order can be given from here."],
};
/** Why no order can be given, in each phase in which none can. */
const IDLE = {
  waiting: "no exercise is running", starting: "the exercise has yet to begin", rewinding: "the next attempt has yet to begin",
  ending: "the exercise is over", ended: "the exercise is over", off: "this station's computer is off",
};

const data = pageData();
const { roster } = data.scene;
const map = new TacticalMap(byId("map"), data.scene, { onSelect: choose });
const draft = new RouteDraft(byId("map"), map);
let latest = { phase: "waiting", orders: [] };
/** Undefined until the node has said whether the token is right. */
let hasToken;

function choose(entity) {
  byId("entity").value = roster[entity]?.name ?? "";
  byId("unit").value = roster[entity]?.unit ?? "";
}

function showPhase(phase, review = "") {
  if (document.body.dataset.phase === phase && document.body.dataset.review === review) return;
  Object.assign(document.body.dataset, { phase, review });
  byId("phase").replaceChildren(badge(...PHASES[phase]));
  const [className, headline, detail] = BANNERS[phase] ?? ["", "", ""];
  Object.assign(byId("banner"), { className, hidden: !className }).replaceChildren(element("b", {}, headline), detail, phase === "ended" ? ` ${review}` : "");
}

function showClock({ phase, t_s, zero_in_s, end_s, settled_s, is_retry }) {
  if (phase === "off") return;
  const time_s = phase === "ended" ? settled_s : Math.min(t_s ?? 0, end_s);
  byId("clock").textContent = phase === "starting" ? `−${timeText(zero_in_s)}` : timeText(time_s);
  byId("timing").textContent = `of ${timeText(end_s)}${is_retry ? " since going back" : ""} · settle lag ${Math.max(0, time_s - settled_s).toFixed(1)} s`;
}

function recentShots({ events, watch, t_s }, platforms) {
  const points = new Map(platforms.map((it) => [it.entity, it.point]));
  const isShown = (it) => ["fire", "hit", "kill"].includes(it.kind) && t_s - it.t_s < SHOT_LIFE_S && points.has(it.target);
  return (watch?.events ?? events).filter(isShown).map((it) => ({
    from: points.get(it.source), to: points.get(it.target), side: roster[it.source]?.side,
    outcome: it.kind, strength: Math.min(1, 1 - (t_s - it.t_s) / SHOT_LIFE_S),
  }));
}

function recentImpacts({ events, t_s }) {
  const fading = events.map((it) => ({ ...it, strength: Math.min(1, 1 - (t_s - it.t_s) / IMPACT_LIFE_S) }));
  return fading.filter((it) => it.strength > 0).map((it) => impactOf(it, data.scene)).filter(Boolean);
}

/** The ways of the units that have been sent somewhere, that of the chosen unit, and the one being drawn. */
function ways({ units }, platforms) {
  const chosen = units[data.units.indexOf(byId("unit").value)];
  const from = (unit) => platforms.filter((it) => it.entity === unit?.leader).map((it) => it.point);
  const shown = units.filter((it) => it?.way.length > 0 && from(it).length > 0 && (it.is_sent || it === chosen));
  const drawn = draft.points.length > 0 ? [{ points: [...from(chosen), ...draft.points], colour: DRAFT_COLOUR, isDraft: true }] : [];
  return [...shown.map((it) => ({ points: [...from(it), ...it.way], colour: SIDE_COLOURS[roster[it.leader].side] })), ...drawn];
}

function showMap(state) {
  if (!state.poses) return;
  const crew = state.watch?.crew;
  // A driver must see where the vehicle really is, not where its clone has got to.
  const own = crew && { point: crew.position, heading: crew.heading_deg, turret: crew.turret_deg };
  const platforms = state.poses.map(([entity, east, north, heading, turret, flags, altitude_m]) =>
    ({ entity, point: [east, north], heading, turret, flags, altitude_m, ...(entity === crew?.entity && own) }));
  const shots = [...recentShots(state, platforms), ...(crew ? [gunLine(crew)] : [])];
  map.show({ platforms, shots, impacts: recentImpacts(state), ways: ways(state, platforms), ...readOverlay(data.scene, state.overlay) });
  if (crew && crew.entity !== latest.watch?.crew?.entity) map.select(crew.entity);
  if (crew?.speed_m_s) map.reveal(crew.position);
}

async function tryToken() {
  const why = location.hash.length > 1 ? await sendLine("") : "no token";
  // A node that does not answer has said nothing of the token.
  if (why === NO_ANSWER) return;
  hasToken = !why;
  byId("watching").hidden = hasToken;
}

/** `barred` is why the page can do nothing at all, if it cannot. */
function showControls(state, barred) {
  const idle = barred || IDLE[state.phase] || (!state.may_order && "this exercise takes orders from instructors' stations only");
  showRunning(state, barred, idle);
  showOrders(state, data, draft, idle);
}

function showState(state) {
  if (document.body.dataset.phase === "lost") tryToken();
  showPhase(state.phase, state.review);
  showClock(state);
  showMap(state);
  showNews(state, data);
  showControls(state, !hasToken && "orders need the whole link that spm printed");
  showCrew(state, data);
  byId("role").textContent = state.watch ? "Simulated run" : `Instructor's station at ${data.station}`;
  byId("status").textContent = state.status ?? "";
  latest = state;
}

function showLoss() {
  if (latest.phase !== "ended") showPhase("lost");
  showControls(latest, latest.phase === "ended" ? IDLE.ended : "there is no contact with the node");
}

byId("scenario").textContent = data.scene.scenario;
setUpOrders(data, draft);
setUpRunning();
setUpCrew(data);
showControls(latest, "the node has yet to answer");
byId("entity").onchange = ({ target }) => map.select(target.selectedIndex ? target.selectedIndex - 1 : null);
byId("events").onclick = ({ target }) => {
  if (target.tagName === "TIME") byId("moment").value = target.textContent;
};
map.show({ platforms: data.starts.map((it) => ({ ...it, isFaint: true })), ...readOverlay(data.scene, data.overlay) });
map.fit(data.starts.map((it) => it.point));
addEventListener("hashchange", tryToken);
tryToken();
followNode(showState, showLoss);
