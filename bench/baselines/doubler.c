// Answers each number with its double, until 0.
#include <stdio.h>

int main(void) {
  for (int n; scanf("%d", &n) == 1 && n;) {
    printf("%d\n", 2 * n);
    fflush(stdout);
  }
}
