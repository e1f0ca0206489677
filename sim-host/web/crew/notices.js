// What covers the view: the briefing with its help, the banners that nobody may miss, and the result.
import { badge, byId, element, table } from "../page.js";
import { helpRows } from "./actions.js";
import { reviewLink } from "./link.js";

/** For each phase that has a banner: the condition that tints the view, the headline, and what it means. */
const BANNERS = {
  waiting: ["stopped", "WAITING", "The exercise has not been started."],
  paused: ["stopped", "EXERCISE PAUSED", "Stop the vehicle. Nothing that you do counts until it goes on."],
  ending: ["stopped", "EXERCISE OVER", "Stop the vehicle. The result is being settled."],
  off: ["lost", "COMPUTER OFF", "A fault has switched this vehicle's computer off."],
  lost: ["lost", "NO CONTACT", "The vehicle's computer does not answer, so this picture is old. The page keeps trying."],
};
const KILLED = ["killed", "YOU ARE DESTROYED", "You cannot move or fire, unless the instructor revives you."];

function bannerFor({ phase, own, zero_in_s, result, why }) {
  if (why) return ["lost", "NO ACCESS", `To take a vehicle, ${why}.`];
  if (phase === "starting") return ["stopped", `STARTING IN ${zero_in_s}`, ""];
  if (phase === "ended") return result ? ["stopped"] : BANNERS.ending;
  return BANNERS[phase] ?? (own?.is_destroyed ? KILLED : []);
}

export function showBanner(state) {
  const [condition = "", headline, detail] = bannerFor(state);
  const banner = byId("banner");
  byId("station").dataset.condition = condition;
  banner.hidden = !headline;
  if (!headline || banner.firstChild.textContent === headline) return;
  [banner.firstChild.textContent, banner.lastChild.textContent] = [headline, detail];
  document.exitPointerLock?.();
}

/** Fills the briefing. With no vehicle it offers only the choice of one. */
export function fillBriefing(scenario, vehicle, seats, onSeat) {
  byId("briefing-title").textContent = vehicle ? `${scenario}: you are ${vehicle.name}` : `${scenario}: choose a vehicle`;
  const texts = [
    vehicle && !vehicle.drives && "The vehicle goes where its own sensors say.",
    vehicle && !vehicle.lays && "So does its turret.",
    vehicle && "Put the middle of the reticle on the target: the gun needs no lead, and no allowance for range.",
    seats.every((it) => !it.is_free) && "Every vehicle is taken. One comes free a few seconds after its page is closed.",
    seats.length > 1 && "Others can open the same link, and take another vehicle.",
  ];
  byId("briefing-text").textContent = texts.filter(Boolean).join(" ");
  const choice = ({ name, platform, is_free }) =>
    element("button", { disabled: !is_free, ariaPressed: name === vehicle?.name, onclick: () => onSeat(name) }, `${name} · ${is_free ? platform : "taken"}`);
  if (byId("seats").dataset.shown !== JSON.stringify([seats, vehicle?.name])) {
    byId("seats").dataset.shown = JSON.stringify([seats, vehicle?.name]);
    byId("seats").replaceChildren(...(seats.length > 1 ? seats.map(choice) : []));
  }
  byId("start").hidden = !vehicle;
  const rows = vehicle ? helpRows(vehicle) : [];
  const halves = [rows.slice(0, Math.ceil(rows.length / 2)), rows.slice(Math.ceil(rows.length / 2))].filter((it) => it.length);
  byId("help").replaceChildren(...halves.map((half) => table(["", "Keys and mouse", "Gamepad"], half)));
}

const verdictBadge = (passed) => badge(...{ true: ["passed", "good"], false: ["failed", "bad"], null: ["not decided"] }[passed]);

function gunneryParts({ qualified, points, possible_points, passes, engagements }) {
  const verdict = { true: "Qualified", false: "Not qualified", null: "Incomplete" }[qualified];
  const timeToHit = ({ targets }) => targets.filter((it) => !it.no_shoot).map((it) => (it.hit_s === null ? "–" : `${it.hit_s.toFixed(1)} s`)).join(", ");
  return [
    element("h2", { id: "verdict" }, `${verdict}: ${points} of ${possible_points} points, ${passes} of ${engagements.length} engagements passed`),
    table(["Engagement", "Time to hit", "Rounds", "Points", ""], engagements.map((it) => [it.name, timeToHit(it), String(it.rounds), String(it.points), verdictBadge(it.passed)])),
  ];
}

function scoreParts(result) {
  const counts = {
    "Rounds fired": result.rounds, "Hits": result.hits, "Kills": result.kills, "Hits on friends or neutrals": result.wrong_hits,
    "Reports and calls": result.reports, "Hits taken": result.hits_taken, "Times destroyed": result.deaths,
  };
  return [
    table(Object.keys(counts), [Object.values(counts).map(String)]),
    ...(result.gunnery ? gunneryParts(result.gunnery) : []),
    ...(result.objectives.length ? [element("h2", {}, "Objectives"), table(["Objective", ""], result.objectives.map((it) => [it.name, verdictBadge(it.passed)]))] : []),
    element("a", { id: "review", className: "primary", href: reviewLink(), target: "_blank" }, "Open the review"),
  ];
}

export function showResult(result, name) {
  const sheet = byId("result");
  if (sheet.hidden === !result) return;
  sheet.hidden = !result;
  if (!result) return;
  byId("briefing").hidden = true;
  document.exitPointerLock?.();
  const parts = result.error ? [element("p", { className: "caution" }, `There is no score: ${result.error}`)] : scoreParts(result);
  sheet.replaceChildren(element("h1", {}, `Exercise over: ${name}`), ...parts);
}
