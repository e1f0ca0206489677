// A scenario before it runs: the map, and its units.
import { TacticalMap } from "../map/map.js";
import { readOverlay } from "../map/overlays.js";
import { FLAGS } from "../map/symbols.js";
import { byId, element, pageData, table } from "../page.js";

const { scene, platforms, overlay, objectives } = pageData();
const map = new TacticalMap(byId("map"), scene);

function unitRow([name, members]) {
  const { side, is_live } = scene.roster[members[0].entity];
  const show = () => {
    map.select(members[0].entity);
    map.reveal(members[0].point);
  };
  const role = [is_live && "live", members[0].isFaint && "reserve", members[0].flags & FLAGS.mounted && "mounted"].filter(Boolean).map((word) => `, ${word}`);
  const types = members.map((it) => scene.roster[it.entity].platform);
  const kinds = [...new Set(types)];
  const counted = (kind) => `${types.filter((it) => it === kind).length} ${kind}`;
  const platform = kinds.length === 1 ? kinds[0] : kinds.map(counted).join(", ");
  return [element("button", { className: "jump", style: `color: var(--${side}, var(--good))`, onclick: show }, name), `${platform}${role.join("")}`, members.length];
}

const units = new Map();
for (const platform of platforms) {
  const { unit, name } = scene.roster[platform.entity];
  units.set(unit ?? name, [...(units.get(unit ?? name) ?? []), platform]);
}
const [width_km, height_km] = map.ground.corner.map((far_m, axis) => ((far_m - map.ground.origin[axis]) / 1000).toFixed(1));
byId("title").textContent = scene.scenario;
byId("about").textContent = `At the start · ${platforms.length} platforms · ${width_km} × ${height_km} km`;
if (objectives.length) byId("forces").append(element("h2", {}, "Objectives"), ...objectives.map((name) => element("p", {}, name)));
byId("forces").append(element("h2", {}, "Forces"), table(["Unit", "Platform", "Count"], [...units].map(unitRow)));
map.show({ platforms, ...readOverlay(scene, overlay) });
map.fit([...platforms.map((it) => it.point), ...scene.setting.areas.map((it) => it.centre_cm.map((cm) => cm / 100))]);
