#include "app/commands/play/server.hpp"

#include <httplib.h>
#include <uv.h>

#include <array>

namespace phaseloop::app {
namespace {

constexpr const char* loopback_address = "127.0.0.1";
constexpr const char* plain_text_type = "text/plain; charset=utf-8";
// The largest script, with room for its escapes in JSON.
constexpr std::size_t max_request_bytes = std::size_t{32} << 20U;

// Empty if the system has no randomness to give.
std::string random_token() {
  std::array<unsigned char, 16> bytes{};
  if (uv_random(nullptr, nullptr, bytes.data(), bytes.size(), 0, nullptr) != 0) return {};
  constexpr std::string_view digits = "0123456789abcdef";
  std::string token;
  for (const unsigned char byte : bytes) token += {digits[byte / 16], digits[byte % 16]};
  return token;
}

// Takes as long wherever the two differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

// Why a request is refused, or null. Host shuts out a name that another site has pointed at this machine, Origin shuts
// out other pages, and the token other users. Any port will do, so that the server can be reached through a tunnel.
const char* refusal(const httplib::Request& request, std::string_view token) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  if (name != loopback_address && name != "localhost") return "This server answers only to 127.0.0.1 and localhost.";
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return "This server answers only to its own page.";
  }
  if (!is_same_secret(request.get_param_value("token"), token)) {
    return "The token is missing or out of date. Open the address that phaseloop play printed.";
  }
  return nullptr;
}

void add_routes(httplib::Server& server, const Site& site) {
  server.Get("/", [&site](const httplib::Request&, httplib::Response& response) {
    response.set_content(site.page, "text/html; charset=utf-8");
  });
  for (const auto& [path, action] : site.actions) {
    server.Post(path, [&action](const httplib::Request& request, httplib::Response& response) {
      if (auto reply = action(request.body, request.is_connection_closed)) {
        response.set_content(std::move(*reply), "application/json");
      } else {
        response.status = httplib::StatusCode::BadRequest_400;
        response.set_content(reply.error(), plain_text_type);
      }
    });
  }
  server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (response.body.empty()) response.set_content(httplib::status_message(response.status), plain_text_type);
  });
}

}  // namespace

std::string serve(const Site& site, int port, const std::function<void(const std::string& url)>& on_ready) {
  const std::string token = random_token();
  if (token.empty()) return "the system gave no random bytes for a token";

  httplib::Server server;
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  // The library's default, SO_REUSEPORT, would share a port that is in use.
  server.set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  server.set_default_headers({
      {"Cache-Control", "no-store"},
      {"X-Content-Type-Options", "nosniff"},
      {"X-Frame-Options", "DENY"},
  });
  server.set_pre_routing_handler([&token](const httplib::Request& request, httplib::Response& response) {
    const char* reason = refusal(request, token);
    if (reason == nullptr) return httplib::Server::HandlerResponse::Unhandled;
    response.status = httplib::StatusCode::Forbidden_403;
    response.set_content(reason, plain_text_type);
    return httplib::Server::HandlerResponse::Handled;
  });
  add_routes(server, site);

  const std::string origin = std::string("http://") + loopback_address + ":";
  const int bound =
      port == 0 ? server.bind_to_any_port(loopback_address) : (server.bind_to_port(loopback_address, port) ? port : -1);
  if (bound < 0) return "cannot listen on " + origin + std::to_string(port) + "; choose another --port";

  on_ready(origin + std::to_string(bound) + "/?token=" + token);
  server.listen_after_bind();
  return "the server stopped listening";
}

}  // namespace phaseloop::app
