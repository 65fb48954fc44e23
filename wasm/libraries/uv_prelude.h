/* Comes before every file that is or uses libuv. */
#pragma once

#include <uv/errno.h>
#include <uv/posix.h>

/* Scripts see libuv's error numbers, so they must be Linux's. Emscripten's C library has others. */
#undef UV__ERR
#define UV__ERR(x) AS_ON_LINUX(x)
#define AS_ON_LINUX(x) -( \
  (x) == EPERM ? 1 : (x) == ENOENT ? 2 : (x) == ESRCH ? 3 : (x) == EINTR ? 4 : (x) == EIO ? 5 : \
  (x) == ENXIO ? 6 : (x) == E2BIG ? 7 : (x) == ENOEXEC ? 8 : (x) == EBADF ? 9 : (x) == EAGAIN ? 11 : \
  (x) == ENOMEM ? 12 : (x) == EACCES ? 13 : (x) == EFAULT ? 14 : (x) == EBUSY ? 16 : (x) == EEXIST ? 17 : \
  (x) == EXDEV ? 18 : (x) == ENODEV ? 19 : (x) == ENOTDIR ? 20 : (x) == EISDIR ? 21 : (x) == EINVAL ? 22 : \
  (x) == ENFILE ? 23 : (x) == EMFILE ? 24 : (x) == ENOTTY ? 25 : (x) == ETXTBSY ? 26 : (x) == EFBIG ? 27 : \
  (x) == ENOSPC ? 28 : (x) == ESPIPE ? 29 : (x) == EROFS ? 30 : (x) == EMLINK ? 31 : (x) == EPIPE ? 32 : \
  (x) == ERANGE ? 34 : (x) == ENAMETOOLONG ? 36 : (x) == ENOSYS ? 38 : (x) == ENOTEMPTY ? 39 : \
  (x) == ELOOP ? 40 : (x) == EUNATCH ? 49 : (x) == ENODATA ? 61 : (x) == ENONET ? 64 : (x) == EPROTO ? 71 : \
  (x) == EOVERFLOW ? 75 : (x) == EILSEQ ? 84 : (x) == ENOTSOCK ? 88 : (x) == EDESTADDRREQ ? 89 : \
  (x) == EMSGSIZE ? 90 : (x) == EPROTOTYPE ? 91 : (x) == ENOPROTOOPT ? 92 : (x) == EPROTONOSUPPORT ? 93 : \
  (x) == ESOCKTNOSUPPORT ? 94 : (x) == ENOTSUP ? 95 : (x) == EAFNOSUPPORT ? 97 : (x) == EADDRINUSE ? 98 : \
  (x) == EADDRNOTAVAIL ? 99 : (x) == ENETDOWN ? 100 : (x) == ENETUNREACH ? 101 : (x) == ECONNABORTED ? 103 : \
  (x) == ECONNRESET ? 104 : (x) == ENOBUFS ? 105 : (x) == EISCONN ? 106 : (x) == ENOTCONN ? 107 : \
  (x) == ESHUTDOWN ? 108 : (x) == ETIMEDOUT ? 110 : (x) == ECONNREFUSED ? 111 : (x) == EHOSTDOWN ? 112 : \
  (x) == EHOSTUNREACH ? 113 : (x) == EALREADY ? 114 : (x) == EREMOTEIO ? 121 : (x) == ECANCELED ? 125 : (x))
