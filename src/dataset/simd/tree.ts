// Tells whether edges form a tree, by taking off leaves until one node is left. With no branch to mispredict,
// that is much quicker than joining sets.

/** A node's entry has its degree in the low word, and the sum of its neighbours in the high one. */
function asNeighbour(node: u32): u64 {
  return ((<u64>node) << 32) | 1;
}

export function isTree(nodes: u32, edges: usize, stride: usize, from: u32, table: usize): bool {
  const leaves = table + (nodes << 3);
  memory.fill(table, 0, nodes << 3);
  for (let at = edges, end = edges + <usize>(nodes - 1) * stride; at < end; at += stride) {
    const a = load<u32>(at) - from;
    const b = load<u32>(at, 4) - from;
    if (a >= nodes || b >= nodes) return false;
    store<u64>(table + (a << 3), load<u64>(table + (a << 3)) + asNeighbour(b));
    store<u64>(table + (b << 3), load<u64>(table + (b << 3)) + asNeighbour(a));
  }
  let found = leaves;
  for (let node: u32 = 0; node < nodes; node++) {
    store<u32>(found, node);
    found += (<usize>(load<u32>(table + (node << 3)) === 1)) << 2;
  }
  for (let taken = leaves, end = leaves + ((nodes - 1) << 2); taken < end; taken += 4) {
    if (taken === found) return false;
    const leaf = load<u32>(taken);
    const entry = load<u64>(table + (leaf << 3));
    // Its one neighbour was a leaf too, so the two were a part by themselves.
    if (<u32>entry !== 1) return false;
    const parent = <u32>(entry >> 32);
    const rest = load<u64>(table + (parent << 3)) - asNeighbour(leaf);
    store<u64>(table + (parent << 3), rest);
    store<u32>(found, parent);
    found += (<usize>(<u32>rest === 1)) << 2;
  }
  return true;
}
