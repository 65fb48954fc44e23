// hosts: node16 node18 node
// A port opened by a pool callback is not served in that poll, and from then on comes before older ports.
const older = new MessageChannel();
older.port1.on('message', () => {
  console.log('older port');
  older.port1.close();
});
require('fs').stat(__filename, () => {
  const newer = new MessageChannel();
  newer.port1.on('message', () => {
    console.log('newer port');
    newer.port1.close();
  });
  newer.port2.postMessage(0);
  setImmediate(() => {
    console.log('immediate');
    older.port2.postMessage(0);
  });
});
