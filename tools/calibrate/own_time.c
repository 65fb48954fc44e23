// Preloaded into Node to stop its main thread's clock while that thread waits for a processor. What is left is its
// processor time and its real waits, so that other programs on the machine change little.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const long long kSecond = 1000000000;
static _Thread_local int statistics = -1;
static int (*real_gettime)(clockid_t, struct timespec*);

__attribute__((constructor)) static void open_statistics(void) {
  statistics = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
  if (statistics < 0) abort();
}

// The file's second number.
static long long time_in_run_queue(void) {
  char text[96] = {0};
  char* second = text;
  if (pread(statistics, text, sizeof text - 1, 0) > 0) strtoll(text, &second, 10);
  return strtoll(second, NULL, 10);
}

int clock_gettime(clockid_t id, struct timespec* time) {
  if (!real_gettime) real_gettime = dlsym(RTLD_NEXT, "clock_gettime");
  if (statistics < 0 || (id != CLOCK_MONOTONIC && id != CLOCK_MONOTONIC_COARSE)) return real_gettime(id, time);
  long long queued = 0;
  do {
    queued = time_in_run_queue();
    real_gettime(CLOCK_MONOTONIC, time);
  } while (queued != time_in_run_queue());
  const long long own = (time->tv_sec * kSecond) + time->tv_nsec - queued;
  *time = (struct timespec){.tv_sec = own / kSecond, .tv_nsec = own % kSecond};
  return 0;
}
