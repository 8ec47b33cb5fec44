#include "engine/protocol/gomocup/engine.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::gomocup {
namespace {

// Managers wait for each move, but a script does not. A quick move is still made in full, and a
// long one does not keep the engine from its next command or its exit.
constexpr Milliseconds kPatience{300};

constexpr std::size_t kLongestList = kMaxSize * kMaxSize;
constexpr int kYixinMostThreads = 64;
constexpr int kYixinLargestHashPower = 24;

}  // namespace

Engine::Engine(std::unique_ptr<Game> game, int rule, Output& output)
    : output_(output), settings_(rule), thinker_(std::move(game)) {}

const Engine::Command* Engine::Find(absl::string_view name) {
  using enum Manner;
  constexpr bool kList = true;
  static constexpr Command kCommands[] = {
      {"about", &Engine::About, kAside},
      {"begin", &Engine::Begin},
      {"board", &Engine::Board, kIdle, kList},
      {"end", &Engine::End, kAside},
      {"info", &Engine::Info, kAtOnce},
      {"play", &Engine::Play},
      {"rectstart", &Engine::StartRectangle},
      {"restart", &Engine::Restart},
      {"start", &Engine::Start},
      {"swap2board", &Engine::Swap2Board, kIdle, kList},
      {"takeback", &Engine::TakeBack},
      {"turn", &Engine::Turn},
      {"yxblock", &Engine::Block, kOnAnswer, kList},
      {"yxblockreset", &Engine::UnblockAll, kAtOnce},
      {"yxblockundo", &Engine::Unblock, kOnAnswer, kList},
      {"yxboard", &Engine::QuietBoard, kIdle, kList},
      {"yxhashclear", &Engine::ClearHash},
      {"yxnbest", &Engine::BestLines},
      {"yxshowforbid", &Engine::ShowForbidden, kOnAnswer},
      {"yxshowinfo", &Engine::ShowInfo, kAside},
      {"yxsoosorvstep1", &Engine::SoosorvLay},
      {"yxsoosorvstep2", &Engine::SoosorvFirstChoice, kIdle, kList},
      {"yxsoosorvstep3", &Engine::SoosorvFourth, kIdle, kList},
      {"yxsoosorvstep4", &Engine::SoosorvSecondChoice, kIdle, kList},
      {"yxsoosorvstep5", &Engine::SoosorvOffer, kIdle, kList},
      {"yxsoosorvstep6", &Engine::SoosorvPick, kIdle, kList},
      {"yxstop", &Engine::Stop, kAtOnce},
      {"yxswap2step1", &Engine::Swap2Lay},
      {"yxswap2step2", &Engine::Swap2FirstChoice},
      {"yxswap2step3", &Engine::Swap2SecondChoice},
      // Yixin-Board sends these unasked. There is no database, and no path is ever blocked.
      {"yxblockpathreset", &Engine::Ignore, kAtOnce},
      {"yxquerydatabaseall", &Engine::Ignore, kAtOnce, kList},
      {"yxquerydatabaseallt", &Engine::Ignore, kAtOnce, kList},
      {"yxquerydatabaseone", &Engine::Ignore, kAtOnce, kList},
      {"yxquerydatabasetext", &Engine::Ignore, kAtOnce, kList},
      // Listed so that their points are not taken for commands.
      {"yxblockpath", &Engine::Unsupported, kAside, kList},
      {"yxblockpathundo", &Engine::Unsupported, kAside, kList},
  };
  for (const Command& command : kCommands) {
    if (absl::EqualsIgnoreCase(name, command.name)) return &command;
  }
  return nullptr;
}

bool Engine::Recognises(absl::string_view line) {
  const auto [first, rest] = SplitFirstWord(line);
  const std::string word = absl::AsciiStrToLower(first);
  // "INFO 1.0", with no value, is the greeting of the junqi contest.
  if (word == "info") return Words(rest).size() > 1;
  return word == "start" || word == "rectstart" || word == "about" || absl::StartsWith(word, "yx");
}

bool Engine::Handle(absl::string_view line) {
  const auto [word, rest] = SplitFirstWord(line);
  if (word.empty()) return true;
  const Command* command = Find(word);
  const bool interrupts =
      command && (command->run == &Engine::End || command->run == &Engine::Info);
  if (listing_ && !interrupts) {
    if (absl::EqualsIgnoreCase(word, "done")) {
      Run(*std::exchange(listing_, nullptr), listed_);
    } else if (listed_.lines.size() < kLongestList) {
      listed_.lines.emplace_back(absl::StripAsciiWhitespace(line));
    } else {
      Refuse(BadInput("the list has more lines than a board has points"));
    }
  } else if (command == nullptr) {
    Yield(Manner::kAside);
    Say(absl::StrCat("UNKNOWN command ", Quoted(word)));
  } else if (command->has_list) {
    listing_ = command;
    listed_ = {std::string(rest)};
  } else {
    Run(*command, {std::string(rest)});
  }
  return !ended_;
}

void Engine::Refuse(const absl::Status& cause) {
  if (listing_) {
    listed_.flaw.Update(cause);
  } else {
    Report(cause);
  }
}

void Engine::EndOfInput() { Yield(Manner::kIdle); }

void Engine::Run(const Command& command, const Request& request) {
  Yield(command.manner);
  if (absl::StartsWith(command.name, "yx") && command.run != &Engine::Stop) {
    settings_.NoteYixinBoard();
  }
  Report((this->*command.run)(request));
}

void Engine::Yield(Manner manner) {
  if (manner == Manner::kAtOnce) return;
  const bool answered = thinker_.AwaitAnswer(kPatience);
  if (manner == Manner::kIdle || (manner == Manner::kOnAnswer && !answered)) StopThinking();
}

void Engine::StopThinking() {
  if (const auto spent = thinker_.Stop()) settings_.Charge(*spent);
}

void Engine::Say(absl::string_view line) {
  if (!ended_) output_.Line(line);
}

void Engine::Report(const absl::Status& status) {
  if (!status.ok()) Say(absl::StrCat("ERROR ", status.message()));
}

absl::Status Engine::About(const Request& /*request*/) {
  Say(absl::StrCat("name=\"", kEngineName, "\", version=\"", kEngineVersion, "\", author=\"",
                   kEngineAuthor, "\", country=\"\""));
  return absl::OkStatus();
}

absl::Status Engine::End(const Request& /*request*/) {
  ended_ = true;
  StopThinking();
  return absl::OkStatus();
}

absl::Status Engine::Info(const Request& request) {
  const auto [key, value] = SplitFirstWord(request.arguments);
  settings_.Set(key, value);
  // This is Piskvork's "move now".
  if (absl::EqualsIgnoreCase(key, "timeout_turn") && value == "0") StopThinking();
  if (!settings_.pondering() && thinker_.AwaitAnswer(Milliseconds(0))) StopThinking();
  return absl::OkStatus();
}

absl::Status Engine::Stop(const Request& /*request*/) {
  StopThinking();
  return absl::OkStatus();
}

absl::Status Engine::ShowInfo(const Request& /*request*/) {
  Say(absl::StrCat("MESSAGE INFO MAX_THREAD_NUM ", kYixinMostThreads));
  Say(absl::StrCat("MESSAGE INFO MAX_HASH_SIZE ", kYixinLargestHashPower));
  return absl::OkStatus();
}

absl::Status Engine::ClearHash(const Request& /*request*/) {
  thinker_.Clear();
  return absl::OkStatus();
}

absl::Status Engine::Ignore(const Request& /*request*/) { return absl::OkStatus(); }

absl::Status Engine::Unsupported(const Request& /*request*/) {
  Say("UNKNOWN paths cannot be blocked; yxblock blocks single moves");
  return absl::OkStatus();
}

}  // namespace qiyuan::gomocup
