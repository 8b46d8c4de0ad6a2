// The little drawing that labels need, so that a back end has only to supply a plain picture.
import { PNG } from "pngjs";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** RGBA, dark enough for white text and far enough apart to pair a label with its outline. */
const COLOURS = [0xc2185bff, 0x1b6e20ff, 0x1549d0ff, 0xb04a00ff, 0x6a1b9aff];
const WHITE = 0xffffffff;
/** Neighbours that differ by this much in a channel are an edge of the content. */
const EDGE_CONTRAST = 24;

/** The characters of a ref, as rows of five dots. An app's own fonts may have no Latin glyphs. */
const GLYPHS: Record<string, string> = {
  e: "..... ..... .###. #...# ##### #.... .####",
  0: ".###. #...# #...# #...# #...# #...# .###.",
  1: "..#.. .##.. #.#.. ..#.. ..#.. ..#.. #####",
  2: ".###. #...# ....# ...#. ..#.. .#... #####",
  3: "####. ....# ....# .###. ....# ....# ####.",
  4: "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
  5: "##### #.... ####. ....# ....# #...# .###.",
  6: ".###. #.... #.... ####. #...# #...# .###.",
  7: "##### ....# ...#. ...#. ..#.. ..#.. ..#..",
  8: ".###. #...# #...# .###. #...# #...# .###.",
  9: ".###. #...# #...# .#### ....# ....# .###.",
};
const GLYPH = { width: 5, height: 7 };
const PADDING = 2;

export class Canvas {
  readonly #image: PNG;
  /** The side of a glyph's dot, in pixels. */
  readonly #dot: number;

  constructor(png: Buffer, scale: number) {
    this.#image = PNG.sync.read(png);
    this.#dot = scale < 2 ? 2 : 3;
  }

  get width(): number {
    return this.#image.width;
  }

  get height(): number {
    return this.#image.height;
  }

  measure(ref: string): Pick<Area, "width" | "height"> {
    return {
      width: (ref.length * (GLYPH.width + 1) - 1) * this.#dot + 2 * PADDING,
      height: GLYPH.height * this.#dot + 2 * PADDING,
    };
  }

  /** How much there is to see in an area. */
  edgesIn({ x, y, width, height }: Area): number {
    const { data } = this.#image;
    const differs = (at: number): boolean => Math.abs((data[at] ?? 0) - (data[at - 4] ?? 0)) > EDGE_CONTRAST;
    let edges = 0;
    for (let row = y; row < Math.min(y + height, this.height); row++) {
      for (let column = x + 1; column < Math.min(x + width, this.width); column++) {
        const at = (row * this.width + column) * 4;
        if (differs(at) || differs(at + 1) || differs(at + 2)) edges++;
      }
    }
    return edges;
  }

  outline(area: Area, colour: number): void {
    const line = this.#dot - 1;
    const rgba = colourOf(colour);
    for (const y of [area.y, area.y + area.height - line]) this.#fill({ ...area, y, height: line }, rgba);
    for (const x of [area.x, area.x + area.width - line]) this.#fill({ ...area, x, width: line }, rgba);
  }

  write(ref: string, area: Area, colour: number): void {
    this.#fill(area, colourOf(colour));
    const dot = this.#dot;
    for (const [place, character] of [...ref].entries()) {
      for (const [row, dots] of (GLYPHS[character] ?? "").split(" ").entries()) {
        for (const [column, mark] of [...dots].entries()) {
          const x = area.x + PADDING + (place * (GLYPH.width + 1) + column) * dot;
          if (mark === "#") this.#fill({ x, y: area.y + PADDING + row * dot, width: dot, height: dot }, WHITE);
        }
      }
    }
  }

  encode(): Buffer {
    // The defaults try five filters on every row, and then compress only runs.
    return PNG.sync.write(this.#image, { filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
  }

  #fill({ x, y, width, height }: Area, rgba: number): void {
    for (let row = Math.max(0, y); row < Math.min(y + height, this.height); row++) {
      for (let column = Math.max(0, x); column < Math.min(x + width, this.width); column++) {
        this.#image.data.writeUInt32BE(rgba, (row * this.width + column) * 4);
      }
    }
  }
}

const colourOf = (index: number): number => COLOURS[index % COLOURS.length] ?? WHITE;
