// An ICPC interactor: sends as many numbers as its input file says, and wants each doubled.
#include <stdio.h>

int main(int argc, char **argv) {
  int exchanges, reply;
  if (argc < 2 || fscanf(fopen(argv[1], "r"), "%d", &exchanges) != 1) return 1;
  for (int n = 1; n <= exchanges; n++) {
    printf("%d\n", n);
    fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != 2 * n) return 43;
  }
  puts("0");
  return 42;
}
