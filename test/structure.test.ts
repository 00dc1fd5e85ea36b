import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

/** Which file or folder imports which of its siblings, at every depth. Two files may share types. */
function siblingImports() {
  const imports = new Map();
  for (const file of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const code = readFileSync(join('src', file), 'utf8');
    for (const [, isType, target] of code.matchAll(/(import type [^;]*?)?(?:from |import\()'(\.[^']+)'/g)) {
      const ends = [file, join(dirname(file), target)].map((path) => path.split(sep));
      const depth = ends[0].findIndex((part, at) => part !== ends[1][at]);
      const [from, to] = ends.map((parts) => parts.slice(0, depth + 1).join('/'));
      if (isType && from.endsWith('.ts') && to.endsWith('.ts')) continue;
      imports.set(from, new Set(imports.get(from)).add(to));
    }
  }
  return imports;
}

test('no file or folder imports one that imports it, however deep or indirectly', () => {
  const imports = siblingImports();
  const cleared = new Set();
  function visit(path) {
    for (const next of imports.get(path.at(-1)) ?? []) {
      expect(path, `${path.join(' → ')} → ${next}`).not.toContain(next);
      if (!cleared.has(next)) visit([...path, next]);
    }
    cleared.add(path.at(-1));
  }
  expect(imports.get('slack')).toContain('store');
  expect(imports.get('slack/listeners')).toContain('slack/input');
  for (const part of imports.keys()) visit([part]);
});
