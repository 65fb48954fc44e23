#pragma once

// The front door of the C++ library: runs a program written in C++ on Node's loop, or searches it.

#include <functional>
#include <string>
#include <string_view>

#include "core/loop/outcome.hpp"
#include "core/loop/simple_program.hpp"
#include "core/search/search.hpp"
#include "phases/node/loop.hpp"

namespace phaseloop::node {

// What a program has to work with. It lasts until the run's last callback has returned.
struct SimpleRun {
  Loop& loop;
  // Its ticks and jobs.
  SimpleProgram& program;
  Outcome& outcome;

  // Adds to the output, by which a search tells one order from another.
  void print(std::string_view text) const;
};

// The main script. A search calls it many times in other processes, so all its state must be made inside it.
using SimpleMain = std::function<void(const SimpleRun&)>;

Outcome run_on_real_clock(const SimpleMain& main, const Profile& profile = default_profile());

// The typical run, or the one that `schedule` describes.
Outcome run_on_virtual_clock(const SimpleMain& main, const Schedule& schedule = {},
                             const Profile& profile = default_profile());

SearchResult find_orders(const SimpleMain& main, const SearchBounds& bounds = {},
                         const Profile& profile = default_profile());

}  // namespace phaseloop::node
