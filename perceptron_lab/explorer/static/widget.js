// Jupyter as a host.

import { element } from "./text.js";
import { openView } from "./views.js";

export default {
  render({ model, el }) {
    el.append(element("style", "", `.${model.get("stand_in")} { display: none; }`));
    const view = openView(el.appendChild(element("div", "pl-explorer")), model);
    return () => view.close();
  },
};
