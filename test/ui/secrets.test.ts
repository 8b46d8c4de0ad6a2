import { describe, expect, test } from "vitest";
import { variants } from "../support/builds.ts";
import { caseWindow } from "../support/case-window.ts";

/** Has a length that nothing else in the window has. */
const TYPED = `planted-${"x".repeat(765)}`;
const LEAK = /planted-|xxxx|•|\*\*\*|(?<![\w:[,])77[34](?![\w\],])/;

describe.each(variants("12", "11.3", "11.2"))("secrets on Avalonia %s", (variant) => {
  const window = caseWindow("Secrets", variant);

  async function expectNoLeak() {
    for (const tree of ["semantic", "visual", "logical"]) {
      for (const format of ["text", "json"])
        expect(await window.ask("snapshot", { tree, format, maxBytes: 20_000 })).not.toMatch(LEAK);
    }
    const { controls } = JSON.parse(await window.ask("snapshot", { format: "json" }));
    // The address is a literal, which a trace quotes from the source as `read` would.
    for (const { ref } of controls.filter(({ automationId }) => automationId !== "Address")) {
      expect(await window.ask("trace", { ref, values: true })).not.toMatch(LEAK);
    }
    expect(await window.ask("problems")).not.toMatch(LEAK);
    for (const property of ["Text", "CaretIndex", "SelectionEnd"]) {
      expect(await window.ask("trace", { id: "PinBox", property })).toContain("<secret>");
    }
  }

  test("the first snapshot hides them, and nothing else", () => {
    expect(window.opening).not.toMatch(LEAK);
    for (const id of ["Echo", "EchoLength", "EchoComputed", "PinBox", "First", "Second", "Third"]) {
      expect(window.opening).toMatch(new RegExp(`#${id} \\[e\\d+\\] <secret>`));
    }
    expect(window.opening).toContain('"Entered <secret> just now"');
    expect(window.opening).toContain("User = ada, Password = <secret>");
    expect(window.opening).toContain('"surname"');
  });

  test("a password can be filled, and neither it nor its length comes back", async () => {
    expect(await window.type("PinBox", TYPED)).toMatch(/^\[e\d+\] value <secret>\nDone by property\.$/);
    expect(await window.ask("trace", { id: "Login" })).toMatch(/Typed = <secret>.*\n.*Pin = <secret>/);
    await expectNoLeak();
  });

  test("it stays hidden after the app's own show-password switch", async () => {
    expect(await window.click("Reveal")).not.toMatch(LEAK);
    await expectNoLeak();
  });

  test("a short password is hidden behind an element binding too", async () => {
    await window.type("Bare", "qz7");
    for (const id of ["BareEcho", "BareLength"]) expect(await window.ask("snapshot", { id })).toMatch(/<secret>$/);
  });

  test("a label does not give away a password that happens to be one of its words", async () => {
    await window.type("Bare", "passphrase");
    expect(await window.ask("snapshot", { id: "Forgot" })).toContain("Forgot your passphrase?");
  });

  test("it cannot be guessed at", async () => {
    expect(await window.refusal("snapshot", { hasText: "planted" })).toMatch(/^error not_found/);
    expect(await window.ask("wait", { id: "PinBox", until: "text", value: "planted" })).toMatch(/^unknown/);
  });

  test("an exception that quotes it does not", async () => {
    await window.type("PinBox", "planted@x y");
    expect(await window.click("ThrowInHandler")).toContain("Rejected <secret> at the door, as <secret>.");
  });
});
