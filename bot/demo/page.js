// Added to SimCord's page by page.py.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const AUTHOR_LINE = 56;

  // Keep the newest message in view until the player scrolls away. SimCord loses it when a picture loads.
  let newest = null;
  let edgeInView = "top";
  const follow = () => {
    const last = messages.lastElementChild;
    if (last !== newest) [newest, edgeInView] = [last, "top"];
    if (last && edgeInView) {
      const distance = last.getBoundingClientRect()[edgeInView] - timeline.getBoundingClientRect().top;
      timeline.scrollTop += distance + AUTHOR_LINE;
    }
  };
  const sizes = new ResizeObserver(follow);
  sizes.observe(messages);
  sizes.observe(timeline);
  document.getElementById("viewer-picker").addEventListener("change", () => (edgeInView = "top"));
  const stopFollowing = (event) => {
    const tap = event.type === "pointerdown" && newest?.contains(event.target);
    edgeInView = tap && timeline.scrollHeight - timeline.scrollTop <= timeline.clientHeight + 1 ? "bottom" : null;
  };
  for (const action of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    document.getElementById("preview-workspace").addEventListener(action, stopFollowing, true);
  }

  // Count times such as "in 2 minutes" down. SimCord writes each once, by a clock that moves only at a refresh.
  const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const retime = () => {
    for (const time of messages.querySelectorAll("time")) {
      if (!/^(in|last|next) | ago$|^(now|yesterday|tomorrow)$/.test(time.textContent)) continue;
      const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
      const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
      time.firstChild.data = words.format(Math.round(seconds / length), unit);
    }
  };
  new MutationObserver(retime).observe(messages, { childList: true, subtree: true });
  setInterval(retime, 1000);
}
