#include "app/cli/requests.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "app/cli/added_lines.hpp"
#include "app/cli/departure_words.hpp"
#include "app/cli/pasted.hpp"
#include "app/cli/text.hpp"
#include "core/driver/real/captured_child.hpp"
#include "core/driver/real_file_system.hpp"

namespace phaseloop::app {
namespace {

js::Script script_from(const Options& options, std::string path, std::string name, std::string source) {
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    throw UsageError(escape_controls(name) + " is saved as UTF-16; save it as UTF-8");
  }
  return {.path = std::move(path),
          .name = std::move(name),
          .source = std::move(source),
          .input_type = options.input_type,
          .arguments = options.script_arguments,
          .preloads = options.preloads};
}

[[noreturn]] void refuse_size(const std::string& name, const Options& options) {
  throw UsageError(escape_controls(name) + " is larger than the limit of " +
                   std::to_string(options.limits.source_bytes) + " bytes; --max-source raises it");
}

std::string read_standard_input(const Options& options) {
  std::string source;
  std::array<char, 1U << 16U> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stdin)) {
    source.append(buffer.data(), count);
    if (source.size() > options.limits.source_bytes) refuse_size("standard input", options);
  }
  return source;
}

js::Script pasted_script(const Options& options, const std::string& name, const std::string& text) {
  js::Script script = script_from(options, name, name, text);
  PastedCode code = understand_pasted(text);
  script.path = script.name += code.extension;
  script.source = std::move(code.source);
  script.pasted = text;
  return script;
}

js::HostProfile host_of(const Token& token, const Options& options) {
  const js::HostProfile own = choose_host(token.host, options).profiles.front();
  if (options.hosts.empty()) return own;
  const HostChoice asked = choose_single_host(options);
  if (once_stood_in_for(own, asked.profiles.front())) {
    std::fprintf(stderr, "phaseloop: this schedule replays on %s, which used to stand in for %s\n", own.name.c_str(),
                 asked.name.c_str());
    return own;
  }
  const bool fits = std::ranges::contains(asked.profiles, own.name, &js::HostProfile::name) ||
                    (own.name == "standard" && !asked.profiles.front().node);
  if (!fits) throw UsageError("this schedule is for " + own.name + ", not " + asked.name);
  return own;
}

}  // namespace

js::Script load_script_file(const std::string& name, const Options& options) {
  if (name == "-") {
    // It can be read only once, and the choice of a host looks at it too.
    static const js::Script script = pasted_script(options, "[stdin]", read_standard_input(options));
    return script;
  }
  RealFileSystem files;
  auto source = files.read_file(name, options.limits.source_bytes);
  if (!source && source.error() == UV_EFBIG) refuse_size(name, options);
  if (!source) throw UsageError("cannot read " + escape_controls(name) + ": " + uv_strerror(source.error()));
  return script_from(options, files.real_path(name).value_or(name), name, std::move(*source));
}

js::Script load_script(const Options& options) {
  if (options.code && options.files.empty()) return pasted_script(options, "[eval]", *options.code);
  if (options.code) throw UsageError("give either FILE or -e, not both; the script's own arguments follow --");
  if (options.files.empty()) throw UsageError("name a FILE, - for standard input, or give -e CODE");
  if (options.files.size() > 1) throw UsageError("this command takes one FILE; the script's own arguments follow --");
  return load_script_file(options.files.front(), options);
}

bool names_a_page(const Options& options) {
  if (options.files.empty()) return options.code && options.code->contains('<') && load_script(options).is_markup();
  const std::string& file = options.files.front();
  return file == "-" ? load_script_file(file, options).is_markup() : js::names_markup(file);
}

js::RunRequest make_request(const Options& options, js::Script script, js::HostProfile host) {
  return {.script = std::move(script),
          .host = std::move(host),
          .page = options.page,
          .limits = options.limits,
          .start_child = options.allow_effects ? start_captured_child : nullptr,
          .confined_to = options.play.confined_to};
}

Replay make_replay(const Options& options, js::Script script) {
  if (!options.schedule) {
    return {.request = make_request(options, std::move(script), choose_single_host(options).profiles.front())};
  }
  auto token = decode_token(*options.schedule);
  if (!token)
    throw UsageError("cannot use the schedule '" + escape_controls(*options.schedule) + "': " + token.error());
  js::RunRequest request = make_request(options, std::move(script), host_of(*token, options));
  request.cost_version = token->cost_version;
  return {.request = std::move(request), .token = std::move(*token)};
}

bool Replay::allow_for_added_lines(const Outcome& outcome) {
  const bool was_cut_short = is_limit(outcome.stop) && outcome.stop != Stop::waits_forever;
  // Each guess would start the script's child processes once more.
  if (!token || was_cut_short || request.start_child != nullptr || has_order_of(*token, outcome)) return false;
  request.waived_charges = charges_of_added_lines(request, *token);
  if (request.waived_charges.empty()) request.operations_ahead = operations_of_other_release(request, *token);
  return !request.waived_charges.empty() || request.operations_ahead != 0;
}

void Replay::check_fit(const Outcome& outcome) const {
  if (!token) return;
  if (outcome.misfit) {
    throw UsageError("this schedule does not fit " + escape_controls(request.script.name) +
                     ": the run never comes to " + name_point(outcome.misfit->point) +
                     ". Run races again for a new one.");
  }
  if (short_digest(outcome.order_digest) != token->order_digest && !is_limit(outcome.stop)) {
    std::fputs(
        "phaseloop: the callbacks ran in another order than when this schedule was made; has the script changed?\n",
        stderr);
  }
}

std::string token_for(const js::RunRequest& request, const Schedule& schedule, const Outcome& outcome) {
  return encode_token({.host = request.host.name,
                       .schedule = schedule,
                       .order_digest = short_digest(outcome.order_digest),
                       .cost_version = request.cost_version});
}

std::string replay_command(const Options& options, const js::Script& script, const std::string& token,
                           std::string_view command) {
  std::string line = "phaseloop " + std::string(command) + " --schedule " + token;
  const auto add = [&line](std::string_view word) { line += " " + shell_quote(word); };
  std::ranges::for_each(options.run_flags, add);
  if (script.pasted) {
    add("-e");
    add(*script.pasted);
  } else {
    add(script.name.starts_with('-') ? "./" + script.name : script.name);
  }
  if (!script.arguments.empty()) add("--");
  std::ranges::for_each(script.arguments, add);
  return line;
}

}  // namespace phaseloop::app
