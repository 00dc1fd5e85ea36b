import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 390, height: 780 };
const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = (CHROMIUM_PATH ? [CHROMIUM_PATH] : onPath).find((path) => existsSync(path));
  if (!found)
    throw new Error('These tests need Chromium. Put it on PATH, or set CHROMIUM_PATH to its executable.');
  return found;
}

/** Runs one browser for the file. A test fails if its page logs an error, a breach of the CSP included. */
export function useChromium(): (url: string, viewport?: typeof DESKTOP) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser?.close());

  return async (url, viewport = DESKTOP) => {
    const page = await browser.newPage({ viewport });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    await page.getByText(/App connected|アプリ接続中/).waitFor({ state: 'attached' });
    return page;
  };
}

/** Runs `cod start` with no Slack or model settings, and returns the address that it prints. */
export async function startCod(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'cod-browser-'));
  const env = { PORT: '0', COD_DATA_DIR: folder, COD_ALLOW_HOSTS: '127.0.0.1' };
  const cod = spawn(process.execPath, [MAIN, 'start'], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(cod, 'exit');
  onTestFinished(async () => {
    cod.kill();
    await exited;
    await rm(folder, { recursive: true });
  });
  for await (const line of createInterface(cod.stdout)) {
    const url = /http:\/\/\S+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error('cod start ended without printing an address.');
}

export async function send(page: Page, text: string, pane: 'main' | 'aside' = 'main'): Promise<void> {
  await page.locator(`${pane} textarea`).fill(text);
  await page.locator(`${pane} textarea`).press('Enter');
}

/** Waits for the thread pane to show a finished card with this text. */
export async function card(page: Page, text: string): Promise<Locator> {
  const found = page.locator('aside .public', { hasText: text, has: page.locator('.actions') });
  await found.waitFor();
  return found;
}

/** Goes to `general`, `launch` or `cod` by the sidebar. */
export async function switchTo(page: Page, name: string): Promise<void> {
  await page.locator('nav button', { hasText: name }).click();
}
