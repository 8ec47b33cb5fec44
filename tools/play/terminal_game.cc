#include "tools/play/terminal_game.h"

#include <algorithm>
#include <cmath>
#include <istream>
#include <ostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/outputs.h"
#include "tools/play/final_count.h"

namespace qiyuan {
namespace {

constexpr float kEven = 0.5F;

std::optional<FinalCount> CountIfOver(const Game& game) {
  if (!game.Result().finished) return std::nullopt;
  const absl::StatusOr<FinalCount> count = CountFinalPosition(game);
  return count.ok() ? std::optional(*count) : std::nullopt;
}

std::string CountText(const FinalCount& count) {
  const std::string dead =
      count.dead.empty()
          ? ""
          : absl::StrCat("Dead stones: ", absl::StrReplaceAll(count.dead, {{"\n", " "}}), ".\n");
  if (count.lead == 0) return dead + "The game is drawn (equal points).\n";
  return absl::StrCat(dead, "Seat ", count.lead > 0 ? 0 : 1,
                      " wins (more points): ", count.lead > 0 ? "B+" : "W+", std::abs(count.lead),
                      ".\n");
}

std::string Wrapped(const std::vector<std::string>& words) {
  constexpr std::size_t kWidth = 78;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    if (!text.empty()) {
      const bool fits = text.size() - line_start + 1 + word.size() <= kWidth;
      text += fits ? ' ' : '\n';
      if (!fits) line_start = text.size();
    }
    text += word;
  }
  return text;
}

}  // namespace

const std::vector<TerminalGame::Command>& TerminalGame::Commands() {
  static const std::vector<Command> commands = {
      {"help", "帮助", "show this", &TerminalGame::ShowHelp},
      {"board", "棋盘", "show the board again", &TerminalGame::ShowBoard},
      {"moves", "着法", "list the legal moves", &TerminalGame::ShowMoves},
      {"hint", "提示", "ask what the engine would play", &TerminalGame::ShowHint},
      {"auto", "代走", "let the engine make this move, or deploy", &TerminalGame::PlayHint},
      {"undo", "悔棋", "take back your last move", &TerminalGame::TakeBack},
      {"draw", "求和", "offer a draw", &TerminalGame::OfferDraw},
      {"resign", "认输", "give up", &TerminalGame::Resign},
      {"save", "保存", "keep the game in a file from now on: save game.kif",
       &TerminalGame::SaveOnRequest},
      {"quit", "退出", "leave", &TerminalGame::Quit},
  };
  return commands;
}

TerminalGame::TerminalGame(std::unique_ptr<Game> game, TerminalSettings settings,
                           std::istream& input, std::ostream& output)
    : session_(std::move(game)),
      settings_(std::move(settings)),
      input_(input),
      output_(output),
      first_ply_(settings_.resumed.spec.empty() ? session_.game().Plies() : 0),
      hopes_(session_.game().Seats(), kEven),
      save_file_(settings_.save_file),
      viewer_(settings_.people.front()),
      plies_seen_(session_.game().Seats(), session_.game().Plies()) {}

absl::Status TerminalGame::Run() {
  QIYUAN_RETURN_IF_ERROR(session_.SetOption("seed", absl::StrCat(settings_.seed)));
  Say(game().spec().Text(), ", level ", settings_.level, ". You have seat ",
      absl::StrJoin(settings_.people, " and "), ". Type a move, or 'help'.\n");
  QIYUAN_RETURN_IF_ERROR(Save());
  while (!left_ && !game().Result().finished) {
    QIYUAN_RETURN_IF_ERROR(IsPerson(game().ToMove()) ? TakePersonsTurn() : TakeEnginesTurn());
    if (const absl::Status status = Save(); !status.ok())
      Say("Not saved: ", status.message(), ".\n");
  }
  if (left_) return absl::OkStatus();
  QIYUAN_RETURN_IF_ERROR(ShowBoard());
  AnnounceResult();
  return absl::OkStatus();
}

void TerminalGame::HandOver() {
  constexpr char kClearScreenAndScrollback[] = "\033[H\033[2J\033[3J";
  plies_seen_[viewer_] = std::max(game().Plies() - 1, 0);
  viewer_ = game().ToMove();
  output_ << kClearScreenAndScrollback;
  Say("Hand the screen to seat ", viewer_, ", who then presses Enter.\n");
  // Anything else is left to be read as the turn's first line, so a script needs no empty ones.
  if (input_.peek() == '\n') input_.ignore();
  if (input_.eof()) return;
  for (int ply = plies_seen_[viewer_]; ply < game().Plies(); ++ply) AnnounceMove(ply);
}

absl::Status TerminalGame::TakePersonsTurn() {
  if (game().HasSecrets() && viewer_ != game().ToMove()) {
    HandOver();
    if (input_.eof()) return Quit();
  }
  viewer_ = game().ToMove();
  QIYUAN_RETURN_IF_ERROR(ShowBoard());
  for (const int plies = game().Plies(); !left_ && game().Plies() == plies;) {
    Say("seat ", game().ToMove(), "> ");
    std::string line;
    if (!std::getline(input_, line)) return Quit();
    absl::StripAsciiWhitespace(&line);
    if (line.empty()) continue;
    const absl::string_view word = Words(line).front();
    const auto command =
        std::find_if(Commands().begin(), Commands().end(), [&](const Command& one) {
          return absl::EqualsIgnoreCase(word, one.name) || word == one.chinese;
        });
    if (command != Commands().end()) {
      operand_ = std::string(absl::StripAsciiWhitespace(line.substr(word.size())));
      QIYUAN_RETURN_IF_ERROR((this->*command->run)());
      continue;
    }
    std::erase_if(line, absl::ascii_isspace);
    if (const absl::Status status = game().Play(line); status.ok()) {
      AnnounceMove(game().Plies() - 1);
    } else {
      Say("Cannot play ", Quoted(line), ": ", status.message(), ".\n");
    }
  }
  return absl::OkStatus();
}

absl::Status TerminalGame::TakeEnginesTurn() {
  if (ShouldPassInReply(game())) {
    QIYUAN_RETURN_IF_ERROR(game().Play("pass"));
    AnnounceMove(game().Plies() - 1);
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, Think(settings_.level));
  hopes_[game().ToMove()] = report.lines.front().win_rate;
  QIYUAN_RETURN_IF_ERROR(game().Play(report.move()));
  AnnounceMove(game().Plies() - 1);
  return absl::OkStatus();
}

absl::StatusOr<SearchReport> TerminalGame::Think(int level) {
  QIYUAN_RETURN_IF_ERROR(session_.SetOption("level", absl::StrCat(level)));
  // One player serves every seat, and what it learnt from one view must not help another.
  if (game().HasSecrets()) {
    session_.Clear();
    QIYUAN_RETURN_IF_ERROR(
        session_.SetOption("seed", absl::StrCat(settings_.seed / 2 + game().Plies() + 1)));
  }
  return session_.Search(
      {.clock = {.per_move = settings_.time}, .limits = {.forecast = {.ends_by_agreement = true}}});
}

absl::Status TerminalGame::ShowBoard() {
  QIYUAN_ASSIGN_OR_RETURN(const std::string diagram, game().Diagram(viewer_, settings_.glyphs));
  Say("\n", diagram);
  return absl::OkStatus();
}

absl::Status TerminalGame::ShowHelp() {
  Say(absl::StripAsciiWhitespace(game().info().notation), "\n\n");
  for (const Command& command : Commands()) {
    output_ << absl::StrFormat("  %-7s %s\n", command.name, Translated(command.help));
  }
  return absl::OkStatus();
}

absl::Status TerminalGame::ShowMoves() {
  const std::vector<std::string> moves = game().LegalMoves();
  Say((moves.empty() ? "There are too many to list; 'hint' shows one." : Wrapped(moves)), "\n");
  return absl::OkStatus();
}

absl::Status TerminalGame::ShowHint() {
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, Think(kFullStrength));
  Say(absl::StrFormat("Hint: %s (about %.0f%% to win).\n", report.move(),
                      100 * report.lines.front().win_rate));
  return absl::OkStatus();
}

absl::Status TerminalGame::PlayHint() {
  QIYUAN_ASSIGN_OR_RETURN(const SearchReport report, Think(kFullStrength));
  QIYUAN_RETURN_IF_ERROR(game().Play(report.move()));
  AnnounceMove(game().Plies() - 1);
  return absl::OkStatus();
}

absl::Status TerminalGame::TakeBack() {
  int ply = game().Plies() - 1;
  while (ply >= first_ply_ && !IsPerson(game().MoverAt(ply))) --ply;
  if (ply < first_ply_) {
    Say("You have no move to take back.\n");
    return absl::OkStatus();
  }
  Say("Took back ", game().ReportAt(ply, viewer_), ".\n");
  while (game().Plies() > ply) game().Undo();
  std::fill(hopes_.begin(), hopes_.end(), kEven);
  return absl::OkStatus();
}

absl::Status TerminalGame::OfferDraw() {
  if (const int first = game().info().refereeing.short_game; game().Plies() < first) {
    Say("A draw may be offered only after ", first, " moves.\n");
    return absl::OkStatus();
  }
  // The engine takes a draw when it stands worse, or when a long game has stayed level.
  const bool is_long = game().Plies() > game().info().typical_moves * game().Seats();
  const float enough = is_long ? 0.55F : 0.45F;
  for (Seat seat = 0; seat < game().Seats(); ++seat) {
    if (IsPerson(seat) || game().Allied(seat, game().ToMove()) || hopes_[seat] < enough) continue;
    Say("Seat ", seat, " declines the draw.\n");
    return absl::OkStatus();
  }
  Say("The game is drawn by agreement.\n");
  Conclude(records::Result::Draw(records::Ending::kOther));
  return absl::OkStatus();
}

absl::Status TerminalGame::Resign() {
  Say("Seat ", game().ToMove(), " resigns.\n");
  records::Result result{.finished = true, .ending = records::Ending::kResignation};
  for (Seat seat = 0; seat < game().Seats(); ++seat) {
    if (seat != game().ToMove() && !game().Allied(seat, game().ToMove()))
      result.winners |= 1U << seat;
  }
  Conclude(result);
  return absl::OkStatus();
}

void TerminalGame::Conclude(records::Result result) {
  conceded_ = std::move(result);
  left_ = true;
}

absl::Status TerminalGame::SaveOnRequest() {
  const std::string previous = save_file_;
  if (!operand_.empty()) save_file_ = operand_;
  const absl::Status status = save_file_.empty() ? BadInput("name a file") : Save();
  if (status.ok()) {
    Say("Saved. To go on later: qiyuan play ", save_file_, "\n");
  } else {
    Say("Not saved: ", status.message(), ".\n");
    save_file_ = previous;
  }
  return absl::OkStatus();
}

absl::Status TerminalGame::Save() {
  if (save_file_.empty()) return absl::OkStatus();
  records::Record record = records::RecordOf(game());
  const records::Record& earlier = settings_.resumed;
  for (Seat seat = 0; seat < game().Seats(); ++seat) {
    const std::string name = earlier.NameOf(seat);
    record.names[seat] = !name.empty() ? name : IsPerson(seat) ? "Player" : "qiyuan";
  }
  record.event = earlier.event;
  record.date = earlier.date;
  record.comment = earlier.comment;
  record.headers = earlier.headers;
  record.marks = earlier.marks;
  for (std::size_t ply = 0; ply < std::min(record.moves.size(), earlier.moves.size()); ++ply) {
    if (record.moves[ply].text != earlier.moves[ply].text) break;
    record.moves[ply] = earlier.moves[ply];
  }
  if (conceded_.finished) record.result = conceded_;
  if (const std::optional<FinalCount> count = CountIfOver(game())) {
    record.result.winners = count->lead == 0 ? 0 : 1U << (count->lead > 0 ? 0 : 1);
    record.result.reason = count->lead == 0 ? "equal points" : "more points";
    record.result.margin = std::abs(count->lead);
  }
  QIYUAN_ASSIGN_OR_RETURN(const auto* format, records::FindFormat(save_file_, record.spec));
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes, records::WriteInFormat(record, *format));
  // Once the file holds this game, it follows it through moves that are taken back too.
  if (save_file_ != own_file_) {
    QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(save_file_, bytes, *format, record.spec));
    own_file_ = save_file_;
  }
  return io::WriteAtomically(save_file_, bytes);
}

absl::Status TerminalGame::Quit() {
  Say("Goodbye.\n");
  left_ = true;
  return absl::OkStatus();
}

void TerminalGame::AnnounceMove(int ply) {
  Say("Seat ", game().MoverAt(ply), " plays ", game().ReportAt(ply, viewer_), ".", "\n");
}

void TerminalGame::AnnounceResult() {
  if (const std::optional<FinalCount> count = CountIfOver(game())) {
    Say(CountText(*count));
    return;
  }
  const Outcome outcome = game().Result();
  std::vector<Seat> winners;
  for (Seat seat = 0; seat < game().Seats(); ++seat) {
    if (outcome.WonBy(seat)) winners.push_back(seat);
  }
  const bool several = winners.size() > 1;
  const std::string verdict =
      winners.empty() ? "The game is drawn"
                      : absl::StrCat(several ? "Seats " : "Seat ", absl::StrJoin(winners, " and "),
                                     several ? " win" : " wins");
  Say(verdict, " (", outcome.reason, "). Scores: ", absl::StrJoin(*game().Scores(), " "), ".\n");
}

bool TerminalGame::IsPerson(Seat seat) const {
  return std::count(settings_.people.begin(), settings_.people.end(), seat) > 0;
}

}  // namespace qiyuan
