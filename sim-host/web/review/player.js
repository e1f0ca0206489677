// The review's clock: play, speed and scrub.
import { TICKS_PER_SECOND, byId, clamp, clockText } from "../page.js";

export class Player {
  tick = 0;
  #frame = null;

  constructor(lastTick, onTick) {
    Object.assign(this, { lastTick, onTick });
    byId("scrub").max = lastTick;
    byId("scrub").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber));
    byId("play").addEventListener("click", () => this.toggle());
  }

  get speed() {
    return Number(byId("speed").value);
  }

  changeSpeed(steps) {
    const menu = byId("speed");
    menu.selectedIndex = clamp(menu.selectedIndex + steps, 0, menu.length - 1);
  }

  seek(tick) {
    this.tick = clamp(tick, 0, this.lastTick);
    const now = clockText(this.tick);
    Object.assign(byId("scrub"), { value: this.tick, ariaValueText: now });
    byId("clock").textContent = `${now} / ${clockText(this.lastTick)}`;
    this.onTick(this.tick);
  }

  toggle() {
    if (this.#frame !== null) return this.pause();
    if (this.tick === this.lastTick) this.seek(0);
    byId("play").textContent = "Pause";
    let before_ms = null;
    const advance = (now_ms) => {
      // A tab that was hidden carries on where it was.
      const elapsed_s = Math.min(0.5, (now_ms - (before_ms ?? now_ms)) / 1000);
      before_ms = now_ms;
      this.seek(this.tick + elapsed_s * TICKS_PER_SECOND * this.speed);
      if (this.tick === this.lastTick) this.pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    byId("play").textContent = "Play";
  }
}
