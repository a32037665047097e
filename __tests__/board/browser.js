// A real Chromium and a real Firefox, for tests that fail if a page logs an error or asks for anything but itself.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';
import { ENV } from '../support/repo.js';

const onPath = (name) =>
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));

/** Playwright turns off updates, telemetry and background requests. With no name lookups, none can slip through. */
const BROWSERS = [
  {
    name: 'Chromium',
    needs: 'chromium on the PATH, or CHROMIUM_PATH',
    executablePath: process.env.CHROMIUM_PATH || onPath('chromium'),
    driver: chromium,
    options: () => ({ args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND'] }),
  },
  {
    name: 'Firefox',
    needs: 'GOVERNANCE_TEST_FIREFOX',
    executablePath: process.env.GOVERNANCE_TEST_FIREFOX,
    driver: firefox,
    options: (colorScheme) => ({
      // This channel drives an ordinary Firefox, over WebDriver BiDi. From playwright-core 1.65 on, it sends a command
      // that Firefox 157 lacks, so raise the two together.
      channel: 'moz-firefox',
      firefoxUserPrefs: {
        'network.dns.disabled': true,
        'network.trr.mode': 5,
        'network.captive-portal-service.enabled': false,
        'toolkit.telemetry.enabled': false,
        'toolkit.telemetry.unified': false,
        'app.normandy.enabled': false,
        // Over BiDi, a page cannot be given a colour scheme of its own.
        'layout.css.prefers-color-scheme.content-override': colorScheme === 'dark' ? 0 : 1,
      },
    }),
  },
];

export const PHONE = { width: 340, height: 700 };

const launched = new Map();
let visits = [];

afterEach(async () => {
  const done = visits;
  visits = [];
  for (const { page } of done) await page.close();
  for (const { complaints } of done) expect(complaints).toEqual([]);
});
afterAll(() => Promise.all([...launched.values()].map(async (browser) => (await browser).close())));

async function visit({ name, needs, executablePath, driver, options }, file, { hash = '', ...settings } = {}) {
  if (!executablePath) throw new Error(`The tests in ${name} need ${needs}.`);
  const own = options(settings.colorScheme);
  const key = JSON.stringify(own);
  if (!launched.has(key)) launched.set(key, driver.launch({ executablePath, env: ENV, ...own }));
  const page = await (await launched.get(key)).newPage({ viewport: { width: 1280, height: 800 }, ...settings });
  const address = pathToFileURL(file).href;
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || complaints.push(request.url()));
  visits.push({ page, complaints });
  await page.goto(address + hash);
  return { page, complaints };
}

/** Runs a test in each browser, and hands it a function that opens a board. Only CI fails without a browser. */
export function inBrowsers(title, body) {
  for (const browser of BROWSERS) {
    const run = () => body((file, settings) => visit(browser, file, settings));
    if (browser.executablePath || process.env.CI) test(`${title} (${browser.name})`, run);
    else test.skip(`${title} (${browser.name} needs ${browser.needs})`, run);
  }
}

/** What axe-core finds wrong with the page as it stands: each rule, with the elements that break it. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } }),
  );
  return found.violations.map(({ id, nodes }) => [id, ...nodes.slice(0, 4).map(({ html }) => html.slice(0, 120))]);
}

export const scrollsSideways = (element) => element.evaluate((one) => one.scrollWidth > one.clientWidth);
