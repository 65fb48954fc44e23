import { refuse } from '../../../common/unsupported.ts';

const web = { ...(require('../../../common/web_streams.ts') as typeof import('../../../common/web_streams.ts')) };
refuse(web, '', ['CompressionStream', 'DecompressionStream']);

export default web;
