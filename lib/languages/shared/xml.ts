// Reads the facts of an XML file.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { type Facts, gapFacts } from "../../model/facts.ts";
import { tableOf } from "./data-shapes.ts";

/** What `read` finds in the document, whose values are all text and which has no attributes. Broken XML is a gap. */
export function xmlFacts(text: string, read: (document: Record<string, unknown>) => Facts): Facts {
  const validity = XMLValidator.validate(text.trimStart());
  if (validity !== true) return gapFacts("not parsed: it is not valid XML", validity.err.line);
  return read(tableOf(new XMLParser({ parseTagValue: false }).parse(text)));
}
