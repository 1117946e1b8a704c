import { text } from "./text.js";

// Returns the response if it is a success, and else throws what the server said.
export async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error(text("unreachable"));
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export async function get(name, query = {}) {
  return (await request(`api/${name}?${new URLSearchParams(query)}`)).json();
}

// Resolves once the decisions are on disk.
export async function postDecisions(decisions) {
  const headers = { "Content-Type": "application/json" };
  return (await request("api/decisions", { method: "POST", headers, body: JSON.stringify(decisions) })).json();
}
