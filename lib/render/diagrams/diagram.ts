// A graph to draw. The HTML page and Mermaid show the same ones.
import type { Site } from "../../model/project-map.ts";

/** A box. It links to its row on the page, or else to its place. */
export interface DiagramNode extends Partial<Site> {
  label: string;
  row?: string;
  /** So many arrows lead to it that drawing them would hide the others. */
  isHub?: boolean;
}

/** An arrow. */
export interface DiagramEdge<Node extends DiagramNode = DiagramNode> {
  from: Node;
  to: Node;
  label: string;
  /** How many relations or imports it stands for. */
  weight: number;
  /** It has no direction. */
  isMutual?: boolean;
}

/** Boxes and arrows. */
export interface Diagram<Node extends DiagramNode = DiagramNode, Edge = DiagramEdge<Node>> {
  caption: string;
  nodes: Node[];
  edges: Edge[];
  /** Its arrows lead down, and not to the right. */
  downwards?: boolean;
}
