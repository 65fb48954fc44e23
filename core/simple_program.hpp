// A public header keeps its path in every release.

#pragma once

#include "core/loop/simple_program.hpp"  // IWYU pragma: export
