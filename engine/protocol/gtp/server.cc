#include "engine/protocol/gtp/server.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

std::vector<std::string> WordsBeforeComment(absl::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](char byte) { return byte != '\t' && absl::ascii_iscntrl(byte); });
  return absl::StrSplit(text, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

// An empty line would end the reply early. A leading newline stays: it starts a board afresh.
std::string WithoutEmptyLines(absl::string_view text) {
  const bool starts_below = !text.empty() && text.front() == '\n';
  const std::string lines = absl::StrJoin(absl::StrSplit(text, '\n', absl::SkipEmpty()), "\n");
  return starts_below && !lines.empty() ? "\n" + lines : lines;
}

}  // namespace

std::string Request::Rest(std::size_t first) const {
  return absl::StrJoin(arguments.begin() + first, arguments.end(), " ");
}

Server::Answer Done(const absl::Status& status) {
  if (!status.ok()) return status;
  return "";
}

Server::Server(std::unique_ptr<Game> game, Output& output)
    : output_(output), session_(std::move(game)) {
  AddAdministrativeCommands();
}

void Server::AddAdministrativeCommands() {
  Add("protocol_version", "", {}, [](const Request&) { return "2"; });
  Add("name", "", {}, [](const Request&) { return kEngineName; });
  Add("version", "", {}, [](const Request&) { return kEngineVersion; });
  Add("known_command", "NAME", {1}, [this](const Request& request) {
    return commands_.contains(request.arguments[0]) ? "true" : "false";
  });
  Add("list_commands", "", {}, [this](const Request&) {
    std::string names;
    for (const auto& [name, command] : commands_) absl::StrAppend(&names, name, "\n");
    return names;
  });
  Add("quit", "", {}, [this](const Request&) {
    quit_ = true;
    return "";
  });
}

void Server::Add(const std::string& name, const std::string& usage, Arity arity, Handler handler) {
  AddSearch(name, usage, arity, [this, answer = std::move(handler)](const Request& request) {
    Reply(request.id, answer(request));
    return absl::OkStatus();
  });
}

void Server::AddSearch(const std::string& name, const std::string& usage, Arity arity,
                       SearchHandler handler) {
  commands_[name] = {usage, arity, std::move(handler)};
}

void Server::Reply(const std::string& id, const Answer& answer) {
  const std::string text = WithoutEmptyLines(answer.ok() ? *answer : answer.status().message());
  output_.Line(absl::StrCat(answer.ok() ? "=" : "?", id, " ", text, "\n"));
}

absl::Status Server::StartGame(absl::string_view spec) {
  QIYUAN_RETURN_IF_ERROR(session_.SetGame(spec));
  gui_.StartGame();
  return absl::OkStatus();
}

bool Server::Handle(absl::string_view line) {
  const bool interrupts = absl::StripAsciiWhitespace(line) == "# interrupt";
  if (std::exchange(stops_at_any_input_, false) || interrupts) session_.Stop();
  std::vector<std::string> words = WordsBeforeComment(line);
  if (words.empty()) return true;
  session_.Finish();

  Request request;
  auto word = words.begin();
  if (std::all_of(word->begin(), word->end(), absl::ascii_isdigit)) request.id = *word++;
  const std::string name = word == words.end() ? "" : *word++;
  request.arguments.assign(word, words.end());
  if (const absl::Status status = Run(name, request); !status.ok()) Reply(request.id, status);
  return !quit_;
}

absl::Status Server::Run(const std::string& name, const Request& request) {
  const auto found = commands_.find(name);
  if (found == commands_.end()) return BadInput("unknown command");
  const auto& [usage, arity, run] = found->second;
  if (request.arguments.size() < arity.min || request.arguments.size() > arity.max) {
    return BadInput("syntax error: ", name, " takes ", usage.empty() ? "no arguments" : usage);
  }
  return run(request);
}

void Server::Refuse(const absl::Status& cause) {
  session_.Finish();
  Reply("", cause);
}

}  // namespace qiyuan::gtp
