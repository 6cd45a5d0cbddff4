import type { Task } from './tasks';

export interface PinnedFile {
  bytes: number;
  sha256: string;
}

export interface PinnedModel {
  repository: string;
  revision: string;
  licence: string;
  files: Record<string, PinnedFile>;
  /** Where the maker publishes no ONNX file: our graph over their weights, made by scripts/export-graph.py. */
  graph?: string;
}

/** The default for each task. */
export const MANIFEST: Record<Task, PinnedModel> = {
  embedding: {
    repository: 'Xenova/all-MiniLM-L6-v2',
    revision: '751bff37182d3f1213fa05d7196b954e230abad9',
    licence: 'Apache-2.0',
    files: {
      'tokenizer.json': { bytes: 711_661, sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0' },
      'tokenizer_config.json': {
        bytes: 366,
        sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
      },
      'onnx/model_quantized.onnx': {
        bytes: 22_972_370,
        sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
      },
    },
  },
  reranking: {
    repository: 'cross-encoder/ms-marco-MiniLM-L6-v2',
    revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    licence: 'Apache-2.0',
    graph: 'models/reranking.onnx',
    files: {
      'config.json': { bytes: 794, sha256: '380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc' },
      'tokenizer.json': { bytes: 711_396, sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66' },
      'tokenizer_config.json': {
        bytes: 1_330,
        sha256: 'a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8',
      },
      'model.safetensors': {
        bytes: 90_870_598,
        sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
      },
    },
  },
  entailment: {
    repository: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
    revision: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
    licence: 'MIT',
    graph: 'models/entailment.onnx',
    files: {
      'config.json': { bytes: 1_090, sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57' },
      'tokenizer.json': {
        bytes: 8_656_646,
        sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
      },
      'tokenizer_config.json': {
        bytes: 1_284,
        sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
      },
      'model.safetensors': {
        bytes: 368_877_646,
        sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
      },
    },
  },
  reading: {
    repository: 'deepset/tinyroberta-squad2',
    revision: '12b287c9df677e28b07f0a023850dba68c997dbf',
    licence: 'CC-BY-4.0',
    graph: 'models/reading.onnx',
    files: {
      'config.json': { bytes: 835, sha256: '7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67' },
      'tokenizer.json': {
        bytes: 1_355_881,
        sha256: '33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd',
      },
      'tokenizer_config.json': {
        bytes: 383,
        sha256: '3b77521115e4231e4f4c7f7786ddc1e14710c90aae66ca2d8c92f5e1b0ca516c',
      },
      'model.safetensors': {
        bytes: 326_133_904,
        sha256: '39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80',
      },
    },
  },
  'large-entailment': {
    repository: 'MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
    revision: 'b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7',
    licence: 'MIT',
    graph: 'models/large-entailment.onnx',
    files: {
      'config.json': { bytes: 1_056, sha256: '7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d' },
      'tokenizer.json': {
        bytes: 8_648_889,
        sha256: '7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a',
      },
      'tokenizer_config.json': {
        bytes: 395,
        sha256: '556a192d83e3edb45a09a6207095dd9295c3b2279062e5cc430feac4cb7a0817',
      },
      'model.safetensors': {
        bytes: 870_182_606,
        sha256: 'c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b',
      },
    },
  },
};

/** For small machines. */
const SMALL_ENTAILMENT: PinnedModel = {
  repository: 'cross-encoder/nli-deberta-v3-xsmall',
  revision: 'a150876415327c80daeff35ca6f68f5ed8cf5c24',
  licence: 'Apache-2.0',
  graph: 'models/entailment-small.onnx',
  files: {
    'config.json': { bytes: 1_053, sha256: '8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342' },
    'tokenizer.json': {
      bytes: 8_656_624,
      sha256: '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964',
    },
    'tokenizer_config.json': {
      bytes: 1_346,
      sha256: 'f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6',
    },
    'model.safetensors': {
      bytes: 283_353_172,
      sha256: '4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9',
    },
  },
};

/** The models for a task whose files are pinned, the default first. */
export const pinnedFor = (task: Task): PinnedModel[] => [
  MANIFEST[task],
  ...(task === 'entailment' ? [SMALL_ENTAILMENT] : []),
];
