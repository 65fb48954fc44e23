// The HTTP side of `play`. It runs code for whoever may talk to it, so only the user's own page may.
#pragma once

#include <expected>
#include <functional>
#include <map>
#include <string>

namespace phaseloop::app {

struct Site {
  // Whether the browser has stopped waiting for the reply.
  using Abandoned = std::function<bool()>;
  // Gives a JSON reply, or a sentence for the user. Several may run at once, each on its own thread.
  using Action = std::function<std::expected<std::string, std::string>(const std::string& body, const Abandoned&)>;

  // The HTML at `/`.
  std::string page;
  // By the path that is posted to.
  std::map<std::string, Action> actions;
};

// Serves on the loopback interface until the process ends, and so returns only an error. Port 0 takes any free one.
// `on_ready` gets the page's address, which holds a random token that every request must repeat.
std::string serve(const Site& site, int port, const std::function<void(const std::string& url)>& on_ready);

}  // namespace phaseloop::app
