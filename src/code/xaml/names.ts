/** "Button" from "ui:Button". */
export function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** "Row" from "Grid.Row", "Order" from "vm:Order" and "Inner" from "Ns.Outer+Inner". */
export function lastName(name: string): string {
  return name.split(/[.:+]/).at(-1) ?? name;
}
