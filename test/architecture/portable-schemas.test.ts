import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/server.ts";
import { listingFaults } from "./portable-schemas.ts";

const sound = { name: "probe", description: "Probes.", inputSchema: { type: "object", properties: {} } };

test("the listing that a client receives is portable and small", async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const { tools } = await server.client.listTools();
  expect(tools.map(({ name }) => name)).toContain("read");
  expect(listingFaults(tools)).toEqual([]);
});

test.each([
  [{ type: "integer" }, "the type is not string, number, boolean or array"],
  [{ type: ["string", "null"] }, "the type is not string, number, boolean or array"],
  [{ type: "object" }, "the type is not string, number, boolean or array"],
  [{ type: "string", anyOf: [] }, "anyOf is not portable"],
  [{ type: "number", minimum: 1 }, "minimum is not portable"],
  [{ type: "number", enum: [1] }, "the enum is not of strings"],
  [{ type: "array" }, "the items have no scalar type"],
  [{ type: "array", items: { type: "string", $ref: "#" } }, "$ref is not portable"],
  [{ type: "string", description: "" }, "there is no description"],
])("a planted argument %j is caught", (schema, fault) => {
  const inputSchema = { type: "object", properties: { a: { description: "A", ...schema } } };
  expect(listingFaults([{ ...sound, inputSchema }])).toEqual([`probe: a: ${fault}`]);
});

test.each([
  [{ name: "ui.Probe" }, "ui.Probe: the name is not short snake_case"],
  [{ outputSchema: {} }, "probe: an output schema obliges a structured result"],
  [{ inputSchema: { type: "object", oneOf: [] } }, "probe: oneOf is not portable"],
  [{ inputSchema: { type: "object", required: ["a"] } }, "probe: a is required but not declared"],
  [{ title: "x".repeat(18_000) }, "the listing is too large"],
])("planted fault %# of a whole tool is caught", (change, fault) => {
  expect(listingFaults([{ ...sound, ...change }])).toEqual([fault]);
});
