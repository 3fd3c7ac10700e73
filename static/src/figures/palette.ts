// One diverging scale for every signed value: orange is negative and blue is positive.
import { computed } from "@preact/signals";
import { dark } from "../shell/preferences";

type Rgb = [number, number, number];

// The first two classes are the scale's two ends.
const LIGHT = [
  "#dd6b10",
  "#1f6fc5",
  "#2c9462",
  "#9a55c4",
  "#cf3f62",
  "#8a7a16",
  "#11919f",
  "#8a5a3c",
  "#d560b4",
  "#5d6b80",
];
const DARK = [
  "#f59342",
  "#58a4f5",
  "#4dc48a",
  "#bd85e6",
  "#f06f8f",
  "#c9b640",
  "#3fc2d1",
  "#c28f6d",
  "#ee8fd4",
  "#9aa8bd",
];
// Regions stay paler than the samples that are drawn on them.
const REGION_STRENGTH = 0.55;

const hues = computed(() => (dark.value ? DARK : LIGHT));
const middle = computed<Rgb>(() => (dark.value ? [28, 34, 45] : [250, 250, 249]));

function tint(hue: number, strength: number): Rgb {
  const hex = hues.value[hue % hues.value.length];
  return middle.value.map((from, channel) => {
    const to = Number.parseInt(hex.slice(1 + 2 * channel, 3 + 2 * channel), 16);
    return Math.round(from + (to - from) * strength);
  }) as Rgb;
}

function table(colour: (byte: number) => Rgb): Uint32Array {
  const bytes = Array.from({ length: 256 }, (_, byte) => [...colour(byte), 255]);
  return new Uint32Array(Uint8Array.from(bytes.flat()).buffer);
}

const signed = (value: number) => tint(value < 0 ? 0 : 1, Math.min(1, Math.abs(value)));
const fullTable = computed(() => table((byte) => signed((byte / 127.5 - 1) * 0.92)));
const regionTable = computed(() => table((byte) => signed((byte / 127.5 - 1) * REGION_STRENGTH)));
const classTables = computed(() =>
  hues.value.map((_, hue) =>
    table((byte) => tint(hue, 0.08 + (byte / 255) * (REGION_STRENGTH - 0.15))),
  ),
);

const NO_CLASS = 255;

export function classColour(index: number): string {
  return hues.value[index % hues.value.length];
}

/** The colour of a value from -1 to 1. */
export function signedColour(value: number): string {
  return `rgb(${signed(value).join(" ")})`;
}

/** A value from -1 to 1 as a byte of the scale. */
export function signedByte(value: number): number {
  return Math.max(0, Math.min(255, Math.round((value + 1) * 127.5)));
}

export function signedPixels(
  bytes: ArrayLike<number>,
  as: "region" | "full",
): Uint32Array<ArrayBuffer> {
  const colours = (as === "region" ? regionTable : fullTable).value;
  const pixels = new Uint32Array(bytes.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colours[bytes[i]];
  return pixels;
}

export function classPixels(classes: Uint8Array, confidence: Uint8Array): Uint32Array<ArrayBuffer> {
  const [tables, blank] = [classTables.value, fullTable.value[128]];
  const pixels = new Uint32Array(classes.length);
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = classes[i] === NO_CLASS ? blank : tables[classes[i] % tables.length][confidence[i]];
  }
  return pixels;
}
