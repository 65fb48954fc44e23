import { kernel, load } from 'native:os';

export const navigator = {
  hardwareConcurrency: load().parallelism,
  language: 'en-US',
  languages: ['en-US'],
  platform: `${kernel().type} ${kernel().machine}`,
  userAgent: `Node.js/${Number.parseInt(process.versions.node, 10)}`,
};
