// Preloaded into Node to tell when its loop reads the clock, which no script can see. The times go to descriptor 4.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { kMaxReads = 4096 };
static struct timespec reads[kMaxReads];
static int read_count;
static int (*real_gettime)(clockid_t, struct timespec*);

// libuv takes loop time from the coarse clock if that resolves a millisecond, and nothing else reads that clock.
int clock_getres(clockid_t id, struct timespec* resolution) {
  return (int)syscall(SYS_clock_getres, id == CLOCK_MONOTONIC_COARSE ? CLOCK_MONOTONIC : id, resolution);
}

int clock_gettime(clockid_t id, struct timespec* time) {
  if (!real_gettime) real_gettime = dlsym(RTLD_NEXT, "clock_gettime");
  if (id != CLOCK_MONOTONIC_COARSE) return real_gettime(id, time);
  const int status = real_gettime(CLOCK_MONOTONIC, time);
  if (read_count < kMaxReads) reads[read_count++] = *time;
  return status;
}

__attribute__((destructor)) static void report(void) {
  for (int i = 0; i < read_count; ++i) dprintf(4, "%ld%09ld\n", reads[i].tv_sec, reads[i].tv_nsec);
}
