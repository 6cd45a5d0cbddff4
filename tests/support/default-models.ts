import { TASK_SETTINGS } from '../../lib/models/tasks';

const PASSED_ON = ['HF_ENDPOINT', 'HTTPS_PROXY', 'NO_PROXY', 'NODE_EXTRA_CA_CERTS', 'BROADSHEET_MODEL_CACHE', 'HOME'];

/** Settings that turn on the default local models, and let them be downloaded once for all tests. */
export const DEFAULT_MODELS = {
  ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
  ...Object.fromEntries(Object.values(TASK_SETTINGS).map((name) => [name, ''])),
  // It is 870 MB, so only its own test uses it.
  BROADSHEET_LARGE_ENTAILMENT_MODEL: 'none',
};
