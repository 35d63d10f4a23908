/** The dashboard's page: an undealt table at once, and the real one when Python has it. */

import { follow } from "../pages/address";
import frontEnd from "../table/index";
import { stillModel } from "../table/still";
import { call, models, show } from "./python";
import { showTrouble } from "./troubles";

export async function showDashboard(main: HTMLElement): Promise<void> {
  const opened = call<string>("porch_widget.hosting.dashboard:Dashboard", location.search.slice(1));
  const el = main.appendChild(Object.assign(document.createElement("div"), { inert: true }));
  const model = stillModel(JSON.parse(main.dataset.undealt ?? ""));
  const takeAway = frontEnd.render({ model, el });
  try {
    const id = await opened;
    takeAway();
    el.remove();
    show(main, id);
    const address = models.get(models.get(id)?.get("address") ?? "");
    if (address) follow(address);
  } catch (error) {
    console.error(error);
    showTrouble("start");
  }
}
