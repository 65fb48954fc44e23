// Comes before every C++ file.
#pragma once

#include <version>

// In the native builds' libraries, the iterators of an array and of a string_view are pointers.
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
