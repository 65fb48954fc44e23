// The launcher listens, and the engine answers one request at a time.
#include "app/commands/play/server.hpp"

#include "app/cli/json.hpp"
#include "app/commands/play/gate.hpp"
#include "wasm/port/host_call.hpp"

namespace phaseloop::app {
namespace {

struct Reply {
  int status = 0;
  std::string body;
  const char* type = "text/plain; charset=utf-8";
};

Reply reply_to(const Json& request, const Site& site, const Gate& gate) {
  const auto origin = request.contains("origin") ? std::optional<std::string>(request.at("origin")) : std::nullopt;
  if (const char* reason = gate.refusal(request.value("host", ""), origin, request.value("token", ""))) {
    return {.status = 403, .body = reason};
  }
  const std::string path = request.at("path");
  if (request.at("method") == "GET" && path == "/") {
    return {.status = 200, .body = site.page, .type = "text/html; charset=utf-8"};
  }
  if (request.at("method") != "POST" || !site.actions.contains(path)) return {.status = 404, .body = "Not Found"};
  const wasm::Words body = wasm::ask_host("server.body", max_request_bytes);
  if (body.empty()) return {.status = 413, .body = "Payload Too Large"};
  auto answer = site.actions.at(path)(body.front(), [] { return wasm::ask_host("server.isWaiting").empty(); });
  if (!answer) return {.status = 400, .body = std::move(answer.error())};
  return {.status = 200, .body = std::move(*answer), .type = "application/json"};
}

}  // namespace

std::string serve(const Site& site, int port, const std::function<void(const std::string& url)>& on_ready) {
  const Gate gate;
  const wasm::Words bound = wasm::ask_host("server.listen", loopback_address, port);
  if (bound.empty()) return why_not_listening(port);
  on_ready(gate.address(static_cast<int>(wasm::as_integer(bound.front()))));
  while (true) {
    const wasm::Words request = wasm::ask_host("server.nextRequest");
    if (request.empty()) continue;
    const Reply reply = reply_to(Json::parse(request.front()), site, gate);
    Json headers = {{"Content-Type", reply.type}};
    for (const auto& [name, value] : reply_headers) headers[name] = value;
    wasm::ask_host("server.reply", reply.status, dump_json(headers), reply.body);
  }
}

}  // namespace phaseloop::app
