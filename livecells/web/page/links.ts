// Opens the shared link in the page's address, wherever its cell now is.

import type { Cell } from "../cell/cell.ts";
import { selectable } from "../cell/sharing.ts";
import { whereNow } from "../storage/moves.ts";
import { fromFragment, MARK, type SharedCell, toFragment } from "../storage/share.ts";
import { hideBanners, messageOf, showBanner } from "./notices.ts";

const renamed = <Part extends SharedCell>(part: Part): Part => ({
  ...part,
  cell: whereNow(part.cell ?? "")?.id ?? part.cell,
});

export async function openLink(cells: Map<string, Cell>): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  try {
    const sent = await fromFragment(location.hash);
    const shared = { ...renamed(sent), earlier: sent.earlier?.map(renamed) };
    const moved = whereNow(sent.cell);
    if (moved) {
      const address = moved.address + (await toFragment(shared));
      if (!moved.isHere) return location.replace(address);
      history.replaceState(history.state, "", address);
    }
    hideBanners("link");
    const cell = cells.get(shared.cell);
    if (cell) return cell.open(shared);
    const text = "This link's cell is no longer on the page. It held this code, by someone else.";
    showBanner("link", text, selectable(shared.code, "The link's code"));
  } catch (error) {
    showBanner("link", messageOf(error));
  }
}
