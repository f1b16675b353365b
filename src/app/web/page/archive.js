/**
 * @typedef {{name: string, title: string, id: string, release: boolean, folder: string, file: string}} Game
 * @typedef {{games: Game[], relay: string, files: Map<string, Uint8Array>}} Archive
 */

/**
 * The parts are base64 of one zlib stream. It holds the length of a JSON index, that index, and each file in turn.
 * @param {string[]} parts
 * @returns {Promise<Archive>}
 */
async function unpack(parts) {
  const packed = parts.map((text) => {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; ++index) {
      bytes[index] = letters.charCodeAt(index);
    }
    return bytes;
  });
  const stream = new Blob(packed).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let place = 0;
  const take = (/** @type {number} */ size) => bytes.subarray(place, (place += size));
  const index = JSON.parse(new TextDecoder().decode(take(new DataView(take(4).buffer).getUint32(0, true))));
  return { ...index, files: new Map(index.files.map(({ path, size }) => [path, take(size)])) };
}
