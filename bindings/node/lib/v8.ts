import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'v8.', [
  'Deserializer',
  'Serializer',
  'deserialize',
  'getHeapSpaceStatistics',
  'getHeapStatistics',
  'serialize',
  'setFlagsFromString',
  'writeHeapSnapshot',
]);
