// The instructor's page: the map, the clock and the banner, from each state that the node publishes.
import { badge, byId, element, pageData } from "../page.js";
import { TacticalMap } from "../map/map.js";
import { gunLine, setUpCrew, showCrew } from "./crew.js";
import { followNode, sendLine } from "./link.js";
import { showNews, timeText } from "./news.js";
import { setUpOrders, showOrders } from "./orders.js";

const SHOT_LIFE_S = 3;
const PHASES = {
  waiting: ["Waiting for a start", "warn"], starting: ["Starting", "warn"], running: ["Running", "good"], paused: ["Paused", "bad"],
  ending: ["Ending", "warn"], ended: ["Ended"], off: ["Off", "bad"], lost: ["No contact", "bad"],
};
const BANNERS = {
  paused: ["paused", "EXERCISE STOPPED", "Paused. Crews that hear the order are told at once."],
  ending: ["paused", "EXERCISE STOPPED", "It is over, and the last seal is awaited."],
  ended: ["ended", "EXERCISE ENDED", "The result is settled and recorded."],
  off: ["lost", "COMPUTER OFF", "A fault has switched this station off."],
  lost: ["lost", "NO CONTACT WITH THE NODE", "This picture is old, and no order can be given from here."],
};

const data = pageData();
const { roster } = data.scene;
const map = new TacticalMap(byId("map"), data.scene, { onSelect: choose });
let latest = { phase: "waiting", orders: [] };
/** Undefined until the node has said whether the token is right. */
let hasToken;

function choose(entity) {
  byId("entity").value = roster[entity]?.name ?? "";
  byId("unit").value = roster[entity]?.unit ?? "";
}

function showPhase(phase) {
  if (document.body.dataset.phase === phase) return;
  document.body.dataset.phase = phase;
  byId("phase").replaceChildren(badge(...PHASES[phase]));
  const [className, headline, detail] = BANNERS[phase] ?? ["", "", ""];
  Object.assign(byId("banner"), { className, hidden: !className }).replaceChildren(element("b", {}, headline), detail);
}

function showClock({ phase, t_s, zero_in_s, end_s, settled_s }) {
  if (phase === "off") return;
  const time_s = phase === "ended" ? settled_s : Math.min(t_s ?? 0, end_s);
  byId("clock").textContent = phase === "starting" ? `−${timeText(zero_in_s)}` : timeText(time_s);
  byId("timing").textContent = `of ${timeText(end_s)} · settle lag ${Math.max(0, time_s - settled_s).toFixed(1)} s`;
}

function recentShots({ events, watch, t_s }, platforms) {
  const points = new Map(platforms.map((it) => [it.entity, it.point]));
  const isShown = (it) => ["fire", "hit", "kill"].includes(it.kind) && t_s - it.t_s < SHOT_LIFE_S && points.has(it.target);
  return (watch?.events ?? events).filter(isShown).map((it) => ({
    from: points.get(it.source), to: points.get(it.target), side: roster[it.source]?.side,
    outcome: it.kind, strength: Math.min(1, 1 - (t_s - it.t_s) / SHOT_LIFE_S),
  }));
}

function showMap(state) {
  if (!state.poses) return;
  const crew = state.watch?.crew;
  // A driver must see where the vehicle really is, not where its clone has got to.
  const own = crew && { point: crew.position, heading: crew.heading_deg, turret: crew.turret_deg };
  const platforms = state.poses.map(([entity, east, north, heading, turret, flags]) =>
    ({ entity, point: [east, north], heading, turret, flags, ...(entity === crew?.entity && own) }));
  map.show({ platforms, shots: [...recentShots(state, platforms), ...(crew ? [gunLine(crew)] : [])] });
  if (crew && crew.entity !== latest.watch?.crew?.entity) map.select(crew.entity);
  if (crew?.speed_m_s) map.reveal(crew.position);
}

async function tryToken() {
  hasToken = location.hash.length > 1 && !(await sendLine(""));
  byId("watching").hidden = hasToken;
}

function showState(state) {
  // A node that has been restarted has a new token.
  if (document.body.dataset.phase === "lost") tryToken();
  showPhase(state.phase);
  showClock(state);
  showMap(state);
  showNews(state, data);
  showOrders(state, data, hasToken);
  showCrew(state, data);
  byId("role").textContent = state.watch ? "Simulated run" : `Instructor's station at ${data.station}`;
  byId("status").textContent = state.status ?? "";
  latest = state;
}

function showLoss() {
  if (latest.phase !== "ended") showPhase("lost");
  showOrders(latest, data, false);
}

byId("scenario").textContent = data.scene.scenario;
setUpOrders(data);
setUpCrew(data);
showOrders(latest, data, false);
byId("entity").onchange = ({ target }) => map.select(target.selectedIndex ? target.selectedIndex - 1 : null);
map.show({ platforms: data.starts.map((point, entity) => ({ entity, point, isFaint: true })) });
map.fit(data.starts);
addEventListener("hashchange", tryToken);
tryToken();
followNode(showState, showLoss);
