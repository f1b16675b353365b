/**
 * @typedef {{name: string, title: string, id: string, release: boolean, folder: string, file: string}} Game
 * @typedef {{games: Game[], relay: string, files: Map<string, Uint8Array>}} Archive
 */

/**
 * Undoes `base122_of` in web_page.cpp, which describes the encoding.
 * @param {string[]} parts
 * @returns {Uint8Array} The bytes of all the parts, in order.
 */
function decodeBase122(parts) {
  const unsafe = '\0\t\n\r"<\\';
  const bytes = new Uint8Array(2 * parts.reduce((sum, text) => sum + text.length, 0));
  let length = 0;
  for (const text of parts) {
    let bits = 0;
    let count = 0;
    for (let index = 0; index < text.length; ++index) {
      const code = text.charCodeAt(index);
      if (code >= 256) {
        bits = (bits << 7) | unsafe.charCodeAt((code >> 7) - 2);
        count += 7;
      }
      bits = (bits << 7) | (code & 127);
      for (count += 7; count >= 8; count -= 8) {
        bytes[length++] = bits >> (count - 8);
      }
    }
  }
  return bytes.subarray(0, length);
}

/**
 * The parts are base122 of one Zstandard frame. It holds the length of a JSON index, that index, and each file in turn.
 * @param {string[]} parts
 * @returns {Promise<Archive>}
 */
async function unpack(parts) {
  const zstd = await startUnpacker();
  const frame = decodeBase122(parts);
  const packed = zstd._malloc(frame.length);
  zstd.HEAPU8.set(frame, packed);
  const length = Number(zstd._ZSTD_getFrameContentSize(packed, frame.length));
  const unpacked = zstd._malloc(length);
  if (!unpacked || zstd._ZSTD_decompress(unpacked, length, packed, frame.length) !== length) {
    throw new Error("This page is damaged, or only a part of it arrived. Load it again.");
  }
  const bytes = zstd.HEAPU8.slice(unpacked, unpacked + length);
  let place = 0;
  const take = (/** @type {number} */ size) => bytes.subarray(place, (place += size));
  const index = JSON.parse(new TextDecoder().decode(take(new DataView(take(4).buffer).getUint32(0, true))));
  return { ...index, files: new Map(index.files.map(({ path, size }) => [path, take(size)])) };
}
