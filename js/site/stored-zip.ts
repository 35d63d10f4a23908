/** Reads a zip that is not compressed. Python cannot, since it needs these files to start. */

const MEMBER = 0x04034b50;
const [SIZE_AT, NAME_SIZE_AT, EXTRA_SIZE_AT, NAME_AT] = [18, 26, 28, 30];

export function* storedMembers(zip: Uint8Array): Generator<[name: string, data: Uint8Array]> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  for (let at = 0; view.getUint32(at, true) === MEMBER; ) {
    const nameEnd = at + NAME_AT + view.getUint16(at + NAME_SIZE_AT, true);
    const start = nameEnd + view.getUint16(at + EXTRA_SIZE_AT, true);
    const name = new TextDecoder().decode(zip.subarray(at + NAME_AT, nameEnd));
    at = start + view.getUint32(at + SIZE_AT, true);
    yield [name, zip.subarray(start, at)];
  }
}
