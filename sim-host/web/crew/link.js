// The page's link to its node: it takes a seat, is sent each state as it comes, and sends the crew's controls.

const PATIENCE_MS = 2500;
const RETRY_MS = 500;
/** The node lets go of controls that it has not heard of for a while. */
const REPEAT_MS = 400;
const SEND_PERIOD_MS = 40;
/** More than these at once would make a request too long. */
const MOST_DEEDS = 3;

/** A name for this tab that lasts through a reload, so that it keeps its vehicle. */
const browser = (sessionStorage.browser ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));
const pause = (time_ms) => new Promise((resolve) => setTimeout(resolve, time_ms));

export const reviewLink = () => `review/${location.hash.slice(1)}`;

/** The answer to a request, or an error with its `status` if the node refused it. */
async function askNode(path, message) {
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
  const body = JSON.stringify({ browser, ...message });
  const reply = await fetch(path, { method: "POST", headers, body, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!reply.ok) throw Object.assign(new Error(await reply.text()), { status: reply.status });
  return reply.json();
}

export class NodeLink {
  /** The vehicle that this browser has, as the node describes it. */
  vehicle = null;
  #deeds = [];

  /** `handlers` has `onSeats(seats)`, `onState(state)`, `onLost(why)` and `hands()`. */
  constructor(handlers) {
    this.handlers = handlers;
  }

  start() {
    this.#follow();
    this.#send();
  }

  /** Asks for a vehicle. With no name it is the one that this tab had, or else the first. */
  async takeSeat(name = sessionStorage.vehicle) {
    let { vehicle, seats } = await askNode("seat", { name });
    if (!seats.some((it) => it.name === name)) ({ vehicle, seats } = await askNode("seat", {}));
    if (vehicle) sessionStorage.vehicle = vehicle.name;
    this.vehicle = vehicle;
    this.handlers.onSeats(seats);
  }

  /** Sends something that the crew has done. */
  do(deed) {
    this.#deeds.push(deed);
  }

  async #follow() {
    let [serial, news_ms, failures] = [null, performance.now(), 0];
    for (;;) {
      try {
        if (!this.vehicle) await this.takeSeat();
        if (!this.vehicle) {
          await pause(2 * RETRY_MS);
          continue;
        }
        const state = await askNode("state", { serial });
        // A node that has hung still gives its last state.
        if (state.serial !== serial || state.phase === "ended") news_ms = performance.now();
        if (performance.now() - news_ms > PATIENCE_MS) this.handlers.onLost();
        else this.handlers.onState(state);
        [serial, failures] = [state.serial, 0];
      } catch (error) {
        // A node that has been restarted has forgotten who had which vehicle.
        if (error.status === 409) this.vehicle = null;
        // One request can time out only because the page was busy drawing.
        else if (++failures > 1) this.handlers.onLost(error.status === 403 ? error.message : undefined);
        await pause(RETRY_MS);
      }
    }
  }

  /** Requests go one at a time, so that they arrive in order. A deed that is lost is not sent again, when it would be stale. */
  async #send() {
    let [sent, sent_ms] = ["", 0];
    for (;;) {
      const [hands, deeds] = [this.vehicle && this.handlers.hands(), this.#deeds.splice(0, MOST_DEEDS)];
      const isDue = deeds.length || JSON.stringify(hands) !== sent || performance.now() - sent_ms > REPEAT_MS;
      if (hands && isDue) {
        [sent, sent_ms] = [JSON.stringify(hands), performance.now()];
        await askNode("hands", { hands, deeds }).catch(() => pause(RETRY_MS));
      }
      await pause(SEND_PERIOD_MS);
    }
  }
}
