import { describe, expect, it } from 'vitest';
import { readPdf } from '@/lib/articles/documents/read-pdf';
import { pageStartsIn } from '@/lib/articles/page-numbers';
import { drawnLines, drawnPdf } from '../support/documents';

/** Each case is a paragraph of its own, so that one file serves them all. */
async function paragraphsOf(cases) {
  const page = cases.map((operators, place) => `1 0 0 1 50 ${750 - 45 * place} Tm /F1 11 Tf ${operators}`).join(' ');
  return (await readPdf(drawnPdf([page]))).text.split('\n\n');
}

async function expectToRead(cases) {
  expect(await paragraphsOf(cases.map(([operators]) => operators))).toEqual(cases.map(([, text]) => text));
}

const shifted = (text, rise = 4, size = 7) => `/F1 ${size} Tf ${rise} Ts (${text}) Tj 0 Ts /F1 11 Tf`;
const chinese = (text) => `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj`;

describe("a PDF's figures", () => {
  it('are kept apart from what is raised or lowered beside them', () =>
    expectToRead([
      [`(It took 10) Tj ${shifted('25')} ( operations.) Tj`, 'It took 10^25 operations.'],
      [`(It took 10) Tj ${shifted('26', 4, 11)} ( operations.) Tj`, 'It took 10^26 operations.'],
      [`(It took 10) Tj ${shifted('27', 6, 5)} ( operations.) Tj`, 'It took 10^27 operations.'],
      [`(The rate is 10) Tj ${shifted('-5')} (.) Tj`, 'The rate is 10^-5.'],
      [`(It costs $20) Tj ${shifted('3')} ( a month.) Tj`, 'It costs $20^3 a month.'],
      [`(It costs $20) Tj ${shifted('b')} ( a month.) Tj`, 'It costs $20^b a month.'],
      [
        `(It rose in 2024.) Tj ${shifted('7')} ( It fell) Tj ${shifted('8')} ( later.) Tj`,
        'It rose in 2024. It fell later.',
      ],
      [`${shifted('3')} (20 seats are the least.) Tj`, '3 20 seats are the least.'],
      [`(Write 101) Tj ${shifted('2', -2)} ( for CO) Tj ${shifted('2', -2)} (.) Tj`, 'Write 101_2 for CO2.'],
      [`(It came 21) Tj ${shifted('st')} ( of all.) Tj`, 'It came 21st of all.'],
      ['(It has 10² cores and 1½ racks.) Tj', 'It has 10² cores and 1½ racks.'],
    ]));

  it('stay where the last rows of pages differ only in them', async () => {
    const rows = ['Total 2024 310', 'Total 2025 475', 'Total 2026 120'];
    const { text } = await readPdf(drawnPdf(rows.map((row, page) => drawnLines([row, `Page ${page + 1}`], 300))));
    expect(text).toBe(rows.join(' '));
  });
});

describe("a PDF's words", () => {
  it('are whole across a line’s end', () =>
    expectToRead([
      [drawnLines(['We tried Smew-3.5-', 'Turbo first.']), 'We tried Smew-3.5-Turbo first.'],
      [drawnLines(['It suits short-', 'and long-context tasks.']), 'It suits short- and long-context tasks.'],
      [drawnLines(['It has 10\\226', '20 seats.']), 'It has 10–20 seats.'],
      [`/F2 11 Tf ${chinese('我们发布了语言模')} 0 -13 Td ${chinese('型。')}`, '我们发布了语言模型。'],
    ]));

  it('have the accents that are drawn apart', () =>
    expectToRead([
      ['[(In T) -111 (¨) 444 (ubingen.)] TJ', 'In Tübingen.'],
      ['[(In Tu) 444 (¨) -111 (bingen.)] TJ', 'In Tübingen.'],
      ['[(At the ) -167] TJ 2.5 Ts (´) Tj 0 Ts [500 (Ecole.)] TJ', 'At the École.'],
      ['(It´s `so`.) Tj', 'It´s `so`.'],
    ]));
});

describe("a PDF's lines", () => {
  const LINES = [
    'The first model was trained on the cluster in',
    'Porto for nine weeks, and it was then tuned on',
    'a smaller set.',
  ];
  const SENTENCE = LINES.join(' ');

  it.each([20, 27])('make whole sentences at %i points apart, without their heading', async (spacing) => {
    const { text } = await readPdf(drawnPdf([drawnLines(['Training', ...LINES, 'It is out.'], spacing)]));
    expect(text.split('\n\n')).toEqual(['Training', SENTENCE, 'It is out.']);
  });

  it.each([
    ['on a page that is shown turned', '1 0 0 1 50 700', '/Rotate 90'],
    ['drawn turned, to be shown upright', '0 1 -1 0 100 50', '/Rotate 90'],
    ['upside down', '-1 0 0 -1 500 100', '/Rotate 180'],
    ['tilted by a quarter of a degree', '0.99999 0.00436 -0.00436 0.99999 50 700', ''],
  ])('are read %s', async (_, matrix, entries) => {
    expect((await readPdf(drawnPdf([`${matrix} Tm ${drawnLines(LINES)}`], entries))).text).toBe(SENTENCE);
  });

  it('stay on their page when the next begins with a word that they have too', async () => {
    const pages = [
      ['The Model is small.', 'It is quick.'],
      ['Model', 'Heron 2 is larger.'],
    ];
    const { text, pageOpenings } = await readPdf(drawnPdf(pages.map((lines) => drawnLines(lines))));
    expect(pageStartsIn(text, pageOpenings)).toEqual([0, text.indexOf('Model Heron')]);
  });

  it('keep a stamp in the margin out of the title and of the sentence that it stands in', async () => {
    const first = `/F1 16 Tf (A Report) Tj /F1 11 Tf 0 -40 Td ${drawnLines(LINES.slice(0, 2))} /F1 20 Tf 0 1 -1 0 30 200 Tm (Preprint 7) Tj`;
    const { title, text } = await readPdf(drawnPdf([first, drawnLines(LINES.slice(2))]));
    expect([title, ...text.split('\n\n')]).toEqual(['A Report', 'A Report', 'Preprint 7', SENTENCE]);
  });
});
