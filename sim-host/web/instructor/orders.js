// The orders for platforms and units. Each sends the line that could be typed at the node.
import { FLAGS } from "../map/symbols.js";
import { byId, element } from "../page.js";
import { fillSelect, giveLine, hinder, onPress } from "./buttons.js";

/** The order whose places are being chosen on the map. */
let placing = null;

const chosen = (id) => byId(id).value;

/** For each order that takes places: what the instructor is asked for, and its line. */
const PLACED = {
  move: {
    hint: (unit) => `Tap or draw where ${unit} goes`,
    line: (unit, places, { manners }) => `move ${unit} ${places}${chosen("manner") === manners[0] ? "" : ` by ${chosen("manner")}`}`,
  },
  "bring-in": { hint: (unit) => `Tap where ${unit} appears`, line: (unit, place) => `bring-in ${unit} at ${place}` },
  "fire-mission": { hint: (unit) => `Tap where ${unit} fires ${chosen("shell")}`, line: (unit, place) => `fire-mission ${unit} ${place} ${chosen("shell")}` },
};

/** The entities of a unit, or the one live vehicle, that has this name. */
const entitiesNamed = (name, { scene }) => scene.roster.flatMap((it, entity) => ((it.unit ?? it.name) === name ? [entity] : []));

/** An order whose button has no place of its own in the page gets one in the row of what it names. */
function setUpButton({ verb, label, operands }) {
  if (!byId(verb) && !operands.every(byId)) return;
  const button = byId(verb) ?? byId(`${operands[0] ?? "plain"}-orders`).appendChild(element("button", { id: verb }));
  button.textContent = label;
  onPress(verb, () => giveLine([verb, ...operands.map((it) => chosen(it === "rules" ? "engagement" : it))].join(" ")));
}

function place(draft, verb, most) {
  placing = verb;
  draft.open(most);
}

async function send(draft, data) {
  const places = draft.places.map((point) => point.join(" ")).join(" ");
  if (await giveLine(PLACED[placing].line(chosen("unit"), places, data))) place(draft, null, 0);
}

async function bookmark() {
  const text = chosen("mark-text");
  // The text stays until the node has it.
  if (!(await giveLine(`bookmark ${text}`.trim())) || chosen("mark-text") !== text) return;
  byId("mark-text").value = "";
  byId("mark-text").blur();
}

export function setUpOrders(data, draft) {
  const { scene, units, pools, tasks, manners, rules, orders, most_places, shells, abilities } = data;
  fillSelect("entity", scene.roster.map((it) => it.name), "Platform, or tap the map");
  // An outside pool takes no orders.
  fillSelect("unit", units.filter((it) => !pools.includes(it)), "Unit, or tap the map");
  fillSelect("task", tasks, tasks.length ? "Task" : "No tasks");
  fillSelect("engagement", rules, "Rules of engagement");
  fillSelect("manner", manners);
  fillSelect("shell", shells);
  const carriers = scene.roster.filter((_, entity) => abilities[entity].has_seats).map((it) => it.unit ?? it.name);
  fillSelect("carriers", [...new Set(carriers)], "Carriers to mount");
  byId("fire-orders").hidden = !abilities.some((it) => it.shells.length > 0);
  byId("ride-orders").hidden = !abilities.some((it) => it.can_ride);
  orders.forEach(setUpButton);
  onPress("bookmark", bookmark);
  onPress("move", () => place(draft, "move", most_places));
  onPress("bring-in-at", () => place(draft, "bring-in", 1));
  onPress("fire-mission", () => place(draft, "fire-mission", 1));
  onPress("send", () => send(draft, data));
  onPress("discard", () => place(draft, null, 0));
  addEventListener("keydown", (event) => event.key === "Escape" && place(draft, null, 0));
}

function whyNotFire(unit, data) {
  const shells = entitiesNamed(unit, data).flatMap((entity) => data.abilities[entity].shells);
  return (shells.length === 0 && `${unit} has no guns that fire on call`) || (!shells.includes(chosen("shell")) && `${unit} has no ${chosen("shell")} shells`);
}

function whyNotMount(unit, members, data) {
  const teams = members.filter(([entity]) => data.abilities[entity].can_ride);
  const sideOf = (name) => data.scene.roster[entitiesNamed(name, data)[0]].side;
  return (teams.length === 0 && `${unit} has no team that can ride: choose the teams, and then their carriers`)
    || (teams.every((pose) => pose[5] & (FLAGS.mounted | FLAGS.destroyed)) && `${unit} is mounted already`)
    || (!chosen("carriers") && "choose the carriers first")
    || (sideOf(chosen("carriers")) !== sideOf(unit) && `${chosen("carriers")} is of another side`);
}

/** For each button, why it cannot be used on what is chosen. */
function reasons({ poses = [] }, data) {
  const { scene, tasks, reserves, abilities } = data;
  const [entity, unit] = [chosen("entity"), chosen("unit")];
  const isDestroyed = (pose) => Boolean(pose[5] & FLAGS.destroyed);
  const pose = poses?.find(([id]) => scene.roster[id].name === entity);
  const members = poses?.filter(([id]) => scene.roster[id].unit === unit) ?? [];
  const noPlatform = (!entity && "choose a platform first") || (!pose && `${entity} is not in play`);
  const noUnit = (!unit && "choose a unit first") || (members.length > 0 && members.every(isDestroyed) && `${unit} is destroyed`);
  const absent = noUnit || (members.length === 0 && `${unit} is not in play`);
  const noReserve = noUnit || (members.length > 0 && `${unit} is in play already`) || (!reserves.includes(unit) && `${unit} is no reserve`);
  return {
    kill: noPlatform || (isDestroyed(pose) && `${entity} is destroyed already`),
    revive: noPlatform,
    move: absent,
    halt: absent,
    retask: (tasks.length === 0 && "the scenario has no tasks") || noUnit || (!chosen("task") && "choose a task first"),
    rules: noUnit || (!chosen("engagement") && "choose the rules first"),
    "fire-mission": absent || whyNotFire(unit, data),
    mount: absent || whyNotMount(unit, members, data),
    // Teams that are only walking to their seats can be stopped too, so the engine is the judge of the rest.
    dismount: absent || (!members.some(([id]) => abilities[id].can_ride || abilities[id].has_seats) && `${unit} neither rides nor carries`),
    "bring-in": noReserve,
    "bring-in-at": noReserve,
  };
}

/** Offers only what can be done now. `idle` is why no order can be given at all. */
export function showOrders(state, data, draft, idle) {
  const why = reasons(state, data);
  for (const { id } of document.querySelectorAll("#give button")) hinder(id, idle || why[id]);
  hinder("send", idle || why[placing] || (draft.places.length === 0 && "tap the map first"));
  hinder("discard", "");
  byId("placing").hidden = !placing;
  byId("manner").hidden = placing !== "move";
  byId("placing-hint").textContent = PLACED[placing]?.hint(chosen("unit")) ?? "";
  const orders = state.units?.[data.units.indexOf(chosen("unit"))];
  byId("unit-state").textContent = orders ? `${chosen("unit")}: ${orders.doing}; rules of engagement: ${orders.rules}` : "";
}
