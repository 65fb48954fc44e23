// A public header keeps its path in every release.

#pragma once

#include "core/trace/sink.hpp"  // IWYU pragma: export
