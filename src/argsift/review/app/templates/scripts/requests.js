// Talking to the server.
const TOKEN = new URLSearchParams(location.search).get("token");
const STOPPED = "The review server cannot be reached, so nothing more can be saved. Your earlier work is safe. " +
  "Run “argsift review” again, and open the address that it prints.";
let opening = null; // names the map that this page shows, since the server may open another

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// The body is a file, or is sent as JSON.
async function request(path, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const headers = {
    Authorization: `Bearer ${TOKEN}`,
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
    ...(opening && { "X-Opening": opening }),
  };
  const response = await fetch(`/api/${path}`, { method, headers, body: isFile ? body : JSON.stringify(body) }).catch(() => null);
  // A new server on the same port has another token.
  if (!response || response.status === 401) throw new Refusal(STOPPED, 0);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }));
  throw new Refusal(answer.error, response.status);
}

const get = async (path, query = {}) => (await request(`${path}?${new URLSearchParams(query)}`)).json();

// Requests that change something go one at a time, each after the last one's answer is drawn.
let lastInLine = Promise.resolve();
function inTurn(task) {
  const result = lastInLine.then(task).catch(report);
  lastInLine = result.catch(() => {});
  return result;
}

// Each page has its own `say`.
function report(problem) {
  if (!(problem instanceof Refusal)) throw problem;
  say(problem.message, { problem: true });
}
