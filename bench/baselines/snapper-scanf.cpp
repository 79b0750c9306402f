// Snapper Chain as a contestant would write it.
#include <cstdio>

int main() {
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  for (int number = 1; number <= cases; number++) {
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    int mask = (1 << n) - 1;
    printf("Case #%d: %s\n", number, (k & mask) == mask ? "ON" : "OFF");
  }
}
