// An "Ask us" button for the organization's own site. The desk loads only when it is pressed.
(({ src }) => {
  const spanish = document.documentElement.lang.startsWith("es");
  const [ask, close] = spanish ? ["Pregúntenos", "Cerrar"] : ["Ask us", "Close"];
  const corner = "position:fixed;right:16px;z-index:2147483000;box-shadow:0 4px 18px #0004;margin:0;";

  const frame = Object.assign(document.createElement("iframe"), { title: ask });
  frame.style.cssText = `${corner}display:none;bottom:76px;width:min(400px,100vw - 32px);
    height:min(600px,100dvh - 92px);border:1px solid #8c8171;border-radius:12px;background:#f6f1e7`;

  const button = Object.assign(document.createElement("button"), { type: "button", textContent: ask });
  button.style.cssText = `${corner}bottom:16px;width:auto;min-height:48px;padding:0 24px;border:2px solid #fff;
    border-radius:24px;background:#2c4a43;color:#fff;font:700 17px system-ui,sans-serif;cursor:pointer`;
  button.setAttribute("aria-expanded", false);

  button.addEventListener("click", () => {
    const opening = frame.style.display === "none";
    frame.src ||= new URL(`../../widget${spanish ? "?lang=es" : ""}`, src);
    frame.style.display = opening ? "block" : "none";
    button.textContent = opening ? close : ask;
    button.setAttribute("aria-expanded", opening);
  });

  const show = () => document.body.append(button, frame);
  if (document.body) show();
  else addEventListener("DOMContentLoaded", show);
})(document.currentScript);
