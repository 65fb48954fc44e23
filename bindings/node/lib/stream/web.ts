import * as streams from '../../../common/web_streams.ts';

export default { ...streams };
