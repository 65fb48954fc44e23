// QuickJS words its own errors otherwise than V8. Each way in which one reaches a script must reword it.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript } from '../support/phaseloop.js';
import { assertLikeNode } from './like_node.js';

const prelude = `const fail = () => null.key;
const show = (error) => console.log(error.name, error.message, error.stack.split('\\n')[0]);
`;
const wording = "Cannot read properties of null (reading 'key')";

const borders = {
  'a catch clause': 'try { fail(); } catch (error) { show(error); }',
  'a catch clause with a pattern': `try { fail(); } catch ({ message, other = message }) { console.log(other); }
    finally { console.log('finally'); }`,
  'an await': '(async () => { try { await Promise.resolve().then(fail); } catch (error) { show(error); } })();',
  'then and catch': 'const p = Promise.resolve().then(fail); p.then(null, show); p.finally(() => {}).catch(show);',
  'the combinators': `Promise.allSettled([Promise.resolve().then(fail)]).then(([{ reason }]) => show(reason));
    Promise.any([Promise.resolve().then(fail)]).catch(({ errors }) => show(errors[0]));`,
  'a job with no frame': 'const p = Promise.resolve().then(() => p); p.catch((error) => console.log(error.message));',
  uncaughtException: "process.on('uncaughtException', show); setTimeout(fail);",
  unhandledRejection: "process.on('unhandledRejection', show); Promise.resolve().then(fail);",
  'assert.throws': `require('assert').throws(fail, (error) => !show(error));
    require('assert').rejects(async () => fail(await 0), (error) => !show(error));`,
  'a stream': "new (require('stream').Readable)({ read: fail }).on('error', show).resume();",
  'eval and Function': `{ const local = 1; eval('try { fail(local); } catch (e) { show(e); }'); }
    const made = new Function('f', 'g', 'try { f(); } catch (e) { g(e); }',);
    made(fail, show); console.log(String(made), eval(), eval('1; try { fail() } catch (e) {}'));`,
  'a stack overflow': `const dive = () => { try { return dive(); } catch (error) { return error; } };
    console.log(dive() instanceof RangeError, dive().message);`,
  'a message that quotes the source': `const a = { b: 1 };
    try { fail(); } catch (e) {} try { a.b(); } catch ({ message }) { console.log(message); }`,
  'awkward tokens before a clause': `if (fail) /['\`]/.test(\`\${/}/.source}\`); let n = 4; n++ / 2; // don't
    try { fail(); } /* } */ catch (é) { show(é); }`,
};

describe("the engine's errors", { concurrency: true }, () => {
  for (const [border, source] of Object.entries(borders)) {
    test(`have V8's wording in ${border}`, () => assertLikeNode({ 'main.js': prelude + source }, ['main.js']));
  }

  test("a script's own errors keep their message and stack", () =>
    assertLikeNode(
      {
        'main.js': `try { throw new TypeError('not a function'); } catch (e) { console.log(e.message); }
          try { throw Object.assign(new Error('a'), { stack: '' }); } catch (e) { console.log([e.stack]); }`,
      },
      ['main.js'],
    ));

  test('functions and columns are as written', () =>
    assertLikeNode(
      {
        'main.js': `function f() { try { eval('1'); } catch (e) {} try { f; } catch ({ a }) { a; } }
          console.log(String(f), class { catch(e) {} eval(e) {} }.toString());
          const column = (error) => /:(\\d+)\\)?\\n/.exec(error.stack + '\\n')[1];
          const plain = () => {                                         return Error(); };
          const after = () => { try {} catch (e) {} try {} catch ([e]) {} return Error(); };
          console.log(column(after()) - column(plain()));`,
      },
      ['main.js'],
    ));

  test('a rejected promise is printed with that wording', async () => {
    const source =
      'const p = Promise.resolve().then(fail); (async () => { try { await p; } catch { console.log(p); } })();';
    assert.ok((await runScript(prelude + source)).stdout.includes(wording));
  });

  test('a worker and its page see that wording', async () => {
    const files = { 'worker.js': 'try { null.key; } catch (e) { postMessage(e.message); } null.key;' };
    const source = `const worker = new Worker('worker.js');
      worker.onmessage = ({ data }) => console.log(data);
      worker.onerror = (event) => { event.preventDefault(); console.log(event.message); };`;
    const { stdout } = await runScript(source, { files, args: ['--host', 'chromium', '--clock', 'virtual'] });
    assert.equal(stdout, `${wording}\nUncaught TypeError: ${wording}\n`);
  });

  test('Node 10 has the older wording', async () => {
    const { stdout } = await runScript('try { null.key; } catch (e) { console.log(e.message); }', {
      args: ['--host', 'node10'],
    });
    assert.equal(stdout, "Cannot read property 'key' of null\n");
  });
});
