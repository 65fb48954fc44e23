#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace phaseloop::app {

using Json = nlohmann::ordered_json;

// A script can print bytes that are not UTF-8; they become U+FFFD.
inline std::string dump_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace phaseloop::app
