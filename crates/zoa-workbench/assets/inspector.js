import "./live.js";

// A slider gets its name once it is moved, so that the others go on following the scenario.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.name) target.name = target.dataset.name;
  },
  { capture: true },
);

// Another file has other scenarios, and another scenario has another length.
document.getElementById("picker")?.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || !target.form) return;
  const stale = { file: ["scenario", "until"], scenario: ["until"] }[target.name] ?? [];
  for (const id of stale) document.getElementById(id)?.removeAttribute("name");
  target.form.action = `/inspector#${target.id}`;
  target.form.submit();
});

// Within one scenario, the moment and the sliders stay.
document.getElementById("picker")?.addEventListener("formdata", (event) => {
  if (!(event instanceof FormDataEvent) || !event.formData.has("until")) return;
  for (const slider of document.querySelectorAll('#scrubber [type="range"][name]')) {
    if (slider instanceof HTMLInputElement) event.formData.set(slider.name, slider.value);
  }
});
