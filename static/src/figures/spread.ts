/** The places nearest to the sorted `wanted` that are `pitch` apart, between two limits. */
export function spread(wanted: number[], pitch: number, least: number, most: number): number[] {
  const slack = wanted.map((y, i) => y - i * pitch);
  return slack.map((_, i) => {
    const balanced = (Math.max(...slack.slice(0, i + 1)) + Math.min(...slack.slice(i))) / 2;
    return Math.max(least, Math.min(balanced, most - (wanted.length - 1) * pitch)) + i * pitch;
  });
}
