// Clients that ask without a pause, never retry, and compare every reply with its known bytes.
import { Agent } from "node:http";
import { ask, until } from "./http.js";

const CLIENTS = 8;
const MOST_REQUESTS = 5_000_000;

// A request is {path, body, expected}.
export async function lossOf(address, { path, body, expected }, agent) {
  try {
    const reply = await ask(address, path, { body, agent });
    if (reply.status !== 200) return `${path}: ${reply.status} ${reply.body}`;
    return reply.body.equals(expected) ? null : `${path}: wrong bytes`;
  } catch (error) {
    return `${path}: ${error.message}`;
  }
}

export function startLoad(address, requests) {
  const agent = new Agent({ keepAlive: true });
  const losses = [];
  let sent = 0;
  let answered = 0;
  let stopping = false;

  // Half of the clients keep their connections, and half make one for each request.
  async function client(_, index) {
    while (!stopping && sent < MOST_REQUESTS) {
      const request = requests[sent++ % requests.length];
      const loss = await lossOf(address, request, index % 2 === 1 && agent);
      if (loss) losses.push(loss);
      answered++;
    }
  }
  const clients = Array.from({ length: CLIENTS }, client);

  return {
    // Resolves when every request has been made once more, and answered.
    round() {
      const goal = sent + requests.length + CLIENTS;
      return until("the load has made a round", () => answered >= goal);
    },
    async stop() {
      stopping = true;
      await Promise.all(clients);
      agent.destroy();
      return { answered, losses };
    },
  };
}
