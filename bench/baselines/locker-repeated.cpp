// Locker, solved REPEATS times over. The calibration defines REPEATS, to add a known share of work.
#include <cstdio>
#include <vector>

__attribute__((noinline)) static std::vector<int> open_lockers(int n, int s) {
  std::vector<char> is_open(n + 1);
  for (int student = 1; student <= s; student++)
    for (int locker = student; locker <= n; locker += student) is_open[locker] ^= 1;
  std::vector<int> open;
  for (int locker = 1; locker <= n; locker++)
    if (is_open[locker]) open.push_back(locker);
  return open;
}

int main() {
  int cases, n, s;
  if (std::scanf("%d", &cases) != 1) return 1;
  for (int number = 1; number <= cases && std::scanf("%d %d", &n, &s) == 2; number++) {
    std::vector<int> open;
    size_t total = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      open = open_lockers(n, s);
      total += open.size();
    }
    std::printf("Case #%d: %zu", number, total / REPEATS);
    for (size_t at = open.size() > 10 ? open.size() - 10 : 0; at < open.size(); at++) std::printf(" %d", open[at]);
    std::printf("\n");
  }
}
