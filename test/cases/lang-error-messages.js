// hosts: node10 node18 node
// The messages of the errors that scripts most often catch and print.
const show = (attempt) => {
  try {
    attempt();
  } catch (error) {
    console.log(error.name + ': ' + error.message, error.stack.startsWith(error.name + ': ' + error.message));
  }
};
const config = { server: {}, port: 1 };
let nothing;
show(() => nothing.length);
show(() => nothing[0]);
show(() => { config.client.port = 1; });
show(() => neverDeclared);
show(() => { early; let early; });
show(() => { const limit = 1; limit = 2; });
show(() => config.server.listen(80, () => {}));
show(() => Promise.resolve().then().done());
show(() => new config.port());
show(() => { for (const item of config); });
show(() => { class Job {} Job(); });
show(() => { 'use strict'; Object.freeze(config).port = 2; });
show(() => { 'use strict'; config.host = 'a'; });
show(() => Object.keys(null));
show(() => [].reduce((a, b) => a + b));
show(() => new Array(-1));
show(() => new Date(NaN).toISOString());
show(function recurse() { recurse(); });
const texts = ['', '{bad', '{"a":1,}', '{"a" 1}', '[1 2]', '[1,]', 'nope', '{"a":\n"b', '{} x', '<!DOCTYPE html><html></html>'];
for (const text of [...texts, undefined, {}]) show(() => JSON.parse(text));
