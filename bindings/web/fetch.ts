// https://fetch.spec.whatwg.org/#fetch-method
import { awaitReply, cancelTask } from 'native:web';
import type { Request, RequestInit } from '../common/fetch/request.ts';
import { networkResponse, type Response } from '../common/fetch/response.ts';
import { request, statusTextOf } from './resources.ts';

const requests = () => require('../common/fetch/request.ts') as typeof import('../common/fetch/request.ts');
const standIns = () => require('../common/fetch/stand_in.ts') as typeof import('../common/fetch/stand_in.ts');

/** A bare URL needs no Request, nor the code behind one. */
function readArguments(input: string | Request, init?: RequestInit) {
  if (typeof input === 'string' && init === undefined) return { url: input, method: 'GET', signal: undefined };
  const made = new (requests().Request)(input, init);
  return { url: made.url, method: made.method, signal: requests().signalOf(made) };
}

export function fetch(input: string | Request, init?: RequestInit): Promise<Response> {
  return new Promise((resolve, reject) => {
    const { url, method, signal } = readArguments(input, init);
    signal?.throwIfAborted();
    const { reply, resource } = request(url, () => {});
    const abort = () => {
      cancelTask(task);
      reject(signal?.reason);
    };
    const task = awaitReply(reply, () => {
      signal?.removeEventListener('abort', abort);
      if (!resource) return reject(new TypeError('Failed to fetch'));
      const { status, type, body } = resource;
      const head = { status, statusText: statusTextOf(resource), headers: { 'content-type': type } };
      const response = networkResponse({
        ...head,
        url: resource.url,
        type: 'basic',
        body: method === 'HEAD' ? null : body,
      });
      resolve(reply === 'network' ? standIns().noteWhenRead(response, resource.url) : response);
    });
    signal?.addEventListener('abort', abort);
  });
}
