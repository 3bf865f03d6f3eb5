// Every page works without this. It saves reloads, and suggests names.

const REFRESH_MS = 2000;

const withoutTokens = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"| open=""/g, "");

const isBeingUsed = (part) =>
  [...part.querySelectorAll("input:not([type=hidden]), textarea, select")].some(
    (field) => field === document.activeElement || (field.defaultValue ?? field.value) !== field.value,
  );

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement.outerHTML : null;
  for (const { id } of part.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  part.replaceWith(fresh);
  [...fresh.querySelectorAll("a, button, summary")].find((control) => control.outerHTML === focused)?.focus();
  if (fresh.dataset.live && fresh.dataset.live !== part.dataset.live) {
    document.getElementById("announcer").textContent = fresh.dataset.live;
  }
}

// A log only grows. Adding to it has each new line read out once, and leaves a reader where they were.
function extend(log, fresh) {
  log.append(...[...fresh.children].filter(({ id }) => !document.getElementById(id)));
}

// Parts marked data-live follow the server. The attribute's value, if any, is read out when it changes.
async function refresh() {
  const reply = await fetch(location.href, { headers: { "X-Seen": document.body.dataset.seen }, redirect: "manual" });
  if (reply.status !== 200) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  let seen = page.body.dataset.seen;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || withoutTokens(fresh) === withoutTokens(part)) continue;
    if (part.matches("[role=log]") && fresh.childElementCount >= part.childElementCount) extend(part, fresh);
    else if (isBeingUsed(part)) seen = document.body.dataset.seen;
    else replace(part, fresh);
  }
  document.body.dataset.seen = seen;
}

async function keepFresh() {
  if (!document.hidden) await refresh().catch(() => {}); // The server may be restarting.
  setTimeout(keepFresh, REFRESH_MS);
}

if (document.body.dataset.seen && document.querySelector("[data-live]")) setTimeout(keepFresh, REFRESH_MS);

document.addEventListener("input", async ({ target }) => {
  if (!target.dataset.suggest || target.value.length < 2) return;
  const typed = target.value;
  const { names } = await (await fetch(`${target.dataset.suggest}?q=${encodeURIComponent(typed)}`)).json();
  if (target.value !== typed) return;
  if (!target.list) {
    target.after(Object.assign(document.createElement("datalist"), { id: `${target.id}_names` }));
    target.setAttribute("list", `${target.id}_names`);
  }
  target.list.replaceChildren(...names.map((name) => new Option(name)));
});

// The server turns away a huge upload unread, words and all. Cut short, it is explained like any that is too large.
document.addEventListener("change", ({ target }) => {
  const [file, most] = [target.files?.[0], Number(target.dataset.mostBytes)];
  if (!(file?.size > most)) return;
  const cut = new DataTransfer();
  cut.items.add(new File([file.slice(0, most + 1)], file.name));
  target.files = cut.files;
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && window.print());

for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!select.value && [...select.options].some((option) => option.value === zone)) select.value = zone;
}
