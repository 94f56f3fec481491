import type {Placement} from "../../kit/stamp-paint.js";
import type {Side} from "../sides.js";
import type {Scene, State} from "../store.js";

/** One picture of a scene: the method's, the reference's, or the error between them. */
export interface Pane {
  readonly scene: Scene;
  readonly side: Side;
  readonly showsErrors: boolean;
  /** Paints again, as when a result that was worked out elsewhere has arrived. */
  redraw(): void;
}

/** Something painted over the stamp. Its switch, its key and its place in a link all come from this. */
export interface Overlay {
  /** Links hold it, so it never changes. */
  readonly name: string;
  readonly label: string;
  /** One capital letter. */
  readonly key: string;
  readonly description: string;
  /** Why it cannot be shown now, if it cannot. */
  unavailable?(state: State): string | undefined;
  /** Runs at every frame, so it keeps what is slow to make `perSide`. It may return a hint for the user. */
  paint(context: CanvasRenderingContext2D, at: Placement, pane: Pane, state: State): string | undefined;
  legend?(): Node[];
}

/** Makes something once for each side of each scene, and lets it go with the scene. */
export function perSide<Value>(make: (pane: Pane) => Value): (pane: Pane) => Value {
  const made = new WeakMap<Side, Value>();
  return (pane) => {
    if (!made.has(pane.side)) made.set(pane.side, make(pane));
    return made.get(pane.side) as Value;
  };
}
