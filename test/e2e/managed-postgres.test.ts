import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ferry } from '../support/ferry.ts';
import { runCod } from '../support/process.ts';
import { openWorkspace } from './harness.ts';

const doctor = async (DATABASE_URL) => (await runCod(['doctor'], { settings: { DATABASE_URL } })).stdout;

/** A workspace whose database has cod's tables in `public`, and a role that may do nothing but connect. */
async function withRole() {
  const role = `cod_${randomBytes(6).toString('hex')}`;
  const app = await openWorkspace({ start: false });
  const execute = (statement) => sql.raw(statement).execute(app.db);
  await execute(`create role ${role} login password 'secret'; revoke create on schema public from public`);
  onTestFinished(() => app.stop().then(() => execute(`drop owned by ${role} cascade; drop role ${role}`)));
  const url = Object.assign(new URL(app.environment.DATABASE_URL), { username: role, password: 'secret' });
  return { app, role, url, execute };
}

async function expectCard(app, url) {
  await app.restart(0, { DATABASE_URL: url.href });
  await app.maya.command(ferry());
  await app.card();
  expect((await app.get('/healthz')).status).toBe(200);
}

/** Does what PgBouncer does at start-up: refuses `options`, and greets with a process id of its own. */
async function startPooler({ hostname, port }) {
  const BACKEND_KEY = Buffer.from('K\0\0\0\x0c');
  const pooler = createServer((client) => {
    const server = connect(Number(port || 5432), hostname).on('error', () => {});
    client.on('error', () => {}).on('close', () => server.destroy());
    client.once('data', (startUp) => startUp.includes('\0options\0') && client.destroy()).pipe(server);
    server.on('end', () => client.end());
    server.on('data', (bytes) => {
      if (bytes.includes(BACKEND_KEY)) bytes.writeInt32BE(1, bytes.indexOf(BACKEND_KEY) + BACKEND_KEY.length);
      client.write(bytes);
    });
  });
  await once(pooler.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void pooler.close());
  return `127.0.0.1:${pooler.address().port}`;
}

describe.runIf(process.env.POSTGRES_UNDER_TEST)('managed PostgreSQL', () => {
  test('a role with a schema and no CREATE on the database gets cards', async () => {
    const { app, role, url, execute } = await withRole();
    await execute(`create schema authorization ${role}; revoke usage on schema public from public`);
    expect(await doctor(url.href)).toContain('✓ Queue: In each process, since the role has no CREATE');
    await expectCard(app, url);
  });

  test('a role that can create no table is told what it needs', async () => {
    const { url, execute } = await withRole();
    await execute('revoke usage on schema public from public');
    expect(await doctor(url.href)).toMatch(/✗ Database: .*CREATE SCHEMA AUTHORIZATION/);
  });

  test('doctor names a queue that belongs to another role', async () => {
    const { role, url, execute } = await withRole();
    await execute(`create schema bullmq; grant create on database ${url.pathname.slice(1)} to ${role}`);
    expect(await doctor(url.href)).toMatch(/✗ Queue: .*must own the schema bullmq/);
  });

  test('`options` choose the store’s schema, beside another installation, and BullMQ keeps its own', async () => {
    const app = await openWorkspace({ start: false });
    await sql`create schema second`.execute(app.db);
    const url = new URL(app.environment.DATABASE_URL);
    url.search += `${url.search ? '&' : ''}options=-c%20search_path%3Dsecond%20-c%20statement_timeout%3D20s`;
    expect(await doctor(url.href)).toContain('✓ Queue: BullMQ');
    await expectCard(app, url);
    expect((await sql`select id from second.requests`.execute(app.db)).rows).toHaveLength(1);
    expect(await app.rows()).toEqual([]);
  });

  test('behind a pooler, what was stored over a direct connection is still there', async () => {
    const app = await openWorkspace();
    await app.theo.command(ferry());
    await app.idle();
    const calls = app.model.requests.length;
    const url = new URL(app.environment.DATABASE_URL);
    url.host = await startPooler(url);
    expect(await doctor(url.href)).toContain(
      '✓ Queue: In each process, since DATABASE_URL leads to a pooler',
    );
    await app.restart(0, { DATABASE_URL: url.href });
    await app.maya.command(ferry());
    await app.card(undefined, 2);
    expect(app.model.requests).toHaveLength(calls);
  });
});
