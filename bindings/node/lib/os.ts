import { account, kernel, load, signalNumbers, systemErrors } from 'native:os';
import { defineLazy } from '../../common/properties.ts';

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  arch: () => process.arch,
  platform: () => process.platform,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  homedir: () => process.env.HOME ?? account().homedir,
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(?<=.)\/$/, ''),
  type: () => kernel().type,
  release: () => kernel().release,
  version: () => kernel().version,
  machine: () => kernel().machine,
  hostname: () => account().hostname,
  totalmem: () => load().totalMemory,
  freemem: () => load().freeMemory,
  uptime: () => load().uptime,
  loadavg: () => load().averages,
  availableParallelism: () => load().parallelism,
  cpus: () =>
    Array.from({ length: load().parallelism }, () => ({
      model: 'unknown',
      speed: 0,
      times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
    })),
  userInfo() {
    const { username, homedir, shell } = account();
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

export default os;
