// Measures how long the crew's page takes over a frame, in the thick of a battle: node frames.js SCENARIO TIME_S
import { LAPTOP, launch, scratch, start } from "./rig.js";
import { Seat } from "./seat.js";

const [scenario, time_s] = process.argv.slice(2);
const browser = await launch();
const run = start({ after: (stop) => process.on("exit", stop) }, scratch(), "play", scenario, "--out", ".", "--no-open", "--watch", "--order", `pause@${time_s}s`, "--speed", "100");
const instructor = new URL(await run.linkOf("instructor's"));
const order = (body) => fetch(`${instructor.origin}/order`, { method: "POST", headers: { Authorization: `Bearer ${instructor.hash.slice(1)}` }, body });
const seat = await Seat.take(browser, await run.linkOf("crew's"), { viewport: LAPTOP });
await seat.begin();
await seat.until((state) => state.phase === "paused", 600);
await order("speed 1");
await order("resume");
const session = await seat.page.context().newCDPSession(seat.page);
await session.send("Performance.enable");
const scriptTime = async () => (await session.send("Performance.getMetrics")).metrics.find((it) => it.name === "ScriptDuration").value;

for (const keys of [["3"], ["2"], ["z"], ["t"]]) {
  await seat.press(...keys);
  await seat.pause(4000);
  const before_s = await scriptTime();
  const times_ms = await seat.page.evaluate(async () => {
    const stamps = [];
    while (stamps.length <= 100) stamps.push(await new Promise(requestAnimationFrame));
    return stamps.slice(1).map((it, index) => it - stamps[index]).sort((a, b) => a - b);
  });
  const script_ms = ((await scriptTime()) - before_s) * 10;
  console.log(`${await seat.page.textContent("#optic")}, ${seat.state.platforms.length} platforms: median ${times_ms[50].toFixed(0)} ms, ` +
    `95 % ${times_ms[94].toFixed(0)} ms, of which scripts ${script_ms.toFixed(1)} ms`);
}
await seat.press("h");
console.log(await seat.page.textContent("#frame-time"), `Chromium ${browser.version()}`);
await browser.close();
process.exit();
