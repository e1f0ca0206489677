import { launch, start, LAPTOP } from "./rig.js";
import { Seat } from "./seat.js";
const after = []; const t = { after: (f) => after.push(f) };
const browser = await launch();
const run = start(t, "/tmp/w", "play", "zoo.toml", "--no-open");
const seat = await Seat.take(browser, await run.link, { viewport: { width: 1200, height: 675 } });
const shot = async (n) => { await seat.pause(900); await seat.page.screenshot({ path: `/tmp/w/${n}.jpg`, quality: 80 }); };
try {
await seat.pause(2500); await shot("a");
await seat.begin();
await seat.press("z");
await seat.lay(() => ({ bearing_deg: 0, elevation_deg: seat.state.platforms[0]?.at.elevation_deg ?? -1 }), 0.3);
await seat.press("r"); await shot("b");
await seat.press("t"); await shot("c");
await seat.press("t", "z", "3"); await shot("d");
console.log(await seat.page.evaluate(() => ({...document.getElementById("view").dataset, w: document.getElementById("view").width})));
} finally { console.log(seat.errors.slice(0,3)); await browser.close(); after.forEach((f) => f()); }
