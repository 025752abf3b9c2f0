import { ENGINES, test } from "./engines.mjs";
import { expect, POTTER } from "./helpers.mjs";

for (const name of Object.keys(ENGINES)) {
  test.describe(name, () => {
    test.use({ engineName: name });

    test("once saved, it works without its host", async ({ engine, host }) => {
      const textOf = (id) => engine.evaluate(`document.getElementById("${id}")?.textContent`);
      await engine.goto(host.url);
      await expect.poll(() => textOf("output")).toContain("The Kiln");
      await engine.evaluate('document.querySelector("footer button").click()');
      await expect.poll(() => textOf("saving")).toContain("✓ Saved");
      host.stop();
      const learning = { facts: "name[Ember], eatType[pub]", view: "learning", snapshot: 1500 };
      for (const [link, text] of [
        [POTTER, "Ada Quill"],
        [learning, "Ember"],
      ]) {
        await engine.goto("about:blank");
        await engine.goto(`${host.url}#${new URLSearchParams(link)}`);
        await expect.poll(() => textOf("output")).toContain(text);
      }
    });
  });
}
