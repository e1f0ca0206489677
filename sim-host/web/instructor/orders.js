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
function confirmEnd(label) {
  const button = byId("end");
  const arm = (isArmed) => Object.assign(button, { className: isArmed ? "armed" : "", textContent: isArmed ? "Really end?" : label });
  if (button.className) giveLine("end");
  else setTimeout(arm, CONFIRM_MS, false);
  arm(!button.className);
}

/** An order whose button has no place of its own in the page gets one in the row of what it names. */
function setUpButton({ verb, label, operands }) {
  const button = byId(verb) ?? byId(`${operands[0] ?? "plain"}-orders`).appendChild(element("button", { id: verb }));
  button.textContent = label;
  if (!button.form) button.onclick = () => giveLine([verb, ...operands.map((id) => byId(id).value)].join(" "));
}

export function setUpOrders({ scene, units, tasks, orders }) {
  fillSelect("entity", scene.roster.map((it) => it.name), "Platform, or tap the map");
  fillSelect("unit", units, "Unit");
  fillSelect("task", tasks, tasks.length ? "Task" : "No tasks");
  orders.forEach(setUpButton);
  byId("start").onclick = () => giveLine("start");
  byId("end").onclick = confirmEnd.bind(null, byId("end").textContent);
  byId("mark").onsubmit = (event) => {
    event.preventDefault();
    giveLine(`bookmark ${byId("mark-text").value}`.trim());
    byId("mark-text").value = "";
    byId("mark-text").blur();
  };
}

/** Offers only what can be done now. */
export function showOrders({ phase, watch, is_start_asked, poses }, { scene, orders }, mayOrder) {
  const [isOn, canStart] = [["running", "paused"].includes(phase), !watch && ["waiting", "ended"].includes(phase)];
  const isInPlay = poses?.some(([id]) => scene.roster[id].unit === byId("unit").value);
  const enabled = Object.fromEntries(orders.map(({ verb, operands }) => [verb, operands.every((id) => byId(id).value)]));
  Object.assign(enabled, { start: !is_start_asked, pause: isOn, resume: isOn, end: isOn, "in-run": isOn && mayOrder });
  enabled["bring-in"] &&= !isInPlay;
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).disabled = !isEnabled;
  document.querySelector(".needs-token").disabled = !mayOrder;
  byId("start").hidden = !canStart;
  byId("pause").hidden = canStart || phase === "paused";
  byId("resume").hidden = phase !== "paused";
}
