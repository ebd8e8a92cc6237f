import { find, findAll } from "../page/dom.ts";
import { Control } from "./control.ts";

export class Folded extends Control {
  private isOpen = false;

  override press(): void {
    this.isOpen = !this.isOpen;
    this.board.show();
  }

  /** A fold inside another comes later in the panel, so by now it knows whether it shows. */
  override show(): void {
    find(this.root, "button").setAttribute("aria-expanded", `${this.isOpen}`);
    const shows = this.isOpen && this.root.matches(":not([data-fold]), .lc-unfolded");
    for (const member of findAll(this.root.parentNode ?? this.root, "[data-fold]")) {
      if (member.dataset.fold === this.label) member.classList.toggle("lc-unfolded", shows);
    }
  }
}
