import { ExplorerView } from "./explorer.js";
import { NeuronView } from "./neuron.js";

/** The way in for any host. `root` has the class pl-explorer, and link.js says what `model` is. */
export function openView(root, model) {
  return model.get("scene").kind === "neuron" ? new NeuronView(root, model) : new ExplorerView(root, model);
}
