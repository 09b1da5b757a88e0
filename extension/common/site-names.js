/* exported readableSite */

// Rules are kept under a host's ASCII name, and browsers offer no way back to its own letters.
// This is the decoding of RFC 3492, with its names.

const PUNYCODE = { base: 36, tMin: 1, tMax: 26, skew: 38, damp: 700, bias: 72, first: 128 };
const PUNYCODE_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/**
 * @param {string} site Such as "xn--bcher-kva.de".
 * @returns {string} Such as "bücher.de".
 */
function readableSite(site) {
  try {
    const readable = site.replace(/(?<=^|\.)xn--([^.]+)/g, (_, label) => decodePunycode(label));
    return new URL(`http://${readable}`).hostname === site ? readable : site;
  } catch {
    return site;
  }
}

/** @param {string} label Without its "xn--". */
function decodePunycode(label) {
  const { base, tMin, tMax } = PUNYCODE;
  const hyphen = label.lastIndexOf("-");
  const letters = Array.from(label.slice(0, Math.max(hyphen, 0)));
  const digits = Array.from(label.slice(hyphen + 1), (digit) => PUNYCODE_DIGITS.indexOf(digit));
  let { bias, first: codePoint } = PUNYCODE;
  for (let place = 0, isFirst = true; digits.length; place++, isFirst = false) {
    let delta = 0;
    for (let k = base, weight = 1; digits.length; k += base) {
      const [digit] = digits.splice(0, 1);
      const threshold = Math.min(Math.max(k - bias, tMin), tMax);
      delta += digit * weight;
      if (digit < threshold) break;
      weight *= base - threshold;
    }
    const places = letters.length + 1;
    bias = adaptBias(delta, places, isFirst);
    codePoint += Math.floor((place + delta) / places);
    place = (place + delta) % places;
    letters.splice(place, 0, String.fromCodePoint(codePoint));
  }
  return letters.join("");
}

/**
 * @param {number} delta
 * @param {number} places
 * @param {boolean} isFirst
 */
function adaptBias(delta, places, isFirst) {
  const { base, tMin, tMax, skew, damp } = PUNYCODE;
  let rest = Math.floor(delta / (isFirst ? damp : 2));
  rest += Math.floor(rest / places);
  let k = 0;
  for (; rest > ((base - tMin) * tMax) / 2; k += base) rest = Math.floor(rest / (base - tMin));
  return k + Math.floor(((base - tMin + 1) * rest) / (rest + skew));
}
