// Calls to the server. A refusal becomes an Error with its `status`.

async function call(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch {
    throw new Error("The server does not answer. Is `ninelives play` still running?");
  }
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const reason = answer.detail ?? `The server answered ${response.status}.`;
  throw Object.assign(new Error(reason), { status: response.status });
}

const send = (path, type, body, options) => call(path, { method: "POST", headers: { "Content-Type": type }, body, ...options });

export const get = (path) => call(path);
export const post = (path, data = {}, options = {}) => send(path, "application/json", JSON.stringify(data), options);
export const upload = (path, file) => send(path, "application/octet-stream", file);
