// Checks manifest.yml against Slack's JSON schema. Usage: npx tsx bench/manifest.ts DATA
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { readPackageFile } from '../src/package.ts';

const schema = JSON.parse(readFileSync(join(process.argv[2] ?? '', 'slack-manifest.schema.json'), 'utf8'));
const validate = new Ajv({ strict: false, validateFormats: false, allErrors: true }).compile(schema);
const valid = validate(parse(readPackageFile('manifest.yml')));
console.log(valid ? 'manifest.yml is valid' : validate.errors);
process.exitCode = valid ? 0 : 1;
