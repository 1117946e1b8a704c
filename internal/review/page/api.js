import { text } from "./text.js";

// A Fault is a request that failed. Its code is a key in text.js.
export class Fault extends Error {
  constructor(code, detail = "") {
    super(text(code, detail));
    this.code = code;
  }
}

async function request(path, options) {
  let response, body;
  try {
    response = await fetch(path, options);
    body = await response.text();
  } catch {
    throw new Fault("unreachable");
  }
  if (response.ok) return JSON.parse(body);
  if (response.status === 403) throw new Fault("forbidden");
  const [, code, detail] = body.trim().match(/^(?:(\w+)\n)?(.*)$/s);
  throw new Fault(code ?? "failed", detail);
}

export const get = (name, query = {}) => request(`api/${name}?${new URLSearchParams(query)}`);

export const post = (name, body) =>
  request(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
