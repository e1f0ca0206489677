// Smooth motion from ten states a second. Each state is carried forward at its own rates, and
// whatever it differs by from what is on the screen fades away, so nothing jumps.
import { clamp } from "../page.js";
import { turnBetween } from "./angles.js";

/** A difference shrinks to about a third in this long. */
const FADE_S = 0.2;
/** With no new state, things go on for this long and then stop. */
const MOST_AHEAD_S = 0.3;
/** A longer correction is a move to another place, which sliding would show as a dash across the field. */
const MOST_SLIDE_M = 50;
/** An angle that changes faster than this was corrected, and is not turning. */
const FASTEST_DEG_S = 130;

export class Motion {
  /** The time on the screen's clock at which it appeared where it now is. */
  appeared_s = null;
  #latest = null;

  /**
   * Takes a state that came at `now_s` on the screen's clock. `pace` is how many seconds of the run
   * pass in each of those. With no `velocity_m_s`, that is found from the state before.
   */
  update({ t_s, position, angles_deg, velocity_m_s }, now_s, pace) {
    const [before, angles] = [this.#latest, angles_deg ?? [0, 0, 0, 0]];
    if (before?.t_s === t_s && before.pace === pace) return;
    const shown = before && this.at(now_s);
    const isContinued = shown && Math.hypot(...position.map((it, axis) => it - shown.position[axis])) < MOST_SLIDE_M * Math.max(1, pace);
    const gap_s = isContinued && t_s > before.t_s ? t_s - before.t_s : Infinity;
    const turnRate = (it, index) => (isContinued ? clamp(turnBetween(before.angles[index], it) / gap_s, -FASTEST_DEG_S, FASTEST_DEG_S) : 0);
    if (!isContinued) this.appeared_s = now_s;
    this.#latest = {
      t_s, now_s, pace, position, angles,
      velocity: velocity_m_s ?? position.map((it, axis) => (isContinued ? (it - before.position[axis]) / gap_s : 0)),
      rates: angles.map(turnRate),
      offset: position.map((it, axis) => (isContinued ? shown.position[axis] - it : 0)),
      twist: angles.map((it, index) => (isContinued ? turnBetween(it, shown.angles_deg[index]) : 0)),
    };
  }

  /** Where it is to be drawn: `position` is east, north and height, and `angles_deg` heading, pitch, roll and turret. */
  at(now_s) {
    const { position, angles, velocity, rates, offset, twist, pace } = this.#latest;
    const since_s = Math.max(0, now_s - this.#latest.now_s);
    const [ahead_s, left] = [Math.min(since_s * pace, MOST_AHEAD_S), Math.exp((-since_s * Math.max(1, pace)) / FADE_S)];
    return {
      position: position.map((it, axis) => it + velocity[axis] * ahead_s + offset[axis] * left),
      angles_deg: angles.map((it, index) => it + rates[index] * ahead_s + twist[index] * left),
      speed_m_s: pace ? Math.hypot(velocity[0], velocity[1]) : 0,
    };
  }
}
