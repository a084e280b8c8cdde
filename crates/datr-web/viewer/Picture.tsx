/** The picture of the hierarchy, which can be zoomed and dragged. Each box is a link. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { addressOf } from "./address";
import { useViewer } from "./context";
import { ancestors, type Model, type Node } from "./model";

/** A picture shrinks to fit by itself no further than this, at which its text can still be read. */
const READABLE = 0.85;
const [LEAST, MOST, STEP] = [0.05, 3, 1.25];

export function Picture({ current }: { current: Node | undefined }) {
  const { model } = useViewer();
  const frame = useRef<HTMLDivElement>(null);
  const [chosenScale, setScale] = useState<number>();
  const svg = () => frame.current?.querySelector("svg");

  const fitting = () => {
    const [box, size] = [frame.current, svg()?.viewBox.baseVal];
    if (!box?.clientWidth || !size) return 1;
    return Math.min(1, box.clientWidth / size.width, box.clientHeight / size.height);
  };
  const scale = () => chosenScale ?? Math.max(READABLE, fitting());
  const zoom = (factor: number) => {
    setScale(Math.min(MOST, Math.max(LEAST, scale() * factor)));
  };
  useLayoutEffect(() => {
    if (frame.current) draw(frame.current, model);
  }, [model.picture]);
  useLayoutEffect(() => {
    if (frame.current) resize(frame.current, scale());
  }, [model.picture, chosenScale, current === undefined]);
  useLayoutEffect(() => {
    if (frame.current) pointOut(frame.current, current);
  }, [model.picture, current?.name]);

  const drag = ({ buttons, pointerType, movementX, movementY }: PointerEvent) => {
    if (buttons === 1 && pointerType === "mouse") frame.current?.scrollBy(-movementX, -movementY);
  };
  const pinch = (event: WheelEvent) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(STEP ** Math.max(-1, Math.min(1, -event.deltaY / 30)));
  };
  const fit = () => {
    setScale(fitting());
  };
  return (
    <figure class="picture" aria-label="The hierarchy">
      <div class="frame" ref={frame} onPointerMove={drag} onWheel={pinch} />
      <div class="zoom">
        <button type="button" aria-label="Zoom out" onClick={zoom.bind(null, 1 / STEP)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={zoom.bind(null, STEP)}>
          +
        </button>
        <button type="button" onClick={fit}>
          Fit
        </button>
      </div>
    </figure>
  );
}

/** Makes each box a link, and lets it pick out its own arrows. */
function draw(frame: HTMLElement, model: Model): void {
  frame.innerHTML = model.picture;
  const edges = frame.querySelectorAll<SVGElement>(".edge");
  const pickOut = (tile?: string) => () => {
    for (const { classList, dataset } of edges) {
      const isOwn = tile === undefined || [dataset.heir, dataset.parent].includes(tile);
      classList.toggle("dimmed", !isOwn);
    }
  };
  frame.querySelectorAll(".tile").forEach((tile, number) => {
    const name = model.data.tiles[number] ?? "";
    const node = model.classByName.get(name) ?? model.node(name);
    if (!node) return;
    const link = document.createElementNS(tile.namespaceURI, "a");
    link.setAttribute("href", addressOf(node));
    link.setAttribute("data-node", name);
    tile.replaceWith(link);
    link.append(tile);
    for (const on of ["mouseenter", "focus"]) link.addEventListener(on, pickOut(String(number)));
    for (const off of ["mouseleave", "blur"]) link.addEventListener(off, pickOut());
  });
}

/** Keeps in the middle of the frame what was there. */
function resize(frame: HTMLElement, scale: number): void {
  const svg = frame.querySelector("svg");
  if (!svg) return;
  const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  svg.style.width = `${svg.viewBox.baseVal.width * scale}px`;
  frame.scrollLeft = across * frame.scrollWidth - frame.clientWidth / 2;
  frame.scrollTop = down * frame.scrollHeight - frame.clientHeight / 2;
}

/** Marks the box of `node`, or else of its nearest ancestor that has one, and brings it into view. */
function pointOut(frame: HTMLElement, node: Node | undefined): void {
  const links = [...frame.querySelectorAll<SVGElement>("[data-node]")];
  const linkOf = ({ name }: Node) => links.find((link) => link.dataset.node === name);
  const own = node && [node, ...ancestors(node)].map(linkOf).find(Boolean);
  for (const link of links) link.ariaCurrent = link === own ? "true" : null;
  const target = own ?? (frame.dataset.placed ? undefined : links[0]);
  if (!target) return;
  frame.dataset.placed = "true";
  const [box, around] = [target.getBoundingClientRect(), frame.getBoundingClientRect()];
  const isWithin = box.left >= around.left && box.right <= around.right;
  if (isWithin && box.top >= around.top && box.bottom <= around.bottom) return;
  frame.scrollBy(
    box.x + box.width / 2 - (around.x + around.width / 2),
    box.y + box.height / 2 - (around.y + around.height / 2),
  );
}
