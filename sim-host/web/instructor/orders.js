// The instructor's controls. Each sends the line that could be typed at the node.
import { byId, element } from "../page.js";
import { sendLine } from "./link.js";

const CONFIRM_MS = 4000;

export async function giveLine(line) {
  const why = await sendLine(line);
  Object.assign(byId("refusal"), { hidden: !why, textContent: `“${line}” may not have been given: ${why}.` });
}

export function fillSelect(id, names, placeholder) {
  const options = names.map((value) => element("option", { value }, value));
  byId(id).replaceChildren(element("option", { value: "" }, placeholder), ...options);
}

/** An end cannot be undone, so it takes two presses. A dialog would freeze the map meanwhile. */
function confirmEnd() {
  const button = byId("end");
  const arm = (isArmed) => Object.assign(button, { className: isArmed ? "armed" : "", textContent: isArmed ? "Really end?" : "End" });
  if (button.className) giveLine("end");
  else setTimeout(arm, CONFIRM_MS, false);
  arm(!button.className);
}

export function setUpOrders({ scene, units, tasks }) {
  fillSelect("entity", scene.roster.map((it) => it.name), "Platform, or tap the map");
  fillSelect("unit", units, "Unit");
  fillSelect("task", tasks, tasks.length ? "Task" : "No tasks");
  const verbs = { start: [], pause: [], resume: [], kill: ["entity"], revive: ["entity"], retask: ["unit", "task"], "bring-in": ["unit"] };
  for (const [verb, fields] of Object.entries(verbs)) {
    byId(verb).onclick = () => giveLine([verb, ...fields.map((id) => byId(id).value)].join(" "));
  }
  byId("end").onclick = confirmEnd;
  byId("mark").onsubmit = (event) => {
    event.preventDefault();
    giveLine(`bookmark ${byId("mark-text").value}`.trim());
    byId("mark-text").value = "";
    byId("mark-text").blur();
  };
}

/** Offers only what can be done now. */
export function showOrders({ phase, watch, is_start_asked, poses }, { scene }, mayOrder) {
  const [isOn, canStart] = [["running", "paused"].includes(phase), !watch && ["waiting", "ended"].includes(phase)];
  const [entity, unit, task] = ["entity", "unit", "task"].map((id) => byId(id).value);
  const isInPlay = poses?.some(([id]) => scene.roster[id].unit === unit);
  const enabled = {
    start: !is_start_asked, pause: isOn, resume: isOn, end: isOn, "in-run": isOn && mayOrder,
    kill: entity, revive: entity, retask: unit && task, "bring-in": unit && !isInPlay,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).disabled = !isEnabled;
  document.querySelector(".needs-token").disabled = !mayOrder;
  byId("start").hidden = !canStart;
  byId("pause").hidden = canStart || phase === "paused";
  byId("resume").hidden = phase !== "paused";
}
