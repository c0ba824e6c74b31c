/**
 * A first layout by pivot MDS (Brandes and Pich, 2006). It takes milliseconds, needs no chance,
 * and leaves the forces few knots to undo.
 */

const PIVOTS = 24;

/** Two coordinates for each point, with a mean square of one. */
export function seed(neighbours: number[][]): [Float64Array, Float64Array] {
  const columns = centred(pivotDistances(neighbours));
  const products = columns.map((a) => Float64Array.from(columns, (b) => dot(a, b)));
  const first = mainAxis(products);
  const project = (axis: Float64Array) => {
    const along = Float64Array.from(neighbours, (_, i) =>
      columns.reduce((sum, column, c) => sum + column[i]! * axis[c]!, 0),
    );
    return unit(along).map((value) => value * Math.sqrt(neighbours.length));
  };
  return [project(first), project(mainAxis(products, first))];
}

/** Squared distances from points that lie as far from each other as can be. */
function pivotDistances(neighbours: number[][]): Float64Array[] {
  const nearest = new Float64Array(neighbours.length).fill(Infinity);
  const columns = [];
  for (let pivot = 0; columns.length < Math.min(PIVOTS, neighbours.length);) {
    const steps = stepsFrom(pivot, neighbours);
    columns.push(steps.map((step) => step * step));
    steps.forEach((step, i) => (nearest[i] = Math.min(nearest[i]!, step)));
    // Lone points would use up the pivots, and say nothing of the rest.
    nearest.forEach((step, i) => {
      if (neighbours[i]!.length && step > nearest[pivot]!) pivot = i;
    });
  }
  return columns;
}

function stepsFrom(start: number, neighbours: number[][]): Float64Array {
  const steps = new Float64Array(neighbours.length).fill(-1);
  const queue = [start];
  steps[start] = 0;
  for (const at of queue) {
    for (const next of neighbours[at]!) {
      if (steps[next]! >= 0) continue;
      steps[next] = steps[at]! + 1;
      queue.push(next);
    }
  }
  const beyond = Math.max(steps[queue.at(-1)!]!, 3);
  return steps.map((step) => (step < 0 ? beyond : step));
}

function centred(columns: Float64Array[]): Float64Array[] {
  const level = columns.map((column) => {
    const mean = column.reduce((a, b) => a + b) / column.length;
    return column.map((value) => value - mean);
  });
  const rows = level[0]!.map((_, i) => level.reduce((sum, c) => sum + c[i]!, 0) / level.length);
  return level.map((column) => column.map((value, i) => value - rows[i]!));
}

/** The strongest eigenvector, or the strongest across another. */
function mainAxis(matrix: Float64Array[], across?: Float64Array): Float64Array {
  let axis: Float64Array = Float64Array.from(matrix, (_, i) => Math.sin(i * (across ? 2 : 1) + 1));
  for (let round = 0; round < 60; round++) {
    const next = Float64Array.from(matrix, (row) => dot(row, axis));
    const shared = across ? dot(next, across) : 0;
    axis = unit(next.map((value, i) => value - shared * (across?.[i] ?? 0)));
  }
  return axis;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

function unit(vector: Float64Array): Float64Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}
