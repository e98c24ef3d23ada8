// A graph to draw. The HTML page and Mermaid show the same ones.
import type { Site } from "../../model/project-map.ts";

/** A box. It links to its place, if it has one. */
export interface DiagramNode extends Partial<Site> {
  label: string;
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
}

/** Boxes and arrows. */
export interface Diagram<Node extends DiagramNode = DiagramNode, Edge = DiagramEdge<Node>> {
  nodes: Node[];
  edges: Edge[];
  /** Its arrows lead down, and not to the right. */
  downwards?: boolean;
}
