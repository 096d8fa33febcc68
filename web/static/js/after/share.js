// Saves the picture of a finished game. Over plain http there is no share sheet, so it is a download.

import { ask } from "../api.js";
import { openSheet, sheet } from "../controls.js";
import { h } from "../dom.js";
import { withShownNames } from "../names.js";
import { awards } from "../pages/awards.js";
import { t } from "../words.js";
import { drawPicture } from "./picture.js";

/** @import { GameView } from "../page-types.js" */

let address = ""; // of the picture that was saved last

/** @param {GameView} view */
export async function savePicture(view) {
  const recap = view.rules.recap ? await ask(`/api/games/${view.game}/recap`) : null;
  if (recap === undefined) return;
  const canvas = drawPicture(view, recap ? awards(withShownNames(recap)) : []);
  const file = await new Promise((resolve) => canvas.toBlob(resolve));
  URL.revokeObjectURL(address);
  address = URL.createObjectURL(file);
  h("a", { href: address, download: `mia-${view.game}.png` }).click();

  const src = canvas.toDataURL(); // the content security policy shows no blob
  openSheet(() => sheet(t("after.saved"), h("img.keepsake", { src, alt: t("after.alt") }), h("p", t("after.hold"))));
}
