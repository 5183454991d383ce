import type { Snapshot } from './model.ts';

const FLOATS_KEY = '$float32';

/** JSON, with each Float32Array as base64 of its little-endian bytes. Decoding runs no code. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  const json = JSON.stringify(snapshot, (_key, value: unknown) => {
    if (!(value instanceof Float32Array)) return value;
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    return { [FLOATS_KEY]: bytes.toString('base64') };
  });
  return Buffer.from(json);
}

export function decodeSnapshot(data: Uint8Array): Snapshot {
  return JSON.parse(new TextDecoder().decode(data), (_key, value) => {
    const encoded: unknown = value?.[FLOATS_KEY];
    if (typeof encoded !== 'string') return value;
    return new Float32Array(Uint8Array.from(Buffer.from(encoded, 'base64')).buffer);
  });
}
