// Solves the problems of bench/shapes.mjs with scanf and printf, trusting the input and storing nothing.
// Usage: shapes-scanf NAME < INPUT
#include <cmath>
#include <cstdio>
#include <cstring>

static void edges(int number) {
  int n, m, u, v, w;
  long long sum = 0;
  for (scanf("%d %d", &n, &m); m > 0; m--) {
    scanf("%d %d %d", &u, &v, &w);
    sum += w + u - v;
  }
  printf("Case #%d: %lld\n", number, sum);
}

static void trees(int number) {
  int n, u, v;
  long long sum = 0;
  for (scanf("%d", &n); n > 1; n--) {
    scanf("%d %d", &u, &v);
    sum += u ^ v;
  }
  printf("Case #%d: %lld\n", number, sum);
}

static void keywords(int number) {
  int q, x, y;
  char kind[8];
  long long sum = 0;
  for (scanf("%d", &q); q > 0; q--) {
    scanf("%7s", kind);
    if (kind[1] == 'D') {
      scanf("%d", &x);
      sum += x;
    } else if (kind[1] == 'O') {
      scanf("%d %d", &x, &y);
      sum += x - y;
    } else {
      sum++;
    }
  }
  printf("Case #%d: %lld\n", number, sum);
}

static void grids(int number) {
  int r, c, walls = 0;
  char row[128];
  for (scanf("%d %d", &r, &c); r > 0; r--) {
    scanf("%s", row);
    for (int at = 0; at < c; at++) walls += row[at] & 1;
  }
  printf("Case #%d: %d\n", number, walls);
}

static void words(int number) {
  char word[32];
  scanf("%s", word);
  printf("Case #%d: %s%c\n", number, word + 1, word[0]);
}

static void int64(int number) {
  long long a, b;
  scanf("%lld %lld", &a, &b);
  printf("Case #%d: %lld\n", number, a + b);
}

static void decimals(int number) {
  double x, y;
  scanf("%lf %lf", &x, &y);
  printf("Case #%d: %.4f\n", number, fabs(x - y));
}

int main(int argc, char **argv) {
  static char input[1 << 16], output[1 << 16];
  setvbuf(stdin, input, _IOFBF, sizeof input);
  setvbuf(stdout, output, _IOFBF, sizeof output);
  const struct { const char *name; void (*solve)(int); } problems[] = {
      {"edges", edges}, {"trees", trees}, {"keywords", keywords}, {"grids", grids},
      {"words", words}, {"int64", int64}, {"decimals", decimals}};
  for (auto problem : problems) {
    if (argc != 2 || strcmp(argv[1], problem.name) != 0) continue;
    int cases;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) problem.solve(number);
    return 0;
  }
  return 2;
}
