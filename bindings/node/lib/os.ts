import { machine, signalNumbers, systemErrors } from 'native:os';
import { defineLazy } from '../../common/properties.ts';
import { refuse } from '../../common/unsupported.ts';

const fact =
  <Name extends keyof ReturnType<typeof machine>>(name: Name) =>
  () =>
    machine()[name];

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  arch: () => process.arch,
  platform: () => process.platform,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  homedir: () => process.env.HOME ?? machine().homedir,
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(?<=.)\/$/, ''),
  type: fact('type'),
  release: fact('release'),
  version: fact('version'),
  machine: fact('machine'),
  hostname: fact('hostname'),
  totalmem: fact('totalMemory'),
  freemem: fact('freeMemory'),
  uptime: fact('uptime'),
  loadavg: fact('loadAverages'),
  availableParallelism: fact('parallelism'),
  cpus: () =>
    Array.from({ length: machine().parallelism }, () => ({
      model: 'unknown',
      speed: 0,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  userInfo() {
    const { username, homedir, shell } = machine();
    return { uid: process.getuid?.(), gid: process.getgid?.(), username, homedir, shell };
  },
};

defineLazy(os, {
  constants: () => ({
    // Below this are libuv's own codes, which the system does not have.
    errno: Object.fromEntries(systemErrors().flatMap(([code, name]) => (code > -1000 ? [[name, -code]] : []))),
    signals: signalNumbers(),
  }),
});
refuse(os, 'os.', ['getPriority', 'setPriority', 'networkInterfaces']);

export default os;
