// Each kind, by the name that its file in `controls/` gives it.

export { Choice as choice } from "./choice.ts";
export { Download as download } from "./download.ts";
export { Matrix as matrix } from "./matrix.ts";
export { Pad as pad } from "./pad.ts";
export { Presets as presets } from "./presets.ts";
export { Slider as slider } from "./slider.ts";
export { Stepper as stepper } from "./stepper.ts";
export { Toggle as toggle } from "./toggle.ts";
