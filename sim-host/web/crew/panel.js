// The instruments and buttons around the view.
import { TICKS_PER_SECOND, byId, clockText, element } from "../page.js";
import { actionsFor, keyName } from "./actions.js";

const NEWS_LIFE_S = 20;
const RANGE_LIFE_S = 15;
/** Teams get in and out of a vehicle that is no faster than this. */
const DOORS_M_S = 2;

export const secondsText = (time_s) => clockText(time_s * TICKS_PER_SECOND);

/** Writing the same text again would still make the browser lay it out. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function fillOptions(select, first, values) {
  const options = values.map((value) => element("option", { value }, value.replaceAll("-", " ")));
  select.replaceChildren(...(first ? [element("option", { value: "" }, first)] : []), ...options);
}

/** Makes the buttons that suit a vehicle. */
export function setUpPanel(vehicle, onAction) {
  document.querySelectorAll("#controls button, #gun button").forEach((button) => button.remove());
  for (const action of actionsFor(vehicle).filter((it) => it.group)) {
    const label = element("span", {}, action.label);
    const button = element("button", { id: action.id, title: action.help }, element("kbd", {}, keyName(action)), label);
    // A second finger gives no click, and one is usually on the stick or the view.
    button.onpointerdown = (event) => event.button === 0 && onAction(action);
    button.onclick = (event) => event.detail === 0 && !event.pointerType && onAction(action);
    byId(`${action.group}-buttons`).append(button);
  }
  fillOptions(byId("wing"), null, vehicle.wings);
  fillOptions(byId("formation"), "Formation…", vehicle.formations);
  fillOptions(byId("word"), "Order word…", vehicle.words);
  byId("wing-buttons").hidden = !vehicle.wings.length;
  byId("team-buttons").hidden = !vehicle.carries_teams;
  byId("word").hidden = !vehicle.words.length || !vehicle.has_radio;
  byId("stick").hidden = !vehicle.drives || !matchMedia("(any-pointer: coarse)").matches;
  setText("own-name", vehicle.name);
}

function showWeapon({ own }, weapon) {
  byId("gun").hidden = !weapon;
  if (!weapon) return;
  const trouble = (!own.can_fire && "OUT OF ACTION") || (!weapon.rounds && "EMPTY") || (weapon.loading_s > 0 && `LOADING ${Math.ceil(weapon.loading_s)} s`);
  setText("weapon-name", weapon.name);
  setText("rounds", String(weapon.rounds));
  setText("loading", trouble || "READY");
  byId("loading").className = trouble ? "" : "ready";
  byId("reload").value = own.can_fire && weapon.rounds ? 1 - weapon.loading_s / (weapon.reload_s || 1) : 0;
}

function showRange({ t_s }, ranging, weapon) {
  const latest = ranging && t_s - ranging.t_s < RANGE_LIFE_S ? ranging : {};
  setText("range", latest.range_m ? `${Math.round(latest.range_m / 10) * 10} m` : "– – – –");
  const isFar = latest.range_m > weapon?.range_m;
  const isUnsuited = weapon && latest.flies !== undefined && !(latest.flies ? weapon.engages_air : weapon.engages_ground);
  setText("ranged", [latest.what, isUnsuited ? "not for this weapon" : isFar && "out of range"].filter(Boolean).join(", "));
}

function showNews({ t_s, news }) {
  const fresh = news.filter((it) => t_s - it.t_s < NEWS_LIFE_S);
  if (byId("news").dataset.lines === JSON.stringify(fresh)) return;
  byId("news").dataset.lines = JSON.stringify(fresh);
  byId("news").replaceChildren(...fresh.map((it) => element("li", {}, element("time", {}, secondsText(it.t_s)), it.text)));
}

function teamsText({ aboard, on_foot }) {
  return `Teams: ${[aboard > 0 && `${aboard} aboard`, on_foot > 0 && `${on_foot} on foot`].filter(Boolean).join(", ") || "none"}`;
}

/** What the crew most needs to be told, if anything. */
function warningText({ state: { own, teams }, aim, weapon, speed_m_s }) {
  if (own.is_off_map) return "Off the map: turn back";
  if (teams.doors && speed_m_s > DOORS_M_S) return `Halt: your teams are waiting to get ${teams.doors}`;
  if (!aim.isInArc) return aim.isThermal ? "Outside the thermal sight's arc, which turns with the gun" : "The vehicle has no sight that looks this way";
  if (weapon && aim.seat !== "driver" && aim.stop) return `The ${weapon.name.toLowerCase()} can be laid no ${aim.stop.way} than ${Math.round(aim.stop.limit_deg)}°`;
  if (teams.doors) return `Stay halted: your teams are getting ${teams.doors}`;
  return own.is_sending ? "Sending…" : "";
}

/** Shows a state that has the vehicle in it. */
export function showPanel(crew) {
  const { state, aim, weapon, link: { vehicle } } = crew;
  const { own } = state;
  const speed = `${Math.round(crew.speed_m_s * 3.6)} km/h`;
  setText("clock", `${secondsText(Math.min(state.t_s, state.end_s))} of ${secondsText(state.end_s)} · ${speed}`);
  setText("harm", own.is_destroyed ? "" : [!own.can_move && "IMMOBILISED", !own.can_fire && "CANNOT FIRE"].filter(Boolean).join(" · "));
  setText("optic", `${aim.seat.toUpperCase()} · ${aim.isThermal ? "THERMAL" : "DAY"} ×${aim.magnification}`);
  setText("warning", warningText(crew));
  setText("teams", teamsText(state.teams));
  showWeapon(state, weapon);
  showRange(state, crew.ranging, weapon);
  showNews(state);
  for (const action of actionsFor(vehicle).filter((it) => it.isOn)) byId(action.id).ariaPressed = action.isOn(crew);
  if (vehicle.has_smoke) byId("smoke").lastChild.textContent = `Smoke (${own.smoke})`;
  byId("fire").lastChild.textContent = aim.seat === "commander" ? "Hand over" : "Fire";
}
