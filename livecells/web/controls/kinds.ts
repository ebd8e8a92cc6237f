// Each kind, by the name that its file in `controls/` gives it.

export { Choice as choice } from "./choice.ts";
export { Download as download } from "./download.ts";
export { OwnFile as file } from "./file.ts";
export { Folded as folded } from "./folded.ts";
export { Matrix as matrix } from "./matrix.ts";
export { Pad as pad } from "./pad.ts";
export { Picked as picked } from "./picked.ts";
export { Presets as presets } from "./presets.ts";
export { Slider as slider } from "./slider.ts";
export { Stepper as stepper } from "./stepper.ts";
export { Text as text } from "./text.ts";
export { Toggle as toggle } from "./toggle.ts";
