// The backdrop: blocks of flats, a moon, a washing line and a fence.

import { box, drawing, oval, randomFrom, star, stroke } from "./chalk.js";

const GROUND = 800;
const BLOCKS = [
  [-20, 250, 190],
  [250, 200, 400],
  [470, 230, 520],
  [900, 220, 500],
  [1140, 200, 390],
  [1360, 260, 230],
];

export function yard() {
  const random = randomFrom("the yard at night");
  const strokes = [];
  const draw = (path, classes, wobble = 5) => strokes.push(stroke(path, random, wobble, classes));

  for (let n = 0; n < 70; n++) draw(star(random() * 1600, random() ** 2 * 440, random.between(2, 6)), "faint", 2);
  draw("M1215 60C1120 70 1110 210 1215 225C1245 228 1270 215 1284 195C1195 205 1165 110 1215 60Z", "warm rubbed");
  draw("M330 150C300 120 350 95 375 115C390 75 460 85 460 120C510 110 520 160 470 160Z", "faint rubbed");

  for (const [left, width, top] of BLOCKS) {
    draw(`M${left} ${GROUND}V${top}H${left + width}V${GROUND}`, "solid");
    draw(`M${left - 10} ${top}L${left + 20} ${top - 26}H${left + width - 20}L${left + width + 10} ${top}`, "solid");
    const mast = left + width * random.between(0.25, 0.75);
    draw(`M${mast} ${top - 26}V${top - 90}M${mast - 22} ${top - 80}H${mast + 22}M${mast - 14} ${top - 64}H${mast + 14}`);
    for (let y = top + 36; y < GROUND - 130; y += 82) {
      for (let x = left + 28; x < left + width - 46; x += 58) {
        const pane = `${box(x, y, 32, 46)}M${x + 16} ${y}V${y + 46}M${x} ${y + 16}H${x + 32}`;
        draw(pane, random() < 0.22 ? "warm rubbed" : "faint", 3.5);
      }
    }
  }

  draw("M700 580Q800 640 900 570", "faint");
  draw("M735 598V650H765V607M790 609V640L778 652L788 660L803 645V608M830 604V660H845V625L852 656H866V590", "rose");
  for (let x = -10; x < 1620; x += 40) {
    const top = GROUND - random.between(70, 92);
    if (random() > 0.07) draw(`M${x} ${GROUND}V${top}L${x + 14} ${top - 16}L${x + 28} ${top}V${GROUND}`, "solid faint");
  }
  draw(`M-10 ${GROUND}Q800 ${GROUND + 10} 1610 ${GROUND}`);
  draw(`M90 850L76 745H290L276 850ZM70 745L96 712H272L296 745M130 770V830M183 770V830M236 770V830${oval(118, 860, 10)}${oval(250, 860, 10)}`, "solid leaf");
  draw("M1440 705C1420 670 1432 645 1444 636L1440 604L1456 616H1470L1486 604L1483 636C1500 660 1498 690 1490 705ZM1490 700C1540 705 1545 665 1522 655", "solid");
  draw("M1454 628V633M1472 628V633", "warm", 1);
  for (let n = 0; n < 26; n++) {
    const [x, y] = [random() * 1600, random.between(820, 895)];
    draw(`M${x - 8} ${y - 12}L${x} ${y}L${x + 2} ${y - 18}M${x + 3} ${y}L${x + 12} ${y - 11}`, "leaf faint", 3);
  }

  const picture = drawing(".yard", "0 0 1600 900", strokes);
  picture.setAttribute("preserveAspectRatio", "xMidYMax slice");
  return picture;
}
