// Measures how long a page takes to draw its map: node opening.js FILE.html
import { pathToFileURL } from "node:url";
import { LAPTOP, launch } from "./rig.js";

const browser = await launch();
for (let trial = 0; trial < 5; trial++) {
  const page = await browser.newPage({ viewport: LAPTOP });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.goto(pathToFileURL(process.argv[2]).href, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(() => document.querySelector("canvas[data-platforms]") && performance.now());
  const { metrics } = await session.send("Performance.getMetrics");
  const cpu_s = metrics.find((it) => it.name === "ThreadTime").value;
  console.log(`${((await drawn.jsonValue()) / 1000).toFixed(2)} s, with ${cpu_s.toFixed(2)} s of the main thread's processor time`);
  await page.close();
}
await browser.close();
