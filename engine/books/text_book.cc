#include "engine/books/text_book.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

constexpr std::size_t kLongestBookLine = 1 << 14;
constexpr Score kAboutAsGood = 30;
constexpr float kBookWinScale = 600;

// Reads one line's words, less any comment. A line may end in any system's way.
class BookLines {
 public:
  BookLines(std::ifstream& file, std::int64_t offset) : bytes_(*file.rdbuf()), end_(offset) {
    bytes_.pubseekpos(offset);
  }

  // False at the end of the file, and at a line that is too long.
  bool Next() {
    constexpr int kEnd = std::char_traits<char>::eof();
    start_ = end_;
    text_.clear();
    int byte = 0;
    while ((byte = bytes_.sbumpc()) != kEnd && byte != '\n' && byte != '\r' && !IsTooLong()) {
      text_ += static_cast<char>(byte);
    }
    const bool has_two_ends = byte == '\r' && bytes_.sgetc() == '\n' && bytes_.sbumpc() != kEnd;
    end_ += std::ssize(text_) + 1 + has_two_ends;
    absl::string_view line = absl::StripSuffix(absl::StripPrefix(text_, "\xEF\xBB\xBF"), "\x1A");
    words_ = Words(line.substr(0, std::min(line.find('#'), line.find("//"))));
    return !IsTooLong() && (byte != kEnd || !text_.empty());
  }

  bool IsTooLong() const { return text_.size() > kLongestBookLine; }
  bool IsPosition() const { return !words_.empty() && words_[0] == "sfen"; }
  const std::vector<absl::string_view>& words() const { return words_; }
  std::int64_t start() const { return start_; }

 private:
  std::streambuf& bytes_;
  std::string text_;
  std::vector<absl::string_view> words_;
  std::int64_t start_ = 0;
  std::int64_t end_;
};

// The board, the mover and the hands of an `sfen` line. Books write hands in any order.
std::string BookKey(const std::vector<absl::string_view>& words) {
  if (words.size() < 4) return "";
  std::vector<std::string> held(1);
  for (const char letter : words[3]) {
    held.back() += letter;
    if (!absl::ascii_isdigit(letter)) held.emplace_back();
  }
  std::ranges::sort(held);
  return absl::StrCat(words[1], " ", words[2], " ", absl::StrJoin(held, ""));
}

// The same position for the other side: the board turned round, with the colours exchanged.
std::string FlippedPosition(const std::string& position) {
  std::vector<std::string> fields = absl::StrSplit(position, ' ');
  if (fields.size() < 3) return position;
  std::string& board = fields[0];
  std::ranges::reverse(board);
  for (std::size_t at = 1; at < board.size(); ++at) {
    if (board[at] == '+') std::swap(board[at - 1], board[at]);
  }
  for (std::string* pieces : {&board, &fields[2]}) {
    for (char& letter : *pieces) {
      letter =
          absl::ascii_isupper(letter) ? absl::ascii_tolower(letter) : absl::ascii_toupper(letter);
    }
  }
  fields[1] = fields[1] == "b" ? "w" : "b";
  return absl::StrJoin(fields, " ");
}

std::string FlippedMove(std::string move) {
  for (std::size_t at = 0; at + 1 < move.size(); ++at) {
    if (!absl::ascii_isdigit(move[at])) continue;
    move[at] = '1' + '9' - move[at];
    move[at + 1] = 'a' + 'i' - move[at + 1];
  }
  return move;
}

}  // namespace

absl::StatusOr<TextBook> TextBook::Open(const std::string& path) {
  TextBook book;
  QIYUAN_RETURN_IF_ERROR(io::OpenToRead(path, book.file_));
  QIYUAN_RETURN_IF_ERROR(book.Index(path));
  if (book.places_.empty()) return BadInput(path, " holds no position of a book");
  std::ranges::stable_sort(book.places_, {}, &Place::key);
  return book;
}

absl::Status TextBook::Index(const std::string& path) {
  BookLines lines(file_, 0);
  std::int64_t number = 1;
  const auto refusal = [&](absl::string_view cause) {
    return BadInput(path, ":", number, ": ", cause);
  };
  for (; lines.Next(); ++number) {
    if (lines.words().empty()) continue;
    if (lines.IsPosition()) {
      const std::string key = BookKey(lines.words());
      if (key.empty()) return refusal("a position needs its board, its mover and its hands");
      places_.push_back({std::hash<std::string>()(key), lines.start()});
    } else if (places_.empty()) {
      return refusal("expected a line that starts with 'sfen', in ASCII or UTF-8");
    } else if (const auto entry = ParseEntry(lines.words()); !entry.ok()) {
      return refusal(entry.status().message());
    }
  }
  return lines.IsTooLong() ? refusal("the line is too long") : absl::OkStatus();
}

absl::StatusOr<TextBook::Entry> TextBook::ParseEntry(const std::vector<absl::string_view>& words) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  constexpr std::array<const char*, 3> kNames = {"the value", "the depth", "the count"};
  std::array<std::int64_t, 3> numbers = {0, 0, 1};
  for (std::size_t index = 0; index < numbers.size() && index + 2 < words.size(); ++index) {
    if (words[index + 2] == "none") continue;
    QIYUAN_ASSIGN_OR_RETURN(numbers[index],
                            ParseInt64(words[index + 2], kNames[index], -kLargest, kLargest));
  }
  return Entry{
      std::string(words[0]), words.size() > 1 ? std::string(words[1]) : "",
      static_cast<Score>(std::clamp<std::int64_t>(numbers[0], -kMaxEvaluation, kMaxEvaluation)),
      static_cast<int>(std::clamp<std::int64_t>(numbers[1], 0, kMaxPly)),
      std::max<std::int64_t>(numbers[2], 1)};
}

std::vector<TextBook::Entry> TextBook::EntriesFor(const std::string& position) {
  const std::string key = BookKey(Words(absl::StrCat("sfen ", position)));
  std::vector<Entry> entries;
  const std::size_t hash = std::hash<std::string>()(key);
  for (auto place = std::ranges::lower_bound(places_, hash, {}, &Place::key);
       place != places_.end() && place->key == hash; ++place) {
    BookLines lines(file_, place->offset);
    if (!lines.Next() || BookKey(lines.words()) != key) continue;
    while (lines.Next() && !lines.IsPosition()) {
      if (lines.words().empty()) continue;
      if (auto entry = ParseEntry(lines.words()); entry.ok()) entries.push_back(*std::move(entry));
    }
  }
  return entries;
}

std::optional<SearchReport> TextBook::Choose(const Game& game, Rng& rng) {
  const std::string position = game.PositionText().value_or("");
  std::vector<Entry> entries = EntriesFor(position);
  if (entries.empty()) {
    entries = EntriesFor(FlippedPosition(position));
    for (Entry& entry : entries) {
      entry.move = FlippedMove(entry.move);
      entry.reply = FlippedMove(entry.reply);
    }
  }
  std::erase_if(entries, [&](const Entry& entry) { return !IsPlayable(game, entry.move); });
  if (entries.empty()) return std::nullopt;

  const Score best = std::ranges::max(entries, {}, &Entry::value).value;
  const Entry* chosen = nullptr;
  double total = 0;
  for (const Entry& entry : entries) {
    if (entry.value < best - kAboutAsGood) continue;
    total += static_cast<double>(entry.count);
    if (rng.Unit() * total <= static_cast<double>(entry.count)) chosen = &entry;
  }
  const auto after = game.Clone();
  ReportedLine line = {
      .moves = {}, .score = chosen->value, .win_rate = WinRate(chosen->value, kBookWinScale)};
  for (const std::string& move : {chosen->move, chosen->reply}) {
    if (after->Play(move).ok()) line.moves.push_back(after->MoveAt(after->Plies() - 1));
  }
  return SearchReport{.lines = {line}, .depth = chosen->depth};
}

}  // namespace qiyuan
