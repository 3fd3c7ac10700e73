// The learning rules, from the engine's own table.
import type { Learning } from "../generated/api";
import { served } from "../served";

export type Rule = Learning["rule"];

export const RULES = Object.keys(served.rules) as Rule[];
export const traitsOf = (rule: Rule) => served.rules[rule];
export const descends = (rule: Rule) => traitsOf(rule).units === "sloped";
export const isPerceptron = (rule: Rule) => traitsOf(rule).units === "threshold";
export const ignoresTargets = (rule: Rule) => traitsOf(rule).targets === "ignored";
export const takesOffsets = (rule: Rule) => traitsOf(rule).offsets;
