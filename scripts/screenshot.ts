import {Command} from "commander";
import {launchChrome} from "./browser.js";
import {startFigures, startSite, visit} from "./visit.js";

const command = new Command("screenshot")
  .description("photograph a page of the notebook, and report its errors")
  .argument("<page>", "such as / or /pages/masks")
  .argument("<out>", "a .png, or a .pdf to see it in print")
  .option("--dark", "the dark theme")
  .option("--narrow", "a phone's screen")
  .option("--all", "light and dark, wide and narrow: four files, named after <out>")
  .option("--screen", "the first screen only")
  .option("--element <selector>", "one element only")
  .option("--scale <number>", "device pixels in a CSS pixel", "1")
  .option("--layout <file>", "a layout to open")
  .option("--built", "dist/site instead of the preview")
  .parse();
const [path, out] = command.args;
const {dark, narrow, all, screen, element, scale, layout, built} = command.opts();

const looks = all ? [false, true].flatMap((dark) => [false, true].map((narrow) => ({dark, narrow}))) : [{dark, narrow}];
const [site, browser] = await Promise.all([startSite({built, layout}), launchChrome()]);
try {
  for (const {dark, narrow} of looks) {
    const colorScheme = dark ? "dark" : "light";
    const {page, problems} = await visit(browser, new URL(path, site.url).href, {
      colorScheme,
      viewport: narrow ? {width: 390, height: 844} : {width: 1360, height: 900},
      deviceScaleFactor: Number(scale),
    });
    await startFigures(page);
    const file = all ? out.replace(/(\.\w+)$/, `-${colorScheme}-${narrow ? "narrow" : "wide"}$1`) : out;
    if (file.endsWith(".pdf")) await page.pdf({path: file, format: "A4"});
    else if (element) await page.locator(element).screenshot({path: file});
    else await page.screenshot({path: file, fullPage: !screen});
    console.log(file);
    for (const problem of await problems()) {
      console.error(problem);
      process.exitCode = 1;
    }
    await page.close();
  }
} finally {
  site.close();
  await browser.close();
}
