import { asBytes, asText } from './services.ts';

/** An instance's memory. Growing it makes earlier views useless, so none is kept by its users. */
export class Memory {
  #memory!: WebAssembly.Memory;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  attach(memory: WebAssembly.Memory): void {
    this.#memory = memory;
    this.#refresh();
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes;
  }

  get view(): DataView {
    return this.#view;
  }

  /** Says whether it could. */
  growTo(size: number): boolean {
    const page = 65536;
    const have = this.#bytes.length;
    // Growing is slow, so it takes more than is asked for if it can.
    for (const wanted of [Math.max(size, have * 1.25), size]) {
      try {
        if (size > have) this.#memory.grow(Math.ceil((wanted - have) / page));
        this.#refresh();
        return true;
      } catch {}
    }
    return false;
  }

  word(address: number): number {
    return this.#view.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.#view.setUint32(address, value, true);
  }

  /** The bytes that a pointer and a length, one after the other at `address`, refer to. */
  span(address: number): Uint8Array {
    const start = this.word(address);
    return this.#bytes.subarray(start, start + this.word(address + 4));
  }

  text(address: number): string {
    return asText(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  /** Gives the address after the closing zero. */
  setText(address: number, text: string): number {
    const bytes = asBytes(`${text}\0`);
    this.#bytes.set(bytes, address);
    return address + bytes.length;
  }

  #refresh(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }
}
