#include "app/commands/play/server.hpp"

#include <httplib.h>

#include "app/commands/play/gate.hpp"

namespace phaseloop::app {
namespace {

constexpr const char* plain_text_type = "text/plain; charset=utf-8";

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
  const Gate gate;
  httplib::Server server;
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  // The library's default, SO_REUSEPORT, would share a port that is in use.
  server.set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  server.set_default_headers({reply_headers.begin(), reply_headers.end()});
  server.set_pre_routing_handler([&gate](const httplib::Request& request, httplib::Response& response) {
    const auto origin = request.has_header("Origin") ? std::optional(request.get_header_value("Origin")) : std::nullopt;
    const char* reason = gate.refusal(request.get_header_value("Host"), origin, request.get_param_value("token"));
    if (reason == nullptr) return httplib::Server::HandlerResponse::Unhandled;
    response.status = httplib::StatusCode::Forbidden_403;
    response.set_content(reason, plain_text_type);
    return httplib::Server::HandlerResponse::Handled;
  });
  add_routes(server, site);

  const int bound =
      port == 0 ? server.bind_to_any_port(loopback_address) : (server.bind_to_port(loopback_address, port) ? port : -1);
  if (bound < 0) return why_not_listening(port);

  on_ready(gate.address(bound));
  server.listen_after_bind();
  return "the server stopped listening";
}

}  // namespace phaseloop::app
