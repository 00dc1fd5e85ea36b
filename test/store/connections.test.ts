import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { openStore } from './harness.ts';

test.runIf(process.env.POSTGRES_UNDER_TEST)(
  'a connection lost in mid-query fails that query, not the process',
  async () => {
    const url = new URL((await openStore()).config.databaseUrl);
    const target = { host: url.hostname, port: Number(url.port || 5432) };
    const proxy = createServer((client) => {
      const server = connect(target);
      client
        .on('data', (bytes) => bytes.includes('cut here') && client.destroy())
        .on('close', () => server.destroy());
      client.pipe(server).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    url.host = `127.0.0.1:${proxy.address().port}`;
    const db = await openDatabase({ databaseUrl: url.href });
    onTestFinished(() => db.destroy().then(() => void proxy.close()));

    await expect(sql`select 'cut here'`.execute(db)).rejects.toThrow();
    expect((await sql`select 1 as one`.execute(db)).rows).toEqual([{ one: 1 }]);
  },
);
