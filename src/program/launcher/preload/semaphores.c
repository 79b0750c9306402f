/* Named semaphores kept in TMPDIR, preloaded into Python under Landlock, whose `multiprocessing` needs them.
 * The C library keeps them in /dev/shm, which without a mount namespace is the whole machine's. */
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *path_of(const char *name, char path[PATH_MAX]) {
  const char *folder = getenv("TMPDIR");
  snprintf(path, PATH_MAX, "%s/sem.%s", folder ? folder : ".", name + (name[0] == '/'));
  return path;
}

sem_t *sem_open(const char *name, int flags, ...) {
  char path[PATH_MAX];
  int file = open(path_of(name, path), (flags & (O_CREAT | O_EXCL)) | O_RDWR | O_CLOEXEC, 0600);
  if (file < 0) return SEM_FAILED;
  int is_new = (flags & O_CREAT) && lseek(file, 0, SEEK_END) == 0;
  sem_t *semaphore = MAP_FAILED;
  if (ftruncate(file, sizeof *semaphore) == 0)
    semaphore = mmap(NULL, sizeof *semaphore, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (semaphore == MAP_FAILED) return SEM_FAILED;
  if (is_new) {
    va_list rest;
    va_start(rest, flags);
    va_arg(rest, unsigned); /* the mode */
    sem_init(semaphore, 1, va_arg(rest, unsigned));
    va_end(rest);
  }
  return semaphore;
}

int sem_close(sem_t *semaphore) { return munmap(semaphore, sizeof *semaphore); }

int sem_unlink(const char *name) {
  char path[PATH_MAX];
  return unlink(path_of(name, path));
}
