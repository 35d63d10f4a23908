/** The students' link and its QR code, at whichever of this computer's addresses is chosen. */

import { fill, make, part, say } from "../dom";
import { tr } from "../words";
import { projectLink } from "./projector";
import { read, write } from "./saved-work";

export function invite(links: { link: string; qr: string | null }[]): void {
  const which = part<HTMLSelectElement>("which-address");
  const options = links.map(({ link }) =>
    make("option", { value: link, selected: link === read("address") }, new URL(link).hostname),
  );
  fill(which, ...options);
  part("addresses").hidden = links.length < 2;
  const draw = () => {
    const { link = "", qr = null } = links[which.selectedIndex] ?? {};
    say(part("join-link"), link);
    const alone = tr("Only this computer can join. For a room, start porch class with {option}", {
      option: "--host 0.0.0.0",
    });
    say(part("join-remark"), /^http:..(127\.|localhost:|\[::1\])/.test(link) ? alone : "");
    fill(part("join-qr"), qr && make("img", { src: qr, alt: tr("The link as a QR code") }));
    part("project-join").onclick = () => projectLink(tr("Join the class"), link, qr);
  };
  which.onchange = () => {
    write("address", which.value);
    draw();
  };
  draw();
}
