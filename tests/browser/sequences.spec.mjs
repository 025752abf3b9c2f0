// Seeded random sequences of edits, Back, reloads and new files. SAYSO_FUZZ multiplies their number.

import { button, expect, nativeResponses, open, output, tab, test } from "./helpers.mjs";
import { choose, csv, reword, texts } from "./table-helpers.mjs";

const SEEDS = 4 * Number(process.env.SAYSO_FUZZ ?? 1);
const STEPS = 40;
/** Each has a name and one column of its own. */
const FILES = { "boats.csv": "berths", "mills.csv": "sails", "farms.csv": "barns" };

/** Gives a function that picks one of its choices, by Park and Miller's generator. */
function picker(seed) {
  let state = seed * 7919;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

/** A visitor, who remembers all the work that the page must keep. */
class Visitor {
  /** The plan of each typed board, by its name. */
  boards = new Map();
  /** The last wording of each file. */
  wordings = new Map();
  file;
  answer;

  constructor(page, pick) {
    Object.assign(this, { page, pick, name: page.getByLabel("name value"), plan: page.locator("#plan") });
  }

  async rename(step) {
    await tab(this.page, "Play");
    this.boards.delete(await this.name.inputValue());
    await this.name.fill(`Ember ${step}x`);
    this.boards.set(`Ember ${step}x`, await this.plan.innerText());
  }

  async move() {
    await tab(this.page, "Play");
    const grip = this.page.locator(".grip").nth(this.pick([0, 1, 2, 3]));
    await grip.press(this.pick(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]));
    const name = await this.name.inputValue();
    if (this.boards.has(name)) this.boards.set(name, await this.plan.innerText());
  }

  async takeBoard() {
    await tab(this.page, "Play");
    const shelved = await this.page.locator(".shelf button").all();
    const examples = ["A pub", "A café", "A bicycle"].map((title) => button(this.page, title));
    await this.pick([...examples, ...shelved]).click();
  }

  changeView() {
    return tab(this.page, this.pick(["Play", "Your facts", "Compare", "Look inside", "Lessons"]));
  }

  async openFile(_, file = this.pick(Object.keys(FILES))) {
    await tab(this.page, "Your facts");
    await choose(this.page, csv(file, `name,${FILES[file]}\nAsh,4\nElm,7\n`));
    await expect(this.page.locator("#table-title")).toContainText(file);
    this.file = file;
  }

  async closeFile() {
    await tab(this.page, "Your facts");
    if (this.file) await button(this.page, "Close").click();
    this.file = undefined;
  }

  async rewordColumn(step) {
    await (this.file ? tab(this.page, "Your facts") : this.openFile());
    await reword(this.page, FILES[this.file], `counts {} of sort s${step}x`);
    this.wordings.set(this.file, `of sort s${step}x`);
  }

  async giveAnswer(step) {
    await tab(this.page, "Lessons");
    await button(this.page, "Why end-to-end").click();
    for (const _ of [1, 2]) await button(this.page, "Next").click();
    this.answer = `Answer ${step}`;
    await this.page.getByPlaceholder("Your answer").fill(this.answer);
  }

  async back() {
    if (await this.page.evaluate(() => navigation.canGoBack)) await this.page.goBack();
  }

  async forward() {
    if (await this.page.evaluate(() => navigation.canGoForward)) await this.page.goForward();
  }

  reload() {
    return this.page.reload();
  }

  /** The address, the chips and the text agree with each other and with the program. */
  async checkBoard({ model, facts, plan }) {
    await expect(this.plan).toHaveText(plan);
    expect(facts).toContain(`"${await this.name.inputValue()}"`);
    const [{ text }] = nativeResponses(model, [{ facts: JSON.parse(facts), plan }]);
    await expect(output(this.page)).toHaveText(text);
  }

  async checkTable() {
    await expect(this.page.locator("#table-title")).toContainText(this.file);
    const wording = this.wordings.get(this.file) ?? FILES[this.file];
    for (const text of await texts(this.page)) expect(text).toContain(wording);
  }

  async checkShelf() {
    const shown = [await this.name.inputValue(), await this.plan.innerText()];
    for (const [name, plan] of this.boards) {
      const shelved = this.page.locator(`.shelf [title="Plan ${plan}"]`, { hasText: name });
      if (name !== shown[0] || plan !== shown[1]) await expect(shelved, `${name}: ${plan}`).toHaveCount(1);
    }
  }

  async checkView() {
    const link = Object.fromEntries(
      new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))),
    );
    if (!link.view) return;
    if (link.view === "lessons") return expect(this.page.locator("#lessons-title")).toBeVisible();
    if (link.view === "data" && this.file) return this.checkTable();
    await this.checkBoard(link);
    if (link.view === "play" && !link.lesson) await this.checkShelf();
  }

  async checkAllWork() {
    await tab(this.page, "Play");
    await this.checkShelf();
    for (const file of this.wordings.keys()) {
      await this.openFile(STEPS, file);
      await this.checkTable();
    }
    await tab(this.page, "Lessons");
    await button(this.page, "My report").click();
    await expect(this.page.locator("#report-title")).toBeVisible();
    const answers = await this.page
      .locator(".kept textarea")
      .evaluateAll((all) => all.map(({ value }) => value));
    expect(answers).toEqual(this.answer ? [this.answer] : []);
  }
}

const EDITS = ["rename", "move", "takeBoard", "openFile", "closeFile", "rewordColumn", "giveAnswer"];
const ACTIONS = [
  ...EDITS,
  "rename",
  "rewordColumn",
  "changeView",
  "back",
  "back",
  "back",
  "forward",
  "reload",
];

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`no work is lost and nothing shown is stale: seed ${seed}`, async ({ page, host }) => {
    test.slow();
    await open(page, host);
    const [visitor, done] = [new Visitor(page, picker(seed)), []];
    for (let step = 0; step < STEPS; step++) {
      done.push(visitor.pick(ACTIONS));
      await test.step(done.slice(-8).join(", "), async () => {
        await visitor[done.at(-1)](step);
        await visitor.checkView();
      });
    }
    await visitor.checkAllWork();
  });
}
