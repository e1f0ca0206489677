// All that a crew can do at a press, with the key, the gamepad's button and the button on the screen for each.
// Keys are by position on the keyboard, and pads by their place in the standard layout.
import { SEATS } from "./aim.js";

const PAD_NAMES = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "left stick in", "right stick in", "up", "down", "left", "right"];

const hasRadio = (vehicle) => vehicle.has_radio;
const leads = (vehicle) => vehicle.wings.length > 0;
const callsFor = (shell) => (vehicle) => vehicle.has_radio && vehicle.shells.includes(shell);
const carriesTeams = (vehicle) => vehicle.carries_teams;
const seatAction = (seat, index) => ({
  id: seat, label: seat[0].toUpperCase() + seat.slice(1), help: `The ${seat}'s view`, group: "seat", key: `Digit${index + 1}`,
  run: ({ aim }) => aim.sit(seat), isOn: ({ aim }) => aim.seat === seat,
});
const wingAction = (word, label, help, key, pad) => ({
  id: word, label, help: `Wingmen: ${help}`, group: "wing", key, pad, needs: leads, run: (crew) => crew.command(word),
});

export const ACTIONS = [
  { id: "fire", label: "Fire", help: "Fire. As commander, hand over the target", group: "gun", key: "Space", pad: 7, run: (crew) => crew.fire() },
  { id: "weapon", label: "Weapon", help: "Next weapon", group: "gun", key: "KeyX", pad: 2, run: (crew) => (crew.weaponIndex += 1) },
  ...SEATS.map(seatAction),
  { id: "next-seat", help: "Next view", key: "KeyV", pad: 4, run: ({ aim }) => aim.sit(SEATS[(SEATS.indexOf(aim.seat) + 1) % SEATS.length]) },
  {
    id: "zoom", label: "Zoom", help: "Magnification", group: "sight", key: "KeyZ", pad: 5,
    run: ({ aim }) => (aim.zoom = 1 - aim.zoom), isOn: ({ aim }) => aim.zoom === 1,
  },
  {
    id: "thermal", label: "Thermal", help: "Day or thermal", group: "sight", key: "KeyT", pad: 3, needs: (vehicle) => vehicle.thermal,
    run: ({ aim }) => (aim.isThermal = !aim.isThermal), isOn: ({ aim }) => aim.isThermal,
  },
  { id: "lase", label: "Range", help: "Rangefinder", group: "sight", key: "KeyR", pad: 6, run: (crew) => crew.lase() },
  { id: "map", label: "Map", help: "Map. A tap marks a place to point at", group: "sight", key: "KeyM", pad: 8, run: ({ chart }) => chart.toggle(), isOn: ({ chart }) => chart.isOpen },
  { id: "smoke", label: "Smoke", help: "Smoke, where the turret points", group: "radio", key: "KeyG", pad: 1, needs: (vehicle) => vehicle.has_smoke, run: ({ link }) => link.do({ do: "smoke" }) },
  { id: "report", label: "Report", help: "Spot report of what you point at", group: "radio", key: "KeyF", pad: 0, needs: hasRadio, run: (crew) => crew.point("report") },
  { id: "call", label: "Call for fire", help: "Call for fire where you point", group: "radio", key: "KeyC", pad: 11, needs: hasRadio, run: (crew) => crew.point("call-for-fire") },
  {
    id: "call-smoke", label: "Call smoke", help: "Call for smoke shells where you point", group: "radio", key: "KeyB", needs: callsFor("smoke"),
    run: (crew) => crew.point("call-for-fire", { shell: "smoke" }),
  },
  {
    id: "call-flare", label: "Call flare", help: "Call for illumination where you point", group: "radio", key: "KeyL", needs: callsFor("illumination"),
    run: (crew) => crew.point("call-for-fire", { shell: "illumination" }),
  },
  { id: "teams-out", label: "Dismount", help: "Your teams get out, at a halt", group: "team", key: "KeyO", needs: carriesTeams, run: ({ link }) => link.do({ do: "dismount" }) },
  { id: "teams-in", label: "Mount", help: "Your teams get back in, at a halt", group: "team", key: "KeyI", needs: carriesTeams, run: ({ link }) => link.do({ do: "mount" }) },
  wingAction("follow", "Follow", "follow me", "Digit5", 14),
  wingAction("halt", "Halt", "halt", "Digit6", 13),
  wingAction("move", "Move", "go where I point", "Digit7", 12),
  wingAction("engage", "Engage", "fire at what I point at", "Digit8", 15),
  wingAction("hold-fire", "Hold fire", "hold fire", "Digit9"),
  wingAction("free-fire", "Free fire", "fire at will", "Digit0", 10),
  { ...wingAction("dismount", "Dismount", "let your teams out", "KeyJ"), needs: (vehicle) => vehicle.leads_teams },
  { ...wingAction("mount", "Mount", "take your teams back in", "KeyK"), needs: (vehicle) => vehicle.leads_teams },
  { id: "sound", help: "Sound on or off", key: "KeyN", run: ({ sound }) => sound.toggle() },
  { id: "show-help", label: "Help", help: "This help", group: "seat", key: "KeyH", pad: 9, run: (crew) => crew.toggleBriefing() },
];

export const actionsFor = (vehicle) => ACTIONS.filter((action) => !action.needs || action.needs(vehicle));

export const keyName = (action) => action.key.replace(/^(Key|Digit)/, "");

/** The rows of the help: what, by which key, and by which part of a gamepad. */
export function helpRows(vehicle) {
  return [
    ...(vehicle.drives ? [["Drive", "W A S D", "left stick"]] : []),
    ["Aim, or look about", "mouse, arrows, or drag", "right stick"],
    ["Take the mouse, or let it go", "click, Esc", ""],
    ...actionsFor(vehicle).map((it) => [it.help, keyName(it) + ({ fire: ", left click", lase: ", right click", zoom: ", wheel" }[it.id] ?? ""), PAD_NAMES[it.pad] ?? ""]),
  ];
}
