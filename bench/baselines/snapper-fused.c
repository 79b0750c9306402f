// Parses, solves, formats and compares in one pass over two mapped files, trusting the input entirely.
// Usage: snapper-fused INPUT ANSWERS. Exits 0 if every answer matches.
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const char *map(const char *path, size_t *size) {
  struct stat status;
  int fd = open(path, O_RDONLY);
  if (fd < 0 || fstat(fd, &status) < 0) return MAP_FAILED;
  *size = status.st_size;
  return mmap(0, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
}

static inline unsigned number(const char **at) {
  unsigned value = 0;
  for (char digit; (digit = *(*at)++) >= '0';) value = value * 10 + (digit - '0');
  return value;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  size_t input_size, answers_size, compared = 0;
  const char *at = map(argv[1], &input_size), *answers = map(argv[2], &answers_size);
  if (at == MAP_FAILED || answers == MAP_FAILED) return 2;

  static char block[1 << 16];
  char label[24] = "Case #0: ", *out = block;
  int last_digit = 6;
  for (unsigned left = number(&at); left > 0; left--) {
    unsigned mask = (1u << number(&at)) - 1;
    int lit = (number(&at) & mask) == mask;

    int digit = last_digit;
    while (label[digit] == '9') label[digit--] = '0';
    if (digit >= 6) {
      label[digit]++;
    } else {
      label[6] = '1';
      memcpy(label + ++last_digit, "0: ", 3);
    }
    memcpy(out, label, sizeof label);
    out += last_digit + 3;
    memcpy(out, &"OFF\nON\n"[4 * lit], 4);
    out += 4 - lit;

    if (out > block + sizeof block - 64 || left == 1) {
      size_t length = out - block;
      if (compared + length > answers_size || memcmp(block, answers + compared, length)) return 1;
      compared += length;
      out = block;
    }
  }
  return compared != answers_size;
}
