import { quote } from "../../base/text.ts";
import { explainProperty } from "../explain/property.ts";
import { type ControlRule, diagnosis } from "./rule.ts";

export const invalidInput: ControlRule = async (inquiry, control, name) => {
  const { element, mainProperty } = control;
  if (!element.node.invalid || mainProperty === undefined || (name ?? mainProperty) !== mainProperty) return undefined;
  const property = await inquiry.property(element.node.id, mainProperty);
  const { error } = inquiry.ui.show(element.node);
  const links = property ? (await explainProperty(inquiry, control, property)).links : [];
  return diagnosis(
    "invalid",
    ` fails validation${error ? `: ${quote(error.replace(/\.$/, ""))}` : ", with a message that is not shown"}`,
    links,
    ["source"],
  );
};
