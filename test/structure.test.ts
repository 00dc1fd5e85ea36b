import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

test('no folder imports one that imports it, however indirectly', () => {
  const top = (path) => path.split(sep)[0];
  const imports = new Map();
  for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    for (const [, target] of readFileSync(join('src', file), 'utf8').matchAll(
      /(?:from |import\()'(\.[^']+)'/g,
    )) {
      const imported = top(join(dirname(file), target));
      if (imported !== top(file)) imports.set(top(file), new Set(imports.get(top(file))).add(imported));
    }
  }
  function visit(path) {
    for (const next of imports.get(path.at(-1)) ?? []) {
      expect(path, `${path.join(' → ')} → ${next}`).not.toContain(next);
      visit([...path, next]);
    }
  }
  expect(imports.get('slack')).toContain('store');
  for (const folder of imports.keys()) visit([folder]);
});
