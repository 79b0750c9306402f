// Writes evenly drawn cases of a problem of bench/shapes.mjs with fprintf, and their answers, until the input
// has the given size. Usage: shapes-generate NAME BYTES INPUT ANSWERS
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *input, *answers;
static long written;

#define INPUT(...) (written += fprintf(input, __VA_ARGS__))

static uint64_t between(uint64_t min, uint64_t max) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return min + (uint64_t)((unsigned __int128)state * (max - min + 1) >> 64);
}

static void edges(int number) {
  int n = between(2, 1000), m = between(1, 2000);
  long sum = 0;
  for (INPUT("%d %d\n", n, m); m > 0; m--) {
    int u = between(1, n), v = between(1, n), w = between(1, 1000000);
    INPUT("%d %d %d\n", u, v, w);
    sum += w + u - v;
  }
  fprintf(answers, "Case #%d: %ld\n", number, sum);
}

static void trees(int number) {
  int n = between(2, 5000);
  long sum = 0;
  INPUT("%d\n", n);
  for (int v = 2; v <= n; v++) {
    int u = between(1, v - 1);
    INPUT("%d %d\n", u, v);
    sum += u ^ v;
  }
  fprintf(answers, "Case #%d: %ld\n", number, sum);
}

static void keywords(int number) {
  int q = between(1, 2000);
  long sum = 0;
  for (INPUT("%d\n", q); q > 0; q--) {
    int kind = between(0, 2), x = between(1, 1000000), y = between(1, 1000000);
    if (kind == 0) INPUT("ADD %d\n", x);
    else if (kind == 1) INPUT("MOVE %d %d\n", x, y);
    else INPUT("ASK\n");
    sum += kind == 0 ? x : kind == 1 ? x - y : 1;
  }
  fprintf(answers, "Case #%d: %ld\n", number, sum);
}

static void grids(int number) {
  int r = between(1, 100), c = between(1, 100), walls = 0;
  char row[128] = "";
  for (INPUT("%d %d\n", r, c); r > 0; r--) {
    for (int at = 0; at < c; at++) walls += (row[at] = ".#"[between(0, 1)]) & 1;
    INPUT("%s\n", row);
  }
  fprintf(answers, "Case #%d: %d\n", number, walls);
}

static void words(int number) {
  char word[32] = "";
  for (int left = between(1, 20); left > 0; left--) word[left - 1] = between('a', 'z');
  INPUT("%s\n", word);
  fprintf(answers, "Case #%d: %s%c\n", number, word + 1, word[0]);
}

static void int64(int number) {
  long a = between(0, 1e18), b = between(0, 1e18);
  INPUT("%ld %ld\n", a, b);
  fprintf(answers, "Case #%d: %ld\n", number, a + b);
}

static void decimals(int number) {
  double x = between(0, 2e7) / 1e4 - 1000, y = between(0, 2e7) / 1e4 - 1000;
  INPUT("%.4f %.4f\n", x, y);
  fprintf(answers, "Case #%d: %.4f\n", number, fabs(x - y));
}

int main(int argc, char **argv) {
  const struct { const char *name; void (*write)(int); } problems[] = {
      {"edges", edges}, {"trees", trees}, {"keywords", keywords}, {"grids", grids},
      {"words", words}, {"int64", int64}, {"decimals", decimals}};
  if (argc != 5 || !(input = fopen(argv[3], "w")) || !(answers = fopen(argv[4], "w"))) return 2;
  for (size_t at = 0; at < sizeof problems / sizeof *problems; at++) {
    if (strcmp(argv[1], problems[at].name) != 0) continue;
    int cases = 0;
    // T is known only at the end.
    INPUT("%12s\n", "");
    for (long wanted = atol(argv[2]); written < wanted;) problems[at].write(++cases);
    rewind(input);
    fprintf(input, "%d", cases);
    return fclose(input) || fclose(answers);
  }
  return 2;
}
