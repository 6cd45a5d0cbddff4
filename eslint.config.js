import nextVitals from 'eslint-config-next/core-web-vitals';
import typescript from 'typescript-eslint';
import { noImportCycle } from './scripts/no-import-cycle.js';

/** No folder of lib/ imports from a row below its own. docs/architecture.md says what each is for. */
const ROWS = [
  ['core', 'text', 'fitted'],
  ['db', 'queue', 'fetch'],
  ['events'],
  ['context'],
  ['models', 'trust'],
  ['grounding'],
  ['auth', 'archive', 'guard', 'sources'],
  ['articles'],
  ['entities'],
  ['headlines', 'search', 'capabilities'],
  ['writing'],
  ['notes', 'ask', 'ingest', 'reading'],
  ['briefings'],
  ['delivery', 'drafts'],
  ['upkeep'],
  ['runtime'],
  ['web', 'mcp', 'phone-apps'],
];

const folders = (names, message) => ({ regex: `^(@/lib/|(\\.\\./)+)(${names.join('|')})(/|$)`, message });
const ONLY_GUARD = [
  { regex: '^@ai-sdk/(?!react$)', message: 'Only lib/guard imports a model provider.' },
  {
    regex: '^ai$',
    allowImportNamePattern: '^(createUIMessageStream|createUIMessageStreamResponse|DefaultChatTransport|UIMessage)$',
    message: 'Only lib/guard calls a model.',
  },
];
const NO_APP = { regex: '^@/(app|cli|components)/', message: 'lib/ knows nothing of what calls it.' };
const NO_SQL = { regex: '^(pg|sql-template-tag|@/lib/db/sql)$', message: 'Queries live in lib/.' };
const NO_WHOLE_RUNTIME = {
  regex: '^@/lib/runtime/',
  allowTypeImports: true,
  message: 'Take the runtime that page(), action() or apiRoute() gives: it is narrowed to the viewer.',
};
const NO_ARCHIVE = { regex: '/raw-archive$', message: 'Originals are never searched, ranked or prompted.' };

const NO_MODEL = folders(['guard', 'models', 'grounding', 'search', 'notes'], 'No model has a say in rank.');

const SPECIAL = {
  headlines: [NO_MODEL, NO_ARCHIVE],
  entities: [NO_MODEL, NO_ARCHIVE],
  trust: [folders(['db', 'queue', 'fetch'], 'lib/trust is pure.')],
  grounding: [folders(['db', 'queue', 'fetch'], 'lib/grounding stores nothing.')],
  ...Object.fromEntries(
    ['guard', 'search', 'capabilities', 'notes', 'ask', 'reading', 'delivery', 'mcp'].map((name) => [
      name,
      [NO_ARCHIVE],
    ]),
  ),
};

const restrict = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const walls = ROWS.flatMap((row, index) => {
  const below = ROWS.slice(index + 1).flat();
  const order = below.length > 0 ? [folders(below, 'That folder is in a row below this one.')] : [];
  return row.map((name) =>
    restrict([`lib/${name}/**`], [...order, NO_APP, ...(name === 'guard' ? [] : ONLY_GUARD), ...(SPECIAL[name] ?? [])]),
  );
});

const ONLY_ARCHIVE_READS = [
  {
    selector:
      "MemberExpression[property.name='original'][object.name=/^(db|tx)$/], MemberExpression[property.name='original'][object.property.name='db']",
    message: 'Only lib/archive reads archived content.',
  },
  { selector: 'TemplateElement[value.raw=/raw_archive/]', message: 'Only lib/archive reads archived content.' },
];
const ONE_NAME_TO_A_LINE = {
  selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
  message: 'Declare each name by itself.',
};
const NO_HTML = { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: 'Outside text stays text.' };
const NO_QUERIES = {
  selector: 'MemberExpression[property.name=/^(\\$(query|execute)Raw|(find|create|update|delete)(Many|First|Unique))/]',
  message: 'Queries live in lib/.',
};

const config = [
  { ignores: ['.next', '.bench', 'dist', 'lib/db/generated', 'next-env.d.ts', 'test-results'] },
  ...nextVitals,
  ...typescript.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      // Pages are whole documents from the server: plain links keep them quick, and working without scripts.
      '@next/next/no-html-link-for-pages': 'off',
      '@next/next/no-location-assign-relative-destination': 'off',
      'import/no-duplicates': 'error',
    },
  },
  { files: ['tests/**'], rules: { 'react-hooks/rules-of-hooks': 'off' } },
  {
    files: ['app/**', 'cli/**', 'components/**', 'lib/**'],
    plugins: { own: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: { 'own/no-import-cycle': 'error', 'no-sequences': ['error', { allowInParentheses: false }] },
  },
  ...walls,
  {
    files: ['lib/*.ts'],
    rules: { 'no-restricted-syntax': ['error', { selector: 'Program', message: 'Put it in a folder of lib/.' }] },
  },
  restrict(['app/**', 'cli/**', 'components/**'], [NO_SQL, ...ONLY_GUARD]),
  {
    ...restrict(['app/**', 'components/**'], [NO_SQL, ...ONLY_GUARD, NO_WHOLE_RUNTIME]),
    // These serve a visitor who signs in, holds a link with its own secret, or reads the sample edition's edits.
    ignores: [
      'app/layout.tsx',
      'app/api/auth/**',
      'app/*/sign-in/page.tsx',
      'app/*/setup/*/page.tsx',
      'app/*accounts*/actions.ts',
      'app/*/alerts/actions.ts',
      'app/*/unsubscribe/*/page.tsx',
      'app/*/articles/*/changes/page.tsx',
    ],
  },
  {
    files: ['lib/*/**'],
    ignores: ['lib/archive/**'],
    rules: { 'no-restricted-syntax': ['error', ...ONLY_ARCHIVE_READS, ONE_NAME_TO_A_LINE] },
  },
  {
    files: ['app/**', 'cli/**', 'components/**'],
    rules: { 'no-restricted-syntax': ['error', ...ONLY_ARCHIVE_READS, NO_HTML, NO_QUERIES, ONE_NAME_TO_A_LINE] },
  },
];

export default config;
