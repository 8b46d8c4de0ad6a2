import { expect, test } from "vitest";
import type { Write } from "../../src/code/code-index.ts";
import { indexOf, job, lineOf } from "./fixture.ts";

const CART = `partial class Cart
{
    public string Note { get => _note; set => SetProperty(ref _note, value); }
    private string _note;
    public decimal Total { get; set; } = 1;
    public List<int> Lines { get; }
    [ObservableProperty] private int _count;
    Cart()
    {
        Total = 2;
        Changed += () => this.Total += 3;
    }
    void Update()
    {
        Total++;
        (Total, _count) = (4, 5);
        Lines.Add(Total);
        if (IsOpen && Lines?.Remove(1)) { }
        Lines?.Clear();
        Lines[0] = 6;
        Lines.Contains(7);
        _note = "quietly";
        Count = 8;
        var other = new Receipt { Total = 9 };
    }
    void Shadow(decimal Total) { Total = 10; }
    void Scoped()
    {
        { var Total = 11; Total = 12; }
        if (Parse(out var Lines)) Lines.Add(13);
        Total = 14;
    }
}`;
const FILES = {
  "Cart.cs": CART,
  "Another.cs": `class Page { void Reset() { cart.Total = 0; cart = new Cart { Total = 15 }; Show(cart.Total); } }
class Receipt { decimal Total; void Fill() { Total = 16; } }
class GiftCart : Cart { }
class BigGiftCart : GiftCart { void Wrap() { Total = 17; } }`,
};
const owner = { type: "Cart", files: ["Cart.cs"] };

async function writesOf(name: string): Promise<Write[]> {
  const { code } = await indexOf(FILES);
  const { writes, complete } = await code.writesOf(owner, name, job);
  expect(complete).toBe(true);
  return writes;
}

test("lists the type's own writes, then its heirs', then name matches, and no local's or other type's", async () => {
  const writes = await writesOf("Total");
  expect(
    writes.map(({ text, kind, member, inConstructor, outside }) => [text, kind, member, inConstructor, outside]),
  ).toEqual([
    ["Total = 1", "initializer", "Total", true, false],
    ["Total = 2", "assignment", "Cart", true, false],
    ["this.Total += 3", "assignment", "Cart", false, false],
    ["Total++", "assignment", "Update", false, false],
    ["(Total, _count) = (4, 5)", "assignment", "Update", false, false],
    ["Total = 14", "assignment", "Scoped", false, false],
    ["Total = 17", "assignment", "Wrap", false, false],
    ["cart.Total = 0", "assignment", "Reset", false, true],
    ["Total = 15", "initializer", "Reset", false, true],
  ]);
  expect(writes[3]).toMatchObject({ path: "Cart.cs", line: lineOf(CART, "Total++") });
});

test("counts changes to a collection's items", async () => {
  expect((await writesOf("Lines")).map(({ text, kind }) => `${kind} ${text}`)).toEqual([
    "mutation Lines.Add(Total)",
    "mutation IsOpen && Lines?.Remove(1)",
    "mutation Lines?.Clear()",
    "mutation Lines[0] = 6",
  ]);
});

test("includes writes to the field behind a property, with the property's own setter last", async () => {
  expect((await writesOf("Note")).map(({ text }) => text)).toEqual([
    '_note = "quietly"',
    "SetProperty(ref _note, value)",
  ]);
  expect((await writesOf("Count")).map(({ target }) => target)).toEqual(["_count", "Count"]);
});

test("says so when time ran out before other types were searched", async () => {
  const { code } = await indexOf(FILES);
  let remainingMs = 2 ** 30;
  const hurried = { ...job, remainingMs: () => (remainingMs /= 2) };
  const { writes, complete } = await code.writesOf(owner, "Total", hurried);
  expect(complete).toBe(false);
  expect(new Set(writes.map(({ path }) => path))).toEqual(new Set(["Cart.cs"]));
});
