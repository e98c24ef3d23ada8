// Reads the facts of an XML file.
import { type X2jOptions, XMLParser, XMLValidator } from "#xml";
import { type Facts, gapFacts } from "../../model/facts.ts";
import { tableOf } from "./data-shapes.ts";

/** What `read` finds in the document, whose values are all text. Broken XML is a gap. */
export function xmlFacts(
  text: string,
  read: (document: Record<string, unknown>) => Facts,
  options: X2jOptions = {},
): Facts {
  const validity = XMLValidator.validate(text.trimStart());
  if (validity !== true) return gapFacts("not parsed: it is not valid XML", validity.err.line);
  return read(tableOf(new XMLParser({ parseTagValue: false, ...options }).parse(text)));
}

/** The options by which attributes are read, under their own names. */
export const WITH_ATTRIBUTES: X2jOptions = { ignoreAttributes: false, attributeNamePrefix: "" };
