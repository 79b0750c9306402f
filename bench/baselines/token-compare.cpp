// Compares two files token by token, reading with >>. Exits 0 if they agree.
// Usage: token-compare EXPECTED ACTUAL [TOLERANCE]
#include <strings.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

static bool near(const std::string &expected, const std::string &actual, double tolerance) {
  char *expected_end, *actual_end;
  double wanted = strtod(expected.c_str(), &expected_end), given = strtod(actual.c_str(), &actual_end);
  return !*expected_end && !*actual_end && fabs(wanted - given) <= tolerance * std::max(1.0, fabs(wanted));
}

int main(int argc, char **argv) {
  if (argc < 3 || !freopen(argv[2], "r", stdin)) return 2;
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::ifstream answers(argv[1]);
  double tolerance = argc > 3 ? atof(argv[3]) : -1;
  std::string expected, actual;
  while (answers >> expected) {
    if (!(std::cin >> actual)) return 1;
    if (expected == actual || (tolerance >= 0 && near(expected, actual, tolerance))) continue;
    if (strcasecmp(expected.c_str(), actual.c_str())) return 1;
  }
  return std::cin >> actual ? 1 : 0;
}
