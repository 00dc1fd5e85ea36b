import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

const zero = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);

// Both drivers return `double precision` as a number; pg would return `bigint` as a string.
const TIME = 'double precision';

// SQLite migrations run outside a transaction, so each statement is safe to repeat after a crash.
export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const table = (name: string) =>
    schema.createTable(name).ifNotExists().addColumn('workspace', 'text', required);
  const index = (name: string, ...columns: string[]) =>
    schema
      .createIndex(name)
      .ifNotExists()
      .on('requests')
      .columns(['workspace', ...columns]);

  await table('requests')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('delivery_key', 'text', required)
    .addColumn('user_id', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('ask', 'text', required)
    .addColumn('input', 'text')
    .addColumn('response_url', 'text')
    .addColumn('locale', 'text', (column) => column.notNull().defaultTo('en'))
    .addColumn('heading', 'text')
    .addColumn('chain', 'text')
    .addColumn('failure', 'text')
    .addColumn('places', 'text', (column) => column.notNull().defaultTo('{}'))
    .addColumn('cache_key', 'text')
    .addColumn('chain_id', 'text')
    .addColumn('counted', 'integer', required)
    .addColumn('deleted', 'integer', zero)
    .addColumn('attempts', 'integer', zero)
    .addColumn('retries', 'integer', zero)
    .addColumn('lease', 'text')
    .addColumn('lease_until', TIME, zero)
    .addColumn('asked_at', TIME, required)
    .addColumn('clicked_at', TIME, zero)
    .addUniqueConstraint('requests_once', ['workspace', 'delivery_key'])
    .execute();
  await index('requests_by_status', 'status', 'asked_at').execute();
  await index('requests_by_user', 'user_id', 'asked_at').execute();
  await index('requests_by_cache_key', 'cache_key').execute();
  await index('requests_by_chain', 'chain_id').execute();

  await table('claims')
    .addColumn('cache_key', 'text', required)
    .addColumn('request_id', 'text', required)
    .addPrimaryKeyConstraint('claims_key', ['workspace', 'cache_key'])
    .execute();

  await table('votes')
    .addColumn('chain_id', 'text', required)
    .addColumn('user_id', 'text', required)
    .addColumn('step', 'integer', required)
    .addPrimaryKeyConstraint('votes_key', ['workspace', 'chain_id', 'user_id'])
    .execute();

  await table('preferences')
    .addColumn('user_id', 'text', required)
    .addColumn('step', 'integer')
    .addColumn('language', 'text')
    .addPrimaryKeyConstraint('preferences_key', ['workspace', 'user_id'])
    .execute();
}
