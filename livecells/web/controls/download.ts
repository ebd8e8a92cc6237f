import { saveFile } from "../page/dom.ts";
import { Control } from "./control.ts";

export class Download extends Control {
  override press(_action: string, { dataset }: HTMLElement): void {
    saveFile(dataset.filename ?? "", JSON.parse(dataset.text ?? '""'));
  }
}
