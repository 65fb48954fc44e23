// A framework may stringify or print a body that is a web stream.
const stream = new ReadableStream();
const pair = new TransformStream();
const parts = [stream, new WritableStream(), pair, new CountQueuingStrategy({ highWaterMark: 1 })];
for (const part of [...parts, pair.readable.getReader(), new TextEncoderStream(), new TextDecoderStream()]) {
  console.log(Object.keys(part), JSON.stringify(part));
}
console.log(stream, parts[1], parts[3]);
