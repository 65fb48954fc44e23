// A public header keeps its path in every release.

#pragma once

#include "core/loop/outcome.hpp"  // IWYU pragma: export
