import { request } from "./api.js";
import { byId, element } from "./dom.js";
import { text } from "./text.js";

export function openDownloads(formats) {
  const button = (format, label) => element("button", { value: format, onclick: () => download(format) }, label);
  byId("formats").replaceChildren(...formats.map((f) => button(f, f)), button("decisions", text("decisions")));
  byId("download-notes").textContent = "";
  byId("download").showModal();
}

// A plain link would save an error message as the file, and could not show the export's notes.
async function download(format) {
  const notes = byId("download-notes");
  try {
    const response = await request(`download/${format}?${new URLSearchParams(new FormData(byId("download-scope")))}`);
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: response.headers.get("Content-Disposition").split("filename=")[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notes.textContent = decodeURIComponent(response.headers.get("Suoxie-Notes") ?? "");
  } catch (error) {
    notes.textContent = error.message;
  }
}
