// A call as a command for a POSIX shell.
import { keyring } from "./keyring.js";

/** @import { Call } from "./api.js" */

/** The shell's variable that stands for the key. */
export const KEY_VARIABLE = "API_KEY";

/** @param {string} word */
function quote(word) {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A body goes to standard input, since an image may be longer than an argument can be. It is one
 * line of JSON, so it never ends the here-document early.
 * @param {Call} call
 * @param {string | null} file Null for the name that the server gives.
 */
export function curlCommand({ url, body }, file) {
  const header = keyring.key && ` -H "Authorization: Bearer $${KEY_VARIABLE}"`;
  const command = `curl -f${header} ${file ? `-o ${quote(file)}` : "-OJ"} ${quote(url)}`;
  return body ? `${command} --data-binary @- <<'JSON'\n${body}\nJSON` : command;
}
