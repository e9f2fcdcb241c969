// What a person who is picking a move sees: the piece, its targets, and the move that a click would play.

import { paintCertificates, paintMarks, paintRoute, paintShape } from "./marks.js";
import { BRIGHT } from "./pieces.js";
import { paintThing, thingAt } from "./things.js";

/**
 * @import { CellKind } from "../protocol.js"
 * @import { Spot } from "./paint.js"
 * @import { Picker } from "./picker.js"
 * @import { Scene } from "./scene.js"
 */

/**
 * @param {Scene} scene
 * @param {Picker} picker
 * @param {?Spot} dragged Where the selected piece is held.
 */
export function paintPicking(scene, picker, dragged) {
  const [{ shown, selection }, { pen, board, geometry, look }] = [picker, scene];
  paintMarks(scene, selection?.overlays ?? []);
  if (shown && picker.movesPieces) {
    paintRoute(scene, shown.cells, BRIGHT.marks.selected);
  } else if (shown && (look === "field" || look === "roster" || shown.cells.length > 1)) {
    paintShape(scene, shown.cells, BRIGHT.marks.selected);
  } else if (shown) {
    pen.globalAlpha = 0.45;
    paintThing(
      scene,
      { kind: /** @type {CellKind} */ (`piece_${picker.frame.to_move}`) },
      geometry.centre(shown.cells[0]),
    );
    pen.globalAlpha = 1;
  }
  paintCertificates(scene, picker.certificates());
  const carried = selection && thingAt(board, selection.piece);
  if (carried && dragged) paintThing(scene, carried, dragged);
}
