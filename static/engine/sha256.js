/**
 * In hexadecimal. Browsers offer this only over HTTPS and on loopback.
 * @param {BufferSource} data
 */
export async function sha256(data) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
