// How each transfer function is written. Their values come from the server.
import type { Layer } from "../generated/api";

import type { Transfer } from "../layered/reshape";

export type Unit = Pick<Layer, "transfer" | "scale" | "margin" | "at_zero">;

interface Entry {
  /** TeX, in u = net / scale. Threshold units are described in words. */
  output?: string;
  /** Before it is divided by the scale. */
  slope?: string;
  /** The course's name for the scale. Threshold units have none. */
  scale?: string;
  /** A function that it is often mistaken for. */
  twin?: Transfer;
  /** What it is called beside its twin. */
  nickname?: string;
}

const tex = String.raw;
const LAMBDA = tex`\lambda`;
const LOGISTIC = "1/(1+e^{-u})";

export const CATALOGUE: Record<Transfer, Entry> = {
  step: {},
  sign: {},
  sigmoid: { output: LOGISTIC, slope: "o(1-o)", scale: LAMBDA },
  bipolar_sigmoid: {
    output: "(1-e^{-u})/(1+e^{-u})",
    slope: tex`\tfrac12(1-o^2)`,
    scale: LAMBDA,
    twin: "tanh",
    nickname: "tanh(u/2)",
  },
  ramp: { output: tex`\min(\max(u,0),1)`, slope: "1", scale: "x_c" },
  bipolar_ramp: { output: tex`\min(\max(u,-1),1)`, slope: "1", scale: "x_c" },
  stochastic: { output: LOGISTIC, scale: "T" },
  tanh: {
    output: tex`\tanh u`,
    slope: "(1-o^2)",
    scale: LAMBDA,
    twin: "bipolar_sigmoid",
    nickname: "tanh(u)",
  },
  linear: { output: "u", slope: "1", scale: LAMBDA },
  relu: { output: tex`\max(u,0)`, slope: "1", scale: LAMBDA },
  leaky_relu: { output: tex`\max(u,0.01u)`, slope: "1", scale: LAMBDA },
  softmax: { output: tex`e^u/\sum_k e^{u_k}`, slope: "o(1-o)", scale: LAMBDA },
};

/** The first so many are the course's. */
export const IN_THE_COURSE = 7;

export function unitOf({ transfer, scale, margin, at_zero }: Unit): Unit {
  return { transfer, scale, margin, at_zero };
}
