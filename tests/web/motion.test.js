// The smoothing between states, by itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Motion } from "../../sim-host/web/crew/motion.js";

/** Where a platform is drawn in each of 60 frames a second, when `stateAt(t_s)` comes ten times a second. */
function frames(stateAt, count) {
  const motion = new Motion();
  return Array.from({ length: count }, (_, frame) => {
    if (frame % 6 === 0) motion.update({ t_s: frame / 60, ...stateAt(frame / 60) }, frame / 60, 1);
    return { ...motion.at(frame / 60), appeared_s: motion.appeared_s };
  });
}

const steps = (values) => values.slice(1).map((value, index) => value - values[index]);

test("a platform moves and turns evenly between ticks, also through north", () => {
  const shown = frames((t_s) => ({ position: [10 * t_s, 0, 0], velocity_m_s: [10, 0, 0], angles_deg: [(330 + 20 * t_s) % 360, 0, 0, 0] }), 180).slice(60);
  assert.ok(steps(shown.map((it) => it.position[0])).every((it) => Math.abs(it - 10 / 60) < 1e-6));
  assert.ok(steps(shown.map((it) => it.angles_deg[0])).every((it) => Math.abs(((it + 360) % 360) - 20 / 60) < 0.01));
});

test("a correction fades in and does not jump", () => {
  const east = frames((t_s) => ({ position: [t_s < 1 ? 0 : 6, 0, 0], velocity_m_s: [0, 0, 0] }), 180).map((it) => it.position[0]);
  assert.ok(steps(east).every((it) => it >= 0 && it < 0.5), `${steps(east)}`);
  assert.ok(east.at(-1) > 5.99);
});

test("a platform that is put somewhere else appears there, and does not dash across", () => {
  const shown = frames((t_s) => ({ position: [t_s < 1 ? 0 : 300, 0, 0], velocity_m_s: [0, 0, 0] }), 120);
  assert.deepEqual([...new Set(shown.map((it) => `${it.position[0]} ${it.appeared_s}`))], ["0 0", "300 1"]);
});
