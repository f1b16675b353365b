/**
 * @typedef {{name: string, title: string, id: string, release: boolean, folder: string, file: string}} Game
 * @typedef {{games: Game[], relay: string, files: Map<string, Uint8Array>}} Archive
 */

/**
 * The parts are base64 of one Zstandard frame. It holds the length of a JSON index, that index, and each file in turn.
 * @param {string[]} parts
 * @returns {Promise<Archive>}
 */
async function unpack(parts) {
  const zstd = await startUnpacker();
  const letters = parts.map((text) => atob(text)).join("");
  const packed = zstd._malloc(letters.length);
  const heap = zstd.HEAPU8;
  for (let index = 0; index < letters.length; ++index) {
    heap[packed + index] = letters.charCodeAt(index);
  }
  const length = Number(zstd._ZSTD_getFrameContentSize(packed, letters.length));
  const unpacked = zstd._malloc(length);
  if (!unpacked || zstd._ZSTD_decompress(unpacked, length, packed, letters.length) !== length) {
    throw new Error("This page is damaged, or only a part of it arrived. Load it again.");
  }
  const bytes = zstd.HEAPU8.slice(unpacked, unpacked + length);
  let place = 0;
  const take = (/** @type {number} */ size) => bytes.subarray(place, (place += size));
  const index = JSON.parse(new TextDecoder().decode(take(new DataView(take(4).buffer).getUint32(0, true))));
  return { ...index, files: new Map(index.files.map(({ path, size }) => [path, take(size)])) };
}
