import { get } from "./api.js";
import { byId, element } from "./dom.js";
import { language, text } from "./text.js";

export function openDownloads(formats) {
  const button = (format, label) => element("button", { value: format, onclick: () => download(format) }, label);
  byId("formats").replaceChildren(...formats.map((f) => button(f, f)), button("decisions", text("decisions")));
  byId("download-notes").replaceChildren();
  byId("download").showModal();
}

// A plain link would save an error message as the file, and could not say what was left out.
async function download(format) {
  const note = (className, message) => element("li", { className }, message);
  try {
    const file = await get(`download/${format}`, Object.fromEntries(new FormData(byId("download-scope"))));
    const bytes = Uint8Array.from(atob(file.body ?? ""), (char) => char.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: file.mediaType }));
    element("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const named = ({ count, first }) => first.join(text("comma")) + (count > first.length ? "…" : "");
    byId("download-notes").replaceChildren(note("", text("written", file.name, file.written)), ...file.leftOut.map((group) => group.accepted
      ? note("rejected", text("acceptedLeftOut", named(group), group.reason[language()]))
      : note("", text("leftOut", group.count, group.reason[language()], named(group)))));
  } catch (error) {
    byId("download-notes").replaceChildren(note("rejected", error.message));
  }
}
