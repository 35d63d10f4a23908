/** The dashboard's page: an undealt table at once, and the real one when Python has it. */

import frontEnd from "../table/index";
import { stillModel } from "../table/still";
import { call, models, show } from "./python";
import { settings } from "./settings";
import { showTrouble, troubleWith } from "./troubles";

export async function showDashboard(main: HTMLElement): Promise<void> {
  const opened = call<string>("porch_widget.hosting.dashboard:Dashboard", location.search.slice(1));
  const el = main.appendChild(Object.assign(document.createElement("div"), { inert: true }));
  const model = stillModel(JSON.parse(main.dataset.undealt ?? ""));
  const takeAway = frontEnd.render({ model, el });
  const script = `${settings.assets}address.js`;
  const imported = import(script).catch(async () => showTrouble(await troubleWith(script)));
  try {
    const [id, address] = await Promise.all([opened, imported]);
    takeAway();
    el.remove();
    show(main, id);
    address.follow(models.get(models.get(id)?.get("address") ?? ""));
  } catch (error) {
    console.error(error);
    showTrouble("start");
  }
}
