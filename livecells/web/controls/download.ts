import { find, saveFile } from "../page/dom.ts";
import { Control } from "./control.ts";

/** It saves only what the present code and controls give, and so may have to wait for a run. */
export class Download extends Control {
  private isWanted = false;

  override press(): void {
    this.board.pause();
    this.isWanted = true;
    this.ran();
  }

  override ran(): void {
    if (!this.isWanted) return this.remark("");
    const standing = this.board.standing();
    this.isWanted = standing === "coming";
    if (standing === "coming") return this.remark("It will be saved as soon as it is ready.");
    if (standing === "outdated") return this.remark("Nothing was saved. Run this cell first.");
    const { filename = "", text = '""' } = find(this.root, "button").dataset;
    saveFile(filename, JSON.parse(text));
    this.remark("");
  }

  override pause(): void {
    if (this.isWanted) this.remark("Nothing was saved, as the run did not finish.");
    this.isWanted = false;
  }
}
