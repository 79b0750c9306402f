// Writes random Snapper cases with fprintf, a quarter of them lit, and their answers if a file is named.
// Usage: snapper-generate CASES SEED INPUT [ANSWERS]
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  int cases = atoi(argv[1]);
  uint64_t state = strtoull(argv[2], 0, 10);
  FILE *input = fopen(argv[3], "w"), *answers = argc > 4 ? fopen(argv[4], "w") : 0;
  if (!input || (argc > 4 && !answers)) return 2;
  fprintf(input, "%d\n", cases);
  for (int number = 1; number <= cases; number++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    int n = 1 + (state >> 56) % 30, k = (uint32_t)(state >> 24) % 100000001, mask = (1 << n) - 1;
    if ((state >> 22 & 3) == 0 && (k | mask) <= 100000000) k |= mask;
    fprintf(input, "%d %d\n", n, k);
    if (answers) fprintf(answers, "Case #%d: %s\n", number, (k & mask) == mask ? "ON" : "OFF");
  }
  return fclose(input) || (answers && fclose(answers));
}
