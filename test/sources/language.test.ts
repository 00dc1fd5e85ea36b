import { expect, it } from 'vitest';
import { detectLanguage } from '../../src/sources/language.ts';

const ENGLISH = 'The council said that the bridge would stay closed until the repairs have been checked. ';
const GERMAN = 'Die Brücke bleibt nach Angaben der Stadt gesperrt, bis die Arbeiten abgeschlossen sind. ';

it.each([
  ['en', ENGLISH],
  ['en', 'Quarterly revenue rose sharply, driven by strong overseas demand.'],
  ['ja', '橋は修理が終わるまで通行止めになると市は発表した。'],
  ['ja', 'Kubernetes の Deployment では replicas を指定して Pod の数を決めます。'],
  ['zh', '市政府表示，大桥将继续封闭，直到维修工作全部完成为止。'],
  ['ko', '시는 보수 공사가 끝날 때까지 다리를 폐쇄한다고 밝혔다.'],
  ['de', GERMAN],
  ['de', `${GERMAN}Im Kino läuft solange „The Bridge“, und das Publikum ist begeistert.`],
  ['fr', 'La mairie a annoncé que le pont resterait fermé jusqu’à la fin des travaux.'],
  ['fr', 'Le thé vert et le thé noir sont servis après le repas.'],
  ['und', '12 345 678'],
])('tells %s from %j', async (language, text) => {
  expect(await detectLanguage(text)).toBe(language);
});

it('goes by the whole text, not by an abstract in another language', async () => {
  expect(await detectLanguage(ENGLISH.repeat(12) + GERMAN.repeat(100))).toBe('de');
});

it('stays with English when it quotes a little Japanese', async () => {
  expect(await detectLanguage(`${ENGLISH.repeat(3)}The sign read 「とまれ」.`)).toBe('en');
});
