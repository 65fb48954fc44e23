import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'sea.', ['getAsset', 'getAssetAsBlob', 'getRawAsset', 'isSea']);
