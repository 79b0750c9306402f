// The largest sum of a run of neighbours, as a contestant would write it.
#include <algorithm>
#include <climits>
#include <cstdio>

int main() {
  int cases;
  if (scanf("%d", &cases) != 1) return 1;
  for (int number = 1; number <= cases; number++) {
    int n, value;
    if (scanf("%d", &n) != 1) return 1;
    long long best = LLONG_MIN, ending_here = 0;
    while (n-- > 0 && scanf("%d", &value) == 1) {
      ending_here = std::max(ending_here, 0LL) + value;
      best = std::max(best, ending_here);
    }
    printf("Case #%d: %lld\n", number, best);
  }
}
